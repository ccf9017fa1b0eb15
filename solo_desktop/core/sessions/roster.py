"""Sessions as the window lists them: each with its state, its todos and the size of its change."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.doing import Doing, doing
from solo_desktop.core.sessions.lifecycle import Session, list_sessions, select_sessions
from solo_desktop.core.sessions.states import SessionState, states_of
from solo_desktop.core.todos.listing import claimed_todos
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.jobs import select_jobs
from solo_desktop.core.work.overlaps import FileOverlap, overlaps
from solo_desktop.core.work.workplaces import Workplace, find_workplace
from solo_desktop.store.database import Store

# A worker whose agent has exited still counts while its work is checked and merged.
_IN_LANDING = """
    SELECT key FROM jobs INDEXED BY jobs_on_disk CROSS JOIN todos ON todos.id = todo_id
    WHERE NOT is_removed AND outcome = '' AND stage IN ('checking', 'merging')
"""
_AT_WORK = f"""
    (ended_at IS NULL OR key IN ({_IN_LANDING}))
    AND project_id IN (SELECT id FROM projects WHERE deleted_at IS NULL)
"""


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
        return doing(self.state, self.todo)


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
