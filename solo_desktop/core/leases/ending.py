"""Ending an agent's lease in a way that an undo or a restore from the trash can reverse.

A todo in progress that comes back with no trace of its holder would be neither ready nor
abandoned, and nobody would ever pick it up.
"""

from typing import Any

from solo_desktop.core.history.events import Changes
from solo_desktop.core.todos.model import IN_PROGRESS, Todo
from solo_desktop.store.sqlite import Db

_HOLDER = "holder"
_LAPSED = f"""
    INSERT OR IGNORE INTO leases
        (todo_id, by_person, project_id, actor_id, token, ttl, expires_at, started_work)
    SELECT t.id, 0, t.project_id, a.id, 'L' || lower(hex(randomblob(9))), ?, 0, ?
    FROM todos t, actors a JOIN sessions s ON s.id = a.session_id
    WHERE a.id = ? AND t.id = ? AND s.project_id = t.project_id
        AND t.status = {IN_PROGRESS} AND NOT t.in_review
"""


def end_agents_lease(db: Db, todo: Todo) -> dict[str, list[Any]]:
    """Returns what the event should keep of it."""
    db.execute("DELETE FROM leases WHERE todo_id = ? AND NOT by_person", (todo.id,))
    lease = todo.claim.of_agent
    if lease is None or todo.status != "in_progress":
        return {}
    return {_HOLDER: [[lease.ttl, lease.started_work, lease.actor_id], None]}


def restore_holder(db: Db, todo_id: int, changes: Changes) -> None:
    """The lease comes back as one that ran out, so the todo is stalled or abandoned.

    Its agent may have moved on since, and its old token stays dead.
    """
    if _HOLDER in changes:
        db.execute(_LAPSED, (*changes[_HOLDER][0], todo_id))


def former_holder_id(changes: Changes) -> int | None:
    """The agent that had started the todo, if the event with these changes ended its lease."""
    if _HOLDER not in changes:
        return None
    (_ttl, _started_work, actor_id), _ = changes[_HOLDER]
    return int(actor_id)
