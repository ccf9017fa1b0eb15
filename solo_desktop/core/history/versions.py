"""Every earlier text of a todo or a scratchpad, rebuilt from today's and the events since."""

from collections import deque
from collections.abc import Iterable, Set
from typing import NamedTuple

from solo_desktop.core.history.events import Event, select_events, select_splices
from solo_desktop.core.history.splices import Splice, splice_between
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.editing import update_scratchpad
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.errors import SoloError
from solo_desktop.markdown.merge import merge
from solo_desktop.store.sqlite import Db


class Version(NamedTuple):
    """A todo's title and body, or a scratchpad's name and content."""

    revision: int
    title: str
    text: str


def list_revisions(
    scope: Scope, kind: RecordKind, record_id: int, offset: int = 0, limit: int | None = None
) -> Listed[Event]:
    """The event that made each revision, newest first."""
    with scope.read() as db:
        _current(scope, kind, record_id)
        where = f"WHERE e.{kind}_id = ? AND e.revision IS NOT NULL"
        clauses = f"{where} ORDER BY e.id DESC LIMIT ? OFFSET ?"
        events = select_events(db, clauses, (record_id, limit or -1, offset))
        return Listed(events, db.value(f"SELECT count(*) FROM events e {where}", (record_id,)))


def version_at(scope: Scope, kind: RecordKind, record_id: int, revision: int) -> Version:
    with scope.read() as db:
        current = _current(scope, kind, record_id)
        sql = f"SELECT id FROM events WHERE {kind}_id = ? AND revision = ?"
        event_id = db.value(sql, (record_id, revision))
        if event_id is None:
            raise SoloError(
                "not_found",
                f"There is no revision {revision} in its history; the latest is "
                f"{current.revision}. List the history, and choose one from that.",
            )
        text = current.text
        for splice in reversed(_splices_from(db, kind, record_id, event_id + 1).values()):
            text = splice.revert(text)
        field = "title" if kind == "todo" else "name"
        clauses = f"WHERE e.{kind}_id = ? AND e.id > ? AND instr(e.changes, ?) ORDER BY e.id"
        later = select_events(db, clauses, (record_id, event_id, f'"{field}"'))
        titles = (event.changes[field][0] for event in later if field in event.changes)
        return Version(revision, next(titles, current.title), text)


def restore_version(
    scope: Scope,
    kind: RecordKind,
    record_id: int,
    revision: int,
    *,
    expected_revision: int | None = None,
) -> Version:
    """The old title and text become a new revision, so nothing is lost by restoring."""
    with scope.write():
        _, title, text = version_at(scope, kind, record_id, revision)
        if kind == "todo":
            update_todo(
                scope, record_id, title=title, body=text, expected_revision=expected_revision
            )
        else:
            update_scratchpad(
                scope, record_id, name=title, content=text, expected_revision=expected_revision
            )
        return _current(scope, kind, record_id)


def without_changes(
    db: Db, kind: RecordKind, record_id: int, event_ids: Set[int], text: str
) -> tuple[str, set[int]]:
    """Take these events' changes out of today's `text`.

    Also returns the events that had to stay, because later changes edited the same lines.
    """
    made, kept = text, set()
    # Events are visited newest first. `made` is the text just after the current one, and `later`
    # holds the changes that lead from there to `text`.
    later: deque[Splice] = deque()
    for event_id, splice in reversed(_splices_from(db, kind, record_id, min(event_ids)).items()):
        before = splice.revert(made)
        if event_id in event_ids:
            reverted = _without(splice, made, later, text) if later else before
            if reverted is None:
                kept.add(event_id)
            elif not later:
                text = made = before
                continue
            else:
                later.extend(filter(None, [splice_between(text, reverted)]))
                text = reverted
        later.appendleft(splice)
        made = before
    return text, kept


def _without(splice: Splice, made: str, later: Iterable[Splice], text: str) -> str | None:
    # Track where its lines went in each later change. A merge alone would report a conflict
    # between two appends, since they are next to each other.
    followed: Splice | None = splice.on_whole_lines(made)
    for each in later:
        followed = followed and followed.after(each)
    if followed is not None and followed.fits_lines_of(text):
        return followed.revert(text)
    return merge(made, text, splice.revert(made))


def _current(scope: Scope, kind: RecordKind, record_id: int) -> Version:
    if kind == "todo":
        todo = load_todo(scope, record_id)
        return Version(todo.revision, todo.title, todo.body)
    pad = load_scratchpad(scope, record_id)
    return Version(pad.revision, pad.name, pad.content)


def _splices_from(db: Db, kind: RecordKind, record_id: int, event_id: int) -> dict[int, Splice]:
    condition = f"{kind}_id = ? AND id >= ? AND revision IS NOT NULL"
    return select_splices(db, condition, record_id, event_id)
