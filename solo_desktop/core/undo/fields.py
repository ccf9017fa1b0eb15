"""Working out which of an event's fields can go back."""

from collections.abc import Sequence
from typing import Any

from solo_desktop.core.history.events import Event
from solo_desktop.core.history.versions import without_changes
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

EDITED_SINCE = "Those lines have been edited since. Its History has every version."


class Reversal:
    """Collects the values to write, and in words what has to stay as it is."""

    def __init__(self, event: Event, record: object) -> None:
        self.wanted: dict[str, Any] = {}
        self.kept: list[str] = []
        self._event = event
        self._record = record

    def values(self, *fields: str) -> None:
        for field in (field for field in fields if field in self._event.changes):
            before, after = self._event.changes[field]
            if getattr(self._record, field) in (before, after):
                self.wanted[field] = before
            else:
                self.kept.append(f"Its {field} has been changed since.")

    def members(self, field: str, current: Sequence[Any], restorable: Sequence[Any]) -> None:
        added = self._event.changes.get(field, ((), ()))[1]
        as_stored = (list(member) if isinstance(member, tuple) else member for member in current)
        staying = [m for m, stored in zip(current, as_stored, strict=True) if stored not in added]
        self.wanted[field] = list(dict.fromkeys([*staying, *restorable]))

    def removed(self, field: str) -> Sequence[Any]:
        members: Sequence[Any] = self._event.changes.get(field, ((), ()))[0]
        return members

    def text(self, db: Db, field: str) -> None:
        if not self._event.text_changed or self._event.record is None:
            return
        current = getattr(self._record, field)
        self.wanted[field], kept = without_changes(
            db, *self._event.record, {self._event.id}, current
        )
        self.kept += [EDITED_SINCE] * len(kept)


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
