"""The log of every change. Timelines, activity, history, undo and live refresh all read it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from solo_desktop.core.history.splices import Splice, splice_between
from solo_desktop.core.scope import PERSON_SESSION, RecordKind, Scope
from solo_desktop.store.sqlite import Db

Kind = Literal[
    "todo_created",
    "todo_updated",
    "todo_completed",
    "todo_reopened",
    "todo_claimed",
    "todo_released",
    "todo_asked",
    "todo_answered",
    "todo_review_requested",
    "todo_approved",
    "todo_sent_back",
    "todo_dispatched",
    "todo_start_failed",
    "todo_merge_requested",
    "todo_returned",
    "todo_stuck",
    "todo_merge_held",
    "todo_merged",
    "todo_seen_merged",
    "todo_merge_undone",
    "todo_discarded",
    "todo_discard_undone",
    "todo_overlaps",
    "todo_deleted",
    "todo_restored",
    "todo_moved_in",
    "todo_moved_out",
    "todo_recovered",
    "comment_created",
    "comment_updated",
    "comment_deleted",
    "comment_restored",
    "comment_seen",
    "scratchpad_created",
    "scratchpad_updated",
    "scratchpad_replaced",
    "scratchpad_appended",
    "scratchpad_deleted",
    "scratchpad_restored",
    "scratchpad_moved_in",
    "scratchpad_moved_out",
    "scratchpad_recovered",
    "session_started",
    "session_updated",
    "session_ended",
    "project_created",
    "project_updated",
    "project_deleted",
    "project_restored",
    "run_started",
    "run_paused",
    "run_resumed",
    "run_ended",
    "settings_changed",
    "trash_emptied",
    "database_restored",
]
Changes = Mapping[str, Sequence[Any]]

_STEP_SECONDS = 300
# A save that removes more characters starts a new step, so that History keeps what was cut.
_STEP_REMOVES_AT_MOST = 80


class Event(NamedTuple):
    id: int
    project_id: int | None
    at: float
    actor_id: int
    author: str
    # 0 for the person.
    session_id: int
    kind: Kind
    todo_id: int | None
    scratchpad_id: int | None
    comment_id: int | None
    revision: int | None
    size: int | None
    undoes: int | None
    undone: bool
    text_changed: bool
    # The record's title or name today; empty once it has left the event's project.
    title: str
    # A field's [before, after]; for a set, its [removed, added].
    changes: Changes

    @property
    def record(self) -> tuple[RecordKind, int] | None:
        if self.todo_id is not None:
            return "todo", self.todo_id
        return None if self.scratchpad_id is None else ("scratchpad", self.scratchpad_id)


_EVENTS = f"""
    SELECT e.id, e.project_id, e.at, e.actor_id, a.name AS author,
        ifnull(a.session_id, {PERSON_SESSION}) AS session_id, e.kind, e.todo_id, e.scratchpad_id,
        e.comment_id, e.revision, e.size, e.undoes, e.undone, e.text_at NOTNULL AS text_changed,
        coalesce(t.title, s.name, '') AS title, e.changes
    FROM events e JOIN actors a ON a.id = e.actor_id
    LEFT JOIN todos t ON t.id = e.todo_id AND t.project_id = e.project_id
    LEFT JOIN scratchpads s ON s.id = e.scratchpad_id AND s.project_id = e.project_id
"""


def select_events(db: Db, clauses: str, values: Sequence[object] = ()) -> list[Event]:
    rows = db.records(f"{_EVENTS} {clauses}", values)
    return [Event(**row | {"changes": json.loads(row["changes"])}) for row in rows]


def latest_event_id(db: Db) -> int:
    return int(db.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'") or 0)


def record_event(
    scope: Scope,
    db: Db,
    kind: Kind,
    changes: Changes | None = None,
    splice: Splice | None = None,
    *,
    todo_id: int | None = None,
    scratchpad_id: int | None = None,
    comment_id: int | None = None,
    revision: int | None = None,
    size: int | None = None,
) -> int:
    return db.insert(
        "events",
        project_id=scope.project_id or None,
        at=scope.store.now(),
        actor_id=scope.actor.id,
        kind=kind,
        todo_id=todo_id,
        scratchpad_id=scratchpad_id,
        comment_id=comment_id,
        revision=revision,
        size=size,
        undoes=scope.undoing,
        **_change_columns(changes or {}, splice),
    )


def _change_columns(changes: Changes, splice: Splice | None) -> dict[str, object]:
    at, new_length, old_text = splice or (None, None, None)
    encoded = json.dumps(changes, ensure_ascii=False)
    return {"changes": encoded, "text_at": at, "new_length": new_length, "old_text": old_text}


def record_move(scope: Scope, db: Db, kind: RecordKind, record_id: int, target: int) -> None:
    """History goes with the record. The project that it leaves learns only that it left."""
    left: Kind = "todo_moved_out" if kind == "todo" else "scratchpad_moved_out"
    db.execute(
        f"UPDATE events SET project_id = ? WHERE {kind}_id = ? AND kind != ?",
        (target, record_id, left),
    )
    if kind == "todo":
        record_event(scope, db, left, todo_id=record_id)
    else:
        record_event(scope, db, left, scratchpad_id=record_id)


def select_splices(db: Db, condition: str, *values: object) -> dict[int, Splice]:
    """By event, oldest first. Events that changed no text are left out."""
    rows = db.rows(
        "SELECT id, text_at, new_length, old_text FROM events "
        f"WHERE {condition} AND text_at IS NOT NULL ORDER BY id",
        values,
    )
    return {event_id: Splice(at, length, old) for event_id, at, length, old in rows}


def splice_of(db: Db, event_id: int) -> Splice | None:
    return select_splices(db, "id = ?", event_id).get(event_id)


def merge_autosave(scope: Scope, db: Db, kind: RecordKind, record_id: int, text: str) -> None:
    """Merge the person's newest autosave into the one before, if both are one stretch of typing.

    Only autosaves come here, so no agent's write is ever merged away.
    """
    newest, *earlier = select_events(
        db, f"WHERE e.{kind}_id = ? ORDER BY e.id DESC LIMIT 2", (record_id,)
    )
    changes = {**newest.changes, "typing_since": [newest.at, newest.at]}
    splice = splice_of(db, newest.id)
    if earlier and _continues(earlier[0], newest, splice):
        step = earlier[0]
        for field, (before, after) in step.changes.items():
            changes[field] = [before, changes.get(field, (before, after))[1]]
        start = text
        for each in (splice, splice_of(db, step.id)):
            start = each.revert(start) if each else start
        splice = splice_between(start, text)
        db.execute("DELETE FROM events WHERE id = ?", (step.id,))
    db.update("events", newest.id, **_change_columns(changes, splice))


def _continues(step: Event, newest: Event, splice: Splice | None) -> bool:
    since = step.changes.get("typing_since")
    return (
        since is not None
        and not step.undone
        and newest.at - since[0] < _STEP_SECONDS
        and (splice is None or len(splice.old_text) - splice.new_length <= _STEP_REMOVES_AT_MOST)
    )


def differences(
    record: object, wanted: Mapping[str, Any], sets: Sequence[str]
) -> dict[str, list[Any]]:
    """The `changes` that take `record` to the `wanted` values of its fields."""
    changes = {}
    for field, after in wanted.items():
        before = getattr(record, field)
        if field in sets:
            had, has = set(before), set(after)
            if had != has:
                removed = [member for member in before if member not in has]
                changes[field] = [removed, [m for m in dict.fromkeys(after) if m not in had]]
        elif before != after:
            changes[field] = [before, after]
    return changes
