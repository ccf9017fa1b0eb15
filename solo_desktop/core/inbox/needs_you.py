"""What needs the person: questions, reviews, work that has stopped, and their own ready todos."""

from typing import Literal, NamedTuple, get_args

from solo_desktop.core.history.events import Kind, select_events
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.projects.registry import Project, list_projects
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.todos.browsing import could_start
from solo_desktop.core.todos.listing import TodoFilter, claimed_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import COMPLETED, TodoRow
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import Db

# Most pressing first.
Reason = Literal["question", "review", "stalled", "abandoned", "assigned"]
RAISED_BY: dict[Reason, Kind] = {"question": "todo_asked", "review": "todo_review_requested"}
_MOST_ASSIGNED = 500


class Need(NamedTuple):
    reason: Reason
    project: Project
    todo: TodoRow


def needs_you(store: Store) -> list[Need]:
    """Across all projects, most pressing first, then oldest."""
    with store.read():
        needs = [
            Need(reason, project, row)
            for project in list_projects(store)
            for reason, row in project_needs(Scope(store, project.id))
        ]
    return sorted(needs, key=lambda need: (get_args(Reason).index(need.reason), need.todo.id))


def project_needs(scope: Scope) -> list[tuple[Reason, TodoRow]]:
    with scope.read() as db:
        ids = db.column(
            "SELECT id FROM todos INDEXED BY open_questions WHERE project_id = :project "
            f"AND options IS NOT NULL AND status != {COMPLETED} UNION "
            "SELECT id FROM todos INDEXED BY todos_in_review "
            "WHERE project_id = :project AND in_review",
            {"project": scope.project_id},
        )
        own = TodoFilter(ready=True, for_window=True, assignee=PERSON_SESSION)
        ids += todo_ids(scope, own, limit=_MOST_ASSIGNED)
        rows = {row.id: row for row in (*todo_rows(scope, ids), *claimed_todos(scope))}
    return [(reason, row) for row in rows.values() if (reason := reason_for(row))]


def reason_for(row: TodoRow) -> Reason | None:
    if row.status == "completed":
        return None
    if row.is_question:
        return "question"
    if row.in_review:
        return "review"
    if PERSON_SESSION in row.assignee_ids and could_start(row):
        return "assigned"
    return row.trouble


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
    # A subagent can stop while its session goes on, so the session's time may be too late. The
    # subagent's own last call is the one that renewed the lease.
    ran_out = lease.connected and lease.expires_at > 0
    return min(seen_at, lease.expires_at - lease.ttl) if ran_out else seen_at
