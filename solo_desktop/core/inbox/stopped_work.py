"""What the person can do about a todo whose agent has stalled or gone."""

from solo_desktop.core.leases.claiming import WORK_TTL, release_lease
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.sessions.lifecycle import present_sessions
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.errors import SoloError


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
        there = {PERSON_SESSION, *present_sessions(scope)}.difference(leaving)
        staying = tuple(each for each in todo.assignee_ids if each in there)
        wanted = replace(todo, status="backlog" if to_backlog else "open", assignee_ids=staying)
        return save_todo(scope, db, todo, wanted)
