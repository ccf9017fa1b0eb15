"""Working out which of an event's fields can go back."""

from collections.abc import Sequence
from typing import Any, TypeVar

from solo_desktop.core.history.events import Event
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.fields import Field, fields_of
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.undo.later_changes import LaterChanges
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

EDITED_SINCE = "Those lines have been edited since. Its History has every version."


Undone = TypeVar("Undone", Todo, Scratchpad)


def reverted(event: Event, record: Undone, later: LaterChanges) -> tuple[Undone, list[str]]:
    """The record without the event's change, and the reason for each part that has to stay.

    A set gets back all the members that the event removed, though some may no longer exist. The
    caller deals with those, and with fields whose role is `state` or `place`.
    """
    wanted: dict[str, Any] = {}
    kept: list[str] = []
    for name, field in fields_of(type(record)).items():
        current = getattr(record, name)
        if field.role == "text" and event.text_changed:
            if (text := later.text_without(event, current)) is None:
                kept.append(EDITED_SINCE)
            else:
                wanted[name] = text
        elif field.role == "set" and name in event.changes:
            wanted[name] = _members_before(field, current, *event.changes[name])
        elif field.role == "value" and name in event.changes:
            before, after = map(field.from_event, event.changes[name])
            if current in (before, after):
                wanted[name] = before
            else:
                kept.append(changed_since(name))
    return replace(record, **wanted), kept


def _members_before(
    field: Field, current: Sequence[object], removed: Sequence[Any], added: Sequence[Any]
) -> tuple[object, ...]:
    leaving = set(map(field.member, added))
    staying = [member for member in current if member not in leaving]
    return tuple(dict.fromkeys([*staying, *map(field.member, removed)]))


def changed_since(field: str) -> str:
    return f"Its {field.replace('_', ' ')} has been changed since."


def removed_members(event: Event, field: str) -> Sequence[Any]:
    removed, _ = event.changes.get(field, ((), ()))
    members: Sequence[Any] = removed
    return members


def moved_from(scope: Scope, event: Event) -> int:
    """The project to take a record back to. `scope` is where the record is now."""
    source, target = event.changes["project_id"]
    if scope.project_id != target:
        raise SoloError("conflict", "It has been moved again since.")
    return get_project(scope.store, source).id


def changed_by_others(db: Db, event: Event) -> str | None:
    """Why a record that `event` created has to stay, if someone else has worked on it."""
    assert event.record is not None
    kind, record_id = event.record
    other = db.value(
        f"SELECT name FROM events JOIN actors a ON a.id = actor_id WHERE {kind}_id = ? "
        "AND events.id > ? AND coalesce(a.session_id, 0) != ? AND undoes IS NULL AND NOT undone "
        "AND kind NOT IN ('comment_seen', 'todo_recovered', 'scratchpad_recovered')",
        (record_id, event.id, event.session_id),
    )
    return f"{other} worked on it since." if other else None
