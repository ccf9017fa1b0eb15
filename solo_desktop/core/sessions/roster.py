"""Sessions as the window lists them: each with its state, its todos and the size of its change."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.doing import Doing
from solo_desktop.core.sessions.lifecycle import Session, list_sessions, select_sessions
from solo_desktop.core.sessions.states import SessionState, states_of
from solo_desktop.core.todos.listing import claimed_todos
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.jobs import select_jobs
from solo_desktop.core.work.overlaps import FileOverlap, overlaps
from solo_desktop.core.work.stages import Stage
from solo_desktop.core.work.workplaces import Workplace, find_workplace
from solo_desktop.store.database import Store

Row = TypeVar("Row", bound=TodoRow)
# A worker whose agent has exited still counts while its work is checked and merged.
_IN_LANDING = """
    SELECT key FROM jobs INDEXED BY jobs_on_disk CROSS JOIN todos ON todos.id = todo_id
    WHERE NOT is_removed AND outcome = '' AND stage IN ('checking', 'merging')
"""
_AT_WORK = f"""
    (ended_at IS NULL OR key IN ({_IN_LANDING}))
    AND project_id IN (SELECT id FROM projects WHERE deleted_at IS NULL)
"""

_BY_STAGE: dict[Stage, Doing] = {
    "starting": "starting",
    "checking": "checking",
    "merging": "merging",
    "held": "waiting",
    "review": "review",
    "stuck": "failed",
    "stopped": "stopped",
    "halted": "stopped",
}


class RosterEntry(NamedTuple):
    session: Session
    state: SessionState
    # Those that it has claimed, including any that are now stalled or abandoned.
    todos: list[TodoRow]
    # It is the worker of the first of them.
    is_worker: bool
    # Where the code for the first of them is.
    workplace: Workplace | None
    overlaps: list[FileOverlap]

    @property
    def todo(self) -> TodoRow | None:
        return next(iter(self.todos), None)

    @property
    def doing(self) -> Doing:
        return _doing(self.state, self.todo)


def project_roster(scope: Scope) -> list[RosterEntry]:
    """Running sessions first, then the ended."""
    with scope.read():
        return _entries(scope, list_sessions(scope))


def running_agents(store: Store) -> list[RosterEntry]:
    """Across all projects, in an order that does not change as they work."""
    by_project: dict[int, list[Session]] = defaultdict(list)
    with store.read() as db:
        landing = db.column(_IN_LANDING)
        for session in select_sessions(store, db, f"{_AT_WORK} ORDER BY project_id, id"):
            if session.running or session.key in landing:
                by_project[session.project_id].append(session)
        return [
            entry
            for project_id, sessions in by_project.items()
            for entry in _entries(Scope(store, project_id), sessions)
        ]


def with_agents(scope: Scope, todos: Sequence[Row]) -> list[Row]:
    """With `doing` and `overlap_ids` filled in."""
    if not any(todo.status == "in_progress" or todo.agents_lease for todo in todos):
        return list(todos)
    with scope.read():
        states, shared = states_of(scope, list_sessions(scope, running_only=True)), overlaps(scope)

    def filled(todo: Row) -> Row:
        state = states.get(todo.agents_lease.session_id) if todo.agents_lease else None
        others = tuple(each.other_id for each in shared.get(todo.id, ()))
        if state is None and not others:
            return todo
        return replace(todo, doing=_doing(state, todo) if state else None, overlap_ids=others)

    return list(map(filled, todos))


def _doing(state: SessionState, todo: TodoRow | None) -> Doing:
    if state.needs_person or state.activity == "working":
        return state.activity
    if todo and todo.stage in _BY_STAGE:
        return _BY_STAGE[todo.stage]
    if state.activity == "ended":
        return "waiting" if todo and todo.stage == "waiting" else "ended"
    if state.activity == "starting":
        return "starting"
    if todo and todo.is_blocked:
        return "waiting"
    if state.is_waking:
        return "waking"
    return "rate_limited" if state.is_rate_limited else state.activity


def _entries(scope: Scope, sessions: Sequence[Session]) -> list[RosterEntry]:
    states, jobs = states_of(scope, sessions), select_jobs(scope, "NOT is_removed AND outcome = ''")
    workers_todos = {todo.id: todo for todo in todo_rows(scope, [job.todo_id for job in jobs])}
    by_worker = {job.key: workers_todos.get(job.todo_id) for job in jobs}
    claimed: dict[int, list[TodoRow]] = defaultdict(list)
    for todo in claimed_todos(scope):
        if lease := todo.claim.of_agent:
            claimed[lease.session_id].append(todo)

    shared = overlaps(scope)

    def entry(session: Session) -> RosterEntry:
        own = by_worker.get(session.key)
        todos = [own] if own else claimed[session.id]
        place = find_workplace(scope, todos[0].id) if todos else None
        others = shared.get(todos[0].id, []) if todos else []
        return RosterEntry(session, states[session.id], todos, own is not None, place, others)

    return [entry(session) for session in sessions]
