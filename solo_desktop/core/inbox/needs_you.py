"""What needs the person: questions, reviews, alerts, work that has stopped, and their own todos."""

from collections.abc import Set
from typing import Literal, NamedTuple, get_args

from solo_desktop.core.history.events import Kind, select_events
from solo_desktop.core.inbox.alerts import Alert, AlertKind, list_alerts
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.projects.registry import Project, list_projects
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.sessions.lifecycle import present_sessions
from solo_desktop.core.todos.browsing import could_start
from solo_desktop.core.todos.listing import TodoFilter, claimed_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import COMPLETED, OPEN, TodoRow
from solo_desktop.core.work.idle import idle_state
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import EACH, Db, each

# Most pressing first.
Reason = Literal[
    "question",
    "review",
    "idle",
    "stuck",
    "held",
    AlertKind,
    "stalled",
    "abandoned",
    "not_started",
    "assigned",
]
RAISED_BY: dict[Reason, Kind] = {"question": "todo_asked", "review": "todo_review_requested"}
_MOST_ASSIGNED = 500
# A todo whose agent went away longer ago than this is still free to take, but is no longer news.
_NOT_STARTED_SECONDS = 7 * 86_400


class Need(NamedTuple):
    reason: Reason
    project: Project
    about: TodoRow | Alert
    # The agent that asked, or that held the todo. Empty for the person's own todos.
    agent: str
    since: float

    @property
    def key(self) -> tuple[str, int]:
        """The same for as long as it is about the same thing, whatever its reason."""
        return "todo" if isinstance(self.about, TodoRow) else "alert", self.about.id

    @property
    def todo_id(self) -> int | None:
        return self.about.id if isinstance(self.about, TodoRow) else self.about.todo_id


def needs_you(store: Store) -> list[Need]:
    """Across all projects, most pressing first, then oldest."""
    needs = []
    with store.read() as db:
        for project in list_projects(store):
            scope = Scope(store, project.id)
            for reason, todo in project_needs(scope):
                needs.append(Need(reason, project, todo, *_origin(scope, db, reason, todo)))
            for alert in list_alerts(scope):
                needs.append(Need(alert.kind, project, alert, alert.event.author, alert.event.at))
    return sorted(needs, key=lambda need: (get_args(Reason).index(need.reason), need.about.id))


def project_needs(scope: Scope) -> list[tuple[Reason, TodoRow]]:
    with scope.read() as db:
        ids = db.column(
            "SELECT id FROM todos INDEXED BY open_questions WHERE project_id = :project "
            f"AND options IS NOT NULL AND status != {COMPLETED} UNION "
            "SELECT id FROM todos INDEXED BY todos_in_review "
            "WHERE project_id = :project AND in_review UNION "
            "SELECT id FROM todos WHERE project_id = :project AND stage IN ('stuck', 'held')",
            {"project": scope.project_id},
        )
        own = TodoFilter(ready=True, for_window=True, assignee=PERSON_SESSION)
        ids += todo_ids(scope, own, limit=_MOST_ASSIGNED)
        present = present_sessions(scope)
        ids += db.column(
            "SELECT t.id FROM sessions s CROSS JOIN todo_assignees ON session_id = s.id "
            "CROSS JOIN todos t ON t.id = todo_id WHERE s.project_id = ? AND NOT cleared "
            f"AND last_seen_at > ? AND s.id NOT IN {EACH} AND status = {OPEN} LIMIT ?",
            (
                scope.project_id,
                scope.store.now() - _NOT_STARTED_SECONDS,
                each(present),
                _MOST_ASSIGNED,
            ),
        )
        rows = {row.id: row for row in (*todo_rows(scope, ids), *claimed_todos(scope))}
    return [(reason, row) for row in rows.values() if (reason := _reason(scope, row, present))]


def reason_for(scope: Scope, todo: TodoRow) -> Reason | None:
    return _reason(scope, todo, present_sessions(scope))


def last_heard(db: Db, lease: Lease) -> float:
    """When the holder of a lapsed lease last made a call."""
    sql = "SELECT last_seen_at FROM sessions WHERE id = ?"
    seen_at: float = db.value(sql, (lease.session_id,)) or lease.expires_at
    # A subagent can stop while its session goes on, so the session's time may be too late. The
    # subagent's own last call is the one that renewed the lease.
    ran_out = lease.connected and lease.expires_at > 0
    return min(seen_at, lease.expires_at - lease.ttl) if ran_out else seen_at


def _reason(scope: Scope, todo: TodoRow, present: Set[int]) -> Reason | None:
    if todo.status == "completed":
        return None
    if todo.is_question:
        return "question"
    if todo.in_review:
        return "review"
    if todo.stage in ("stuck", "held"):
        return todo.stage
    if idle_state(scope, todo):
        return "idle"
    if could_start(todo) and PERSON_SESSION in todo.assignee_ids:
        return "assigned"
    if could_start(todo) and todo.assignee_ids and present.isdisjoint(todo.assignee_ids):
        return "not_started"
    return todo.trouble


def _origin(scope: Scope, db: Db, reason: Reason, todo: TodoRow) -> tuple[str, float]:
    if reason in RAISED_BY:
        clauses = "WHERE e.todo_id = ? AND e.kind = ? ORDER BY e.id DESC LIMIT 1"
        for event in select_events(db, clauses, (todo.id, RAISED_BY[reason])):
            return event.author, event.at
    elif reason == "not_started":
        return todo.assignees[0].name, todo.updated_at
    elif todo.agents_lease and (state := idle_state(scope, todo)):
        return todo.agents_lease.holder, state.since
    elif todo.trouble and (lease := todo.claim.lapsed):
        return lease.holder, last_heard(db, lease)
    return "", todo.updated_at
