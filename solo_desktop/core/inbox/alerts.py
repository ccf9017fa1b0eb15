"""Things that an agent is allowed to do, but that the person should hear about."""

from typing import Literal, NamedTuple

from solo_desktop.core.history.describing import describe, record_name
from solo_desktop.core.history.events import Event, select_events
from solo_desktop.core.inbox.notices import notify
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import COMPLETED, Todo
from solo_desktop.store.sqlite import EACH, Db, each

# "bypass": work no longer waits for a review or an answer. "flood": an agent may be in a loop.
AlertKind = Literal["bypass", "flood"]
FLOOD_CHANGES, _FLOOD_SECONDS = 1000, 3600

# A todo that was taken out of review still counts, or an agent could withdraw it first.
_WAITS_FOR_PERSON = f"""
    SELECT id FROM todos WHERE id IN {EACH} AND status != {COMPLETED} AND (options NOTNULL OR EXISTS
        (SELECT 1 FROM events WHERE todo_id = todos.id AND kind = 'todo_review_requested'))
"""
_CALLERS_EVENTS = "SELECT id FROM events WHERE actor_id = ? AND project_id = ? ORDER BY id DESC"
_FLOODS = "FROM alerts WHERE actor_id = ? AND project_id = ? AND kind = 'flood'"
_FLOOD_WARNING = (
    f"Warning: you made over {FLOOD_CHANGES:,} changes within an hour. If you are in a loop, stop. "
    "The person has been told, and can undo them."
)


class Alert(NamedTuple):
    id: int
    project_id: int
    kind: AlertKind
    event: Event
    # For a bypass, the review or question that no longer holds work up.
    todo_id: int | None

    @property
    def title(self) -> str:
        if self.kind == "flood":
            return f"{self.event.author} made over {FLOOD_CHANGES:,} changes within an hour"
        return f"{self.event.author} {describe(self.event, record_name(self.event))}"


def list_alerts(scope: Scope) -> list[Alert]:
    """Oldest first. An alert ends when it is dismissed, or when its change is undone."""
    with scope.read() as db:
        rows = db.rows(
            "SELECT id, kind, event_id, todo_id FROM alerts WHERE project_id = ? AND NOT dismissed "
            "ORDER BY id",
            (scope.project_id,),
        )
        return [
            Alert(alert_id, scope.project_id, kind, event, todo_id)
            for alert_id, kind, event_id, todo_id in rows
            for event in select_events(db, "WHERE e.id = ? AND NOT e.undone", (event_id,))
        ]


def dismiss_alert(scope: Scope, alert_id: int) -> None:
    scope.require_person("dismiss an alert")
    with scope.write() as db:
        sql = "UPDATE alerts SET dismissed = 1 WHERE id = ? AND project_id = ?"
        db.execute(sql, (alert_id, scope.project_id))


def watch_for_bypass(scope: Scope, db: Db, todo: Todo, saved: Todo, event_id: int) -> None:
    """`todo` is how it was before the caller's change, and `saved` how it is now."""
    if scope.actor.is_person:
        return
    gates = set() if saved.deleted else set(todo.waiting_on) - set(saved.waiting_on)
    has_left = saved.deleted or saved.project_id != todo.project_id
    if has_left and (todo.in_review or todo.blocking_ids):
        gates.add(todo.id)
    if todo.parent_id and saved.parent_id != todo.parent_id and todo.in_review:
        gates.add(todo.id)
    # A todo can be completed as not planned while it still waits, which frees its dependents.
    if saved.resolution and not todo.resolution and not saved.in_review and todo.blocking_ids:
        gates.update(todo.waiting_on, todo.child_ids)
    if gates and (gate_id := db.value(_WAITS_FOR_PERSON, (each(gates),))):
        _raise(scope, db, "bypass", event_id, gate_id)


def watch_for_flood(scope: Scope) -> None:
    """Call it at the end of an agent's write. It warns again after each further thousand."""
    caller = (scope.actor.id, scope.project_id)
    with scope.read() as db:
        first_id = db.value(
            f"SELECT id FROM events WHERE id = ({_CALLERS_EVENTS} LIMIT 1 OFFSET ?) AND at > ?",
            (*caller, FLOOD_CHANGES, scope.store.now() - _FLOOD_SECONDS),
        )
        if first_id and not db.value(f"SELECT 1 {_FLOODS} AND event_id > ?", (*caller, first_id)):
            db.execute(f"DELETE {_FLOODS}", caller)
            _raise(scope, db, "flood", db.value(f"{_CALLERS_EVENTS} LIMIT 1", caller))
            notify(db, scope.actor.id, _FLOOD_WARNING)


def _raise(
    scope: Scope, db: Db, kind: AlertKind, event_id: int, todo_id: int | None = None
) -> None:
    who = {"project_id": scope.project_id, "actor_id": scope.actor.id}
    db.insert("alerts", kind=kind, event_id=event_id, todo_id=todo_id, **who)
