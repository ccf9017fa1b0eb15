"""The lines of a text that agents have changed since the person last looked at it."""

from typing import NamedTuple

from solo_desktop.core.history.events import Event, select_events, select_splices
from solo_desktop.core.history.splices import Splice
from solo_desktop.core.scope import PERSON, RecordKind, Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.todos.comments import get_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.markdown.diff import Hunk, changes
from solo_desktop.store.index.entries import Record
from solo_desktop.store.sqlite import Db


class ChangedLines(NamedTuple):
    lines: range
    """Empty where lines were removed."""
    author: str
    at: float


class UnseenChanges(NamedTuple):
    changes: list[ChangedLines]
    since: int | None
    """The event after which changes count. Pass it again while the text stays in sight."""
    up_to: int | None
    """The event to give `mark_looked_at`. None if there is nothing new to mark."""


def unseen_changes(scope: Scope, holder: Record, since: int | None = None) -> UnseenChanges:
    """A text that the person has never looked at or written in is new as a whole: it has none.

    A comment was last looked at when its todo was.
    """
    with scope.read() as db:
        if holder.kind == "comment":
            comment = get_comment(scope, holder.id)
            text, (kind, record_id) = comment.body, Record("todo", comment.todo_id)
            own = f"todo_id = {record_id:d} AND comment_id = {holder.id:d} AND revision IS NULL"
        else:
            text, (kind, record_id) = _text(scope, holder.kind, holder.id), holder
            own = f"{kind}_id = {record_id:d} AND revision IS NOT NULL"
        key = f"{kind}_id = {record_id:d}"
        latest = db.value(f"SELECT max(id) FROM events WHERE {key}")
        looked = db.value(f"SELECT event_id FROM looks WHERE {key}")
        written = f"SELECT max(id) FROM events WHERE {key} AND +actor_id = ?"
        since = since or looked or db.value(written, (PERSON.id,)) or latest
        found = _changes_after(db, own, since or 0, text)
    return UnseenChanges(found, since, None if latest == looked else latest)


def mark_looked_at(scope: Scope, kind: RecordKind, record_id: int, event_id: int) -> None:
    """Like a heartbeat, this makes no event."""
    scope.require_person("mark a text as looked at")
    with scope.write() as db:
        db.execute(
            f"REPLACE INTO looks ({kind}_id, event_id) SELECT id, ? FROM {kind}s WHERE id = ?",
            (event_id, record_id),
        )


def _text(scope: Scope, kind: RecordKind, record_id: int) -> str:
    if kind == "todo":
        return load_todo(scope, record_id).body
    return load_scratchpad(scope, record_id).content


def _changes_after(db: Db, condition: str, since: int, text: str) -> list[ChangedLines]:
    """Walk back from today's text. A line belongs to the newest event that touched it."""
    events = select_events(
        db, f"WHERE e.id IN (SELECT id FROM events WHERE {condition} AND id > ?)", (since,)
    )
    if all(event.actor_id == PERSON.id for event in events if event.text_changed):
        return []
    by_id = {event.id: event for event in events}
    # For each line of the version at hand, its number today, or None if it is not there today.
    today: list[int | None] = list(range(text.count("\n") + 1))
    found: list[ChangedLines] = []
    for event_id, splice in reversed(select_splices(db, f"{condition} AND id > ?", since).items()):
        for hunk in reversed(_hunks(text, splice)):
            if by_id[event_id].actor_id != PERSON.id:
                found += _still_there(today, hunk, by_id[event_id])
            today[hunk.new_start : hunk.new_end] = [None] * (hunk.old_end - hunk.old_start)
        text = splice.revert(text)
    return sorted(found, key=lambda each: each.lines.start)


def _hunks(text: str, splice: Splice) -> list[Hunk]:
    """The lines that differ between `text` and the version before it."""
    start = text.rfind("\n", 0, splice.at) + 1
    end = found if (found := text.find("\n", splice.at + splice.new_length)) >= 0 else len(text)
    new = text[start:end]
    old = splice._replace(at=splice.at - start).revert(new)
    first = text.count("\n", 0, start)
    return [Hunk(*(first + n for n in hunk)) for hunk in changes(old.split("\n"), new.split("\n"))]


def _still_there(today: list[int | None], hunk: Hunk, event: Event) -> list[ChangedLines]:
    runs: list[range] = []
    if hunk.new_start == hunk.new_end:
        neighbour = today[min(hunk.new_start, len(today) - 1)]
        runs = [] if neighbour is None else [range(neighbour, neighbour)]
    for line in today[hunk.new_start : hunk.new_end]:
        if line is not None and runs and runs[-1].stop == line:
            runs[-1] = range(runs[-1].start, line + 1)
        elif line is not None:
            runs.append(range(line, line + 1))
    return [ChangedLines(lines, event.author, event.at) for lines in runs]
