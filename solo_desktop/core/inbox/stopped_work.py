"""Who waits for the person and since when, and the ways to settle work that has stopped."""

from typing import NamedTuple

from solo_desktop.core.history.events import Kind, select_events
from solo_desktop.core.inbox.needs_you import Need, Reason, needs_you
from solo_desktop.core.leases.claiming import WORK_TTL, release_lease
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.projects.registry import Project
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo, TodoRow
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import Db

RAISED_BY: dict[Reason, Kind] = {"question": "todo_asked", "review": "todo_review_requested"}


class Waiting(NamedTuple):
    reason: Reason
    project: Project
    todo: TodoRow
    # The agent that asked, or that held the todo. Empty for the person's own.
    agent: str
    since: float


def list_waiting(store: Store) -> list[Waiting]:
    with store.read() as db:
        return [Waiting(*need, *_origin(db, need)) for need in needs_you(store)]


def _origin(db: Db, need: Need) -> tuple[str, float]:
    todo = need.todo
    if need.reason in RAISED_BY:
        clauses = "WHERE e.todo_id = ? AND e.kind = ? ORDER BY e.id DESC LIMIT 1"
        for event in select_events(db, clauses, (todo.id, RAISED_BY[need.reason])):
            return event.author, event.at
    elif todo.trouble and (lease := todo.claim.lapsed):
        return lease.holder, last_heard(db, lease)
    return "", todo.updated_at


def last_heard(db: Db, lease: Lease) -> float:
    """When the holder of a lapsed lease last made a call."""
    sql = "SELECT last_seen_at FROM sessions WHERE id = ?"
    seen_at: float = db.value(sql, (lease.session_id,)) or lease.expires_at
    # A subagent can fall silent while its session goes on. Its last call renewed the lease.
    ran_out = lease.connected and lease.expires_at > 0
    return min(seen_at, lease.expires_at - lease.ttl) if ran_out else seen_at


def extend_lease(scope: Scope, todo_id: int) -> None:
    """Let a stalled agent, which is still connected, keep its todo for another while."""
    scope.require_person("extend an agent's lease")
    with scope.write() as db:
        if load_todo(scope, todo_id).trouble != "stalled":
            raise SoloError("invalid", f"#{todo_id} is no longer stalled. Look at it again.")
        db.execute(
            "UPDATE leases SET ttl = max(ttl, :ttl), expires_at = :now + max(ttl, :ttl) "
            "WHERE todo_id = :todo AND NOT by_person",
            {"ttl": WORK_TTL, "now": scope.store.now(), "todo": todo_id},
        )


def put_back(scope: Scope, todo_id: int, *, to_backlog: bool = False) -> Todo:
    """Take it from the agent that held it, and make it open to any agent, or shelve it.

    A shelved todo stays assigned to the person.
    """
    scope.require_person("take a todo from an agent")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        if todo.status == "completed" or todo.in_review:
            raise SoloError("invalid", f"#{todo_id} has been finished meanwhile. Look at it again.")
        lease = todo.claim.of_agent
        todo = release_lease(scope, todo_id)
        leaving = [lease.session_id] if lease else []
        leaving += [] if to_backlog else [PERSON_SESSION]
        staying = tuple(each for each in todo.assignee_ids if each not in leaving)
        wanted = replace(todo, status="backlog" if to_backlog else "open", assignee_ids=staying)
        return save_todo(scope, db, todo, wanted)
