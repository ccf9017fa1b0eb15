"""Picking the next todo, and starting it, in one transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core.leases.claiming import WORK_TTL, lease_on, require_claimable, write_lease
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.limits import clean_tags, numbered
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.sessions.lifecycle import present_sessions
from solo_desktop.core.todos.listing import TodoFilter, claimed_todos, count_todos, todo_ids
from solo_desktop.core.todos.loading import get_todo, load_todo, todo_rows
from solo_desktop.core.todos.model import PRIORITIES, Todo, TodoRow
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import blocked
from solo_desktop.core.work.briefing import nothing_to_do
from solo_desktop.core.work.gate import refuse_if_reserved
from solo_desktop.core.work.jobs import WorkerJob, job_of_caller
from solo_desktop.core.work.workplaces import note_workplace


class Picked(NamedTuple):
    todo: Todo
    lease: Lease
    # The agent that had left it abandoned or stalled.
    taken_from: str | None


class NothingReady(NamedTuple):
    reason: str
    stalled: list[TodoRow]


def next_todo(
    scope: Scope, todo_id: int | None = None, tags: Sequence[str] = (), ttl: int = WORK_TTL
) -> Picked | NothingReady:
    """First a todo that was sent back to the caller, then an abandoned one, then a ready one.

    A stalled todo is given only by its id.
    """
    tags = clean_tags(tags)
    with scope.write():
        if job := job_of_caller(scope):
            return _workers_own(scope, job, todo_id)
        if todo_id is not None:
            return _start(scope, load_todo(scope, todo_id), ttl)
        claims = [row for row in claimed_todos(scope) if _has_any(row, tags)]
        abandoned = [
            row
            for row in claims
            if row.trouble == "abandoned" and not (row.is_blocked or row.lease or row.snoozed_until)
        ]
        abandoned.sort(key=lambda row: (PRIORITIES.index(row.pick_priority), row.sort_path))
        urgent = _sent_back(scope, tags) or [row.id for row in abandoned]
        for chosen in urgent or ready_ids(scope, tags, limit=1):
            return _start(scope, load_todo(scope, chosen), ttl)
        stalled = [row for row in claims if row.trouble == "stalled"]
        return NothingReady(_why_nothing(scope, tags, stalled), stalled)


def ready_ids(scope: Scope, tags: Sequence[str] = (), *, limit: int) -> list[int]:
    """Ready todos that the caller may take: not those assigned only to someone else."""
    return todo_ids(scope, TodoFilter(ready=True, takeable=True, tags=tags), limit=limit)


def held_by_caller(scope: Scope) -> list[TodoRow]:
    rows = ((row, row.claim.of_agent) for row in claimed_todos(scope))
    own_id = None if scope.actor.anonymous else scope.actor.id
    return [row for row, lease in rows if lease and lease.actor_id == own_id]


def _sent_back(scope: Scope, tags: Sequence[str]) -> list[int]:
    with scope.read() as db:
        ids = db.column(
            "SELECT id FROM todo_assignees CROSS JOIN todos ON id = todo_id "
            "WHERE session_id = ? AND returned_comment_id IS NOT NULL",
            (scope.actor.session_id,),
        )
    return [row.id for row in todo_rows(scope, ids) if row.is_ready and _has_any(row, tags)]


def _has_any(todo: TodoRow, tags: Sequence[str]) -> bool:
    return not tags or bool(set(tags) & set(todo.tags))


def _workers_own(scope: Scope, job: WorkerJob, wanted_id: int | None) -> Picked | NothingReady:
    """A worker's session holds the lease already."""
    if wanted_id not in (None, job.todo_id):
        refuse_if_reserved(scope, load_todo(scope, wanted_id or 0))
    todo = None if job.outcome else next(iter(todo_rows(scope, [job.todo_id])), None)
    if todo and todo.stage == "working" and todo.agents_lease and not todo.is_blocked:
        return Picked(get_todo(scope, todo.id), todo.agents_lease, None)
    return NothingReady(nothing_to_do(job, todo), [])


def _start(scope: Scope, todo: Todo, ttl: int) -> Picked:
    require_claimable(scope, todo)
    if todo.is_blocked:
        raise blocked(todo)
    former = todo.claim.lapsed if todo.trouble else None
    staying = {PERSON_SESSION, *present_sessions(scope)} - {former.session_id if former else None}
    assignees = [each for each in todo.assignee_ids if each in staying]
    assignees.append(scope.actor.session_id)
    with scope.write() as db:
        started = replace(todo, status="in_progress", assignee_ids=tuple(assignees))
        save_todo(scope, db, todo, started, "todo_claimed", ends_lease=True)
        write_lease(scope, db, todo.id, ttl, started_work=True)
        note_workplace(scope, todo.id, is_claim=True)
    taken_from = former.holder if former else None
    return Picked(get_todo(scope, todo.id), lease_on(scope, todo.id), taken_from)


def _why_nothing(scope: Scope, tags: Sequence[str], stalled: list[TodoRow]) -> str:
    counts = count_todos(scope, TodoFilter(tags=tags))
    waiting = count_todos(scope, TodoFilter(tags=tags, is_blocked=True))["open"]
    asleep = count_todos(scope, TodoFilter(tags=tags, is_blocked=False, snoozed=True))["open"]
    facts = {
        "in progress": counts["in_progress"],
        "blocked": waiting,
        "snoozed": asleep,
        "held by or assigned to someone else": counts["open"] - waiting - asleep,
        "in the backlog": counts["backlog"],
    }
    state = ", ".join(f"{count} {label}" for label, count in facts.items() if count)
    which = " with those tags" if tags else ""
    if not state:
        return f"No unfinished todo{which} is left."
    reason = f"No todo{which} is ready: {state}. Send wait_seconds to wait for one."
    if stalled:
        reason += (
            f" Stalled: {numbered([row.id for row in stalled])}. The lease ran out but the agent "
            "is still connected; take one with todo_id only if you are sure that it has stopped."
        )
    return reason
