"""Leases keep two agents off one job. They never stop anyone from editing."""

import os

from solo_desktop.core.leases.model import Lease
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import claimed, refuse_agents_on_questions
from solo_desktop.core.work.gate import refuse_if_reserved
from solo_desktop.core.work.workplaces import note_workplace
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

DEFAULT_TTL, WORK_TTL, LONGEST_TTL = 300, 1800, 86_400
WINDOW_TTL = 90


def acquire_lease(scope: Scope, todo_id: int, ttl: int = DEFAULT_TTL) -> Lease:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        require_claimable(scope, todo)
        save_todo(scope, db, todo, todo, "todo_claimed", ends_lease=True)
        write_lease(scope, db, todo_id, ttl)
        note_workplace(scope, todo_id, is_claim=True)
        return lease_on(scope, todo_id)


def acquire_or_renew(scope: Scope, todo_id: int, ttl: int = DEFAULT_TTL) -> Lease:
    with scope.write():
        lease = load_todo(scope, todo_id).claim.of_agent
        if lease is not None and _is_holder(scope, lease):
            return renew_lease(scope, todo_id, ttl=ttl)
        return acquire_lease(scope, todo_id, ttl)


def renew_lease(
    scope: Scope, todo_id: int, token: str | None = None, ttl: int | None = None
) -> Lease:
    """A lease that ran out renews too, if nobody has taken the todo since."""
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        lease = _presented(scope, todo, token)
        if lease is None:
            raise SoloError(
                "claimed" if token else "invalid",
                f"You hold no lease on #{todo_id}: it was released, or the todo was completed or "
                "taken over. Read it with todo_get, and claim it anew if it is still yours to do.",
            )
        if todo.lease and todo.lease != lease:
            raise claimed(todo.lease, "Your lease ran out. Try again later.")
        seconds = _checked(ttl or lease.ttl)
        if not lease.active:
            save_todo(scope, db, todo, todo, "todo_claimed", ends_lease=True)
        # Another caller may have the token. If the lease is still in force, that only extends
        # it for its holder. If it has ended, the caller becomes the new holder.
        if lease.active and lease.actor_id != scope.actor.id:
            sql = "UPDATE leases SET ttl = ?, expires_at = ? WHERE todo_id = ? AND NOT by_person"
            db.execute(sql, (seconds, scope.store.now() + seconds, todo_id))
        else:
            write_lease(scope, db, todo_id, seconds, lease.token, started_work=lease.started_work)
        return lease_on(scope, todo_id)


def release_lease(scope: Scope, todo_id: int, token: str | None = None) -> Todo:
    """The person may release any agent's lease, which kills its token for good."""
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        lease = todo.claim.of_agent if scope.actor.is_person else _presented(scope, todo, token)
        if lease is None:
            return todo
        status, assignees = todo.status, todo.assignee_ids
        if lease.started_work:
            status = "open" if status == "in_progress" else status
            assignees = tuple(each for each in assignees if each != lease.session_id)
        released = replace(todo, status=status, assignee_ids=assignees)
        return save_todo(scope, db, todo, released, "todo_released", ends_lease=True)


def hold_while_open(scope: Scope, todo_id: int) -> bool:
    """Take or renew the window's lease, unless the todo is finished or an agent's.

    A stalled agent is still at work, so its todo is left alone too.
    """
    scope.require_person("hold a todo open")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        lease = todo.claim.of_agent
        if todo.status == "completed" or (lease and (lease.active or lease.connected)):
            return False
        write_lease(scope, db, todo_id, WINDOW_TTL)
        return True


def let_go(scope: Scope, todo_id: int) -> None:
    """End the window's lease."""
    scope.require_person("end the window's lease")
    with scope.write() as db:
        db.execute("DELETE FROM leases WHERE todo_id = ? AND by_person", (todo_id,))


def require_claimable(scope: Scope, todo: Todo) -> None:
    refuse_agents_on_questions(scope, todo)
    if todo.status == "completed":
        message = f"#{todo.id} is completed. Reopen it first: todo_complete with completed false."
        raise SoloError("invalid", message)
    if todo.in_review:
        raise SoloError("invalid", f"#{todo.id} waits for the person's review. Take other work.")
    refuse_if_reserved(scope, todo)
    if todo.lease is not None:
        own = todo.lease.actor_id == scope.actor.id
        advice = "If that is you, carry on; otherwise take" if own else "Take"
        raise claimed(todo.lease, f"{advice} other work with todo_next.")


def write_lease(
    scope: Scope,
    db: Db,
    todo_id: int,
    ttl: float,
    token: str | None = None,
    *,
    started_work: bool = False,
) -> None:
    actor = scope.actor
    process = scope.store.presence.own() if actor.is_person else actor.process
    db.execute("DELETE FROM leases WHERE todo_id = ? AND by_person = ?", (todo_id, actor.is_person))
    db.insert(
        "leases",
        todo_id=todo_id,
        by_person=actor.is_person,
        project_id=scope.project_id,
        actor_id=actor.id,
        # A model would send a token of digits alone back as a number, so it starts with a letter.
        token=token or f"L{os.urandom(9).hex()}",
        process=process,
        ttl=ttl,
        expires_at=scope.store.now() + _checked(ttl),
        started_work=started_work,
    )
    if not actor.is_person:
        # Messages that a former holder never saw are now for this one.
        db.execute(
            "UPDATE comments SET recipient_id = ? "
            "WHERE todo_id = ? AND recipient_id IS NOT NULL AND seen_at IS NULL",
            (actor.id, todo_id),
        )


def lease_on(scope: Scope, todo_id: int) -> Lease:
    """The agent's lease that was just written."""
    lease = load_todo(scope, todo_id).claim.of_agent
    assert lease is not None
    return lease


def _checked(ttl: float) -> float:
    if not 1 <= ttl <= LONGEST_TTL:
        raise SoloError("invalid", f"ttl_seconds must be from 1 to {LONGEST_TTL:,}.")
    return ttl


def _is_holder(scope: Scope, lease: Lease) -> bool:
    return lease.actor_id == scope.actor.id and not scope.actor.anonymous


def _presented(scope: Scope, todo: Todo, token: str | None) -> Lease | None:
    """The lease that the caller has a right to. Anyone else's is an error."""
    lease = todo.claim.of_agent
    if lease is not None and (token == lease.token if token else _is_holder(scope, lease)):
        return lease
    if other := todo.lease or lease:
        raise claimed(
            other,
            "If that is your lease, send its token. If not, yours has ended: stop work on this "
            "todo, and leave a comment on what you did.",
        )
    return None
