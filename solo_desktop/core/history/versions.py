"""Every earlier text of a todo or a scratchpad, rebuilt from today's and the events since."""

from typing import NamedTuple

from solo_desktop.core.history.events import Event, select_events, select_splices
from solo_desktop.core.history.splices import Splice
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.editing import update_scratchpad
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.errors import SoloError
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
        for splice in reversed(splices_from(db, kind, record_id, event_id + 1).values()):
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
    # The text comes from the history, so it does not matter how much of it the caller has read.
    scope = scope._replace(seen=None, seen_before=None)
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


def _current(scope: Scope, kind: RecordKind, record_id: int) -> Version:
    if kind == "todo":
        todo = load_todo(scope, record_id)
        return Version(todo.revision, todo.title, todo.body)
    pad = load_scratchpad(scope, record_id)
    return Version(pad.revision, pad.name, pad.content)


def splices_from(db: Db, kind: RecordKind, record_id: int, event_id: int) -> dict[int, Splice]:
    condition = f"{kind}_id = ? AND id >= ? AND revision IS NOT NULL"
    return select_splices(db, condition, record_id, event_id)
