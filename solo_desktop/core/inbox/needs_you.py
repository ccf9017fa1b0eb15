"""What needs the person: prompts, questions, reviews, alerts, stopped work and their own todos."""

from collections.abc import Mapping, Set
from typing import Literal, NamedTuple, get_args

from solo_desktop.core.history.events import Kind, select_events
from solo_desktop.core.inbox.alerts import Alert, AlertKind, list_alerts
from solo_desktop.core.inbox.prompts import AgentPrompt, list_prompts
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.projects.registry import Project, list_projects
from solo_desktop.core.scope import PERSON, PERSON_SESSION, Scope
from solo_desktop.core.sessions.lifecycle import present_sessions
from solo_desktop.core.todos.browsing import could_start
from solo_desktop.core.todos.listing import TodoFilter, claimed_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import COMPLETED, OPEN, TodoRow
from solo_desktop.core.work.idle import idle_state
from solo_desktop.core.work.jobs import open_job
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import EACH, Db, each

# Most pressing first.
Reason = Literal[
    "permission",
    "input",
    "question",
    "paused",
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
RAISED_BY: dict[Reason, Kind] = {
    "question": "todo_asked",
    "review": "todo_review_requested",
    "stuck": "todo_stuck",
    "held": "todo_merge_held",
}
# Work stands still until the person acts on these, so each is worth a notification.
_URGENT: set[Reason] = {"permission", "input", "paused", "idle", *RAISED_BY}
_MOST_ASSIGNED = 500
# A todo whose agent went away longer ago than this is still free to take, but is no longer news.
_NOT_STARTED_SECONDS = 7 * 86_400


class RunPause(NamedTuple):
    """A run that paused by itself."""

    # Of the event that paused it.
    id: int
    # Why.
    title: str
    todo_id: None = None


class Need(NamedTuple):
    reason: Reason
    project: Project
    about: TodoRow | Alert | AgentPrompt | RunPause
    # The agent that asked, or that held the todo. Empty for the person's own todos.
    agent: str
    since: float

    @property
    def key(self) -> tuple[str, int]:
        """The same for as long as it is about the same thing. A todo may change its reason."""
        return "todo" if isinstance(self.about, TodoRow) else self.reason, self.about.id

    @property
    def todo_id(self) -> int | None:
        return self.about.id if isinstance(self.about, TodoRow) else self.about.todo_id

    @property
    def session_id(self) -> int | None:
        """Of the agent that waits, or that holds the todo."""
        if isinstance(self.about, AgentPrompt):
            return self.about.agent.session.id
        lease = self.about.agents_lease if isinstance(self.about, TodoRow) else None
        return lease.session_id if lease else None

    @property
    def is_urgent(self) -> bool:
        return self.reason in _URGENT and self.agent != PERSON.name


def needs_you(store: Store) -> list[Need]:
    """Across all projects, most pressing first, then oldest."""
    with store.read() as db:
        projects = {project.id: project for project in list_projects(store)}
        needs = [
            _prompt_need(projects[prompt.agent.session.project_id], prompt)
            for prompt in list_prompts(store)
        ]
        at_prompts = {need.todo_id for need in needs}
        for project in projects.values():
            scope = Scope(store, project.id)
            for reason, todo in project_needs(scope):
                # The prompt is why that agent has gone quiet, and is listed already.
                if not (reason in ("idle", "stalled") and todo.id in at_prompts):
                    needs.append(Need(reason, project, todo, *_origin(scope, db, reason, todo)))
            for alert in list_alerts(scope):
                needs.append(Need(alert.kind, project, alert, alert.event.author, alert.event.at))
        needs += _paused_runs(store, db, projects)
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


def _prompt_need(project: Project, prompt: AgentPrompt) -> Need:
    session = prompt.agent.session
    name = _worker_name(session.client) if prompt.agent.is_worker else session.name
    return Need("permission" if prompt.request else "input", project, prompt, name, prompt.since)


def _paused_runs(store: Store, db: Db, projects: Mapping[int, Project]) -> list[Need]:
    clauses = "WHERE e.project_id = ? AND e.kind = 'run_paused' ORDER BY e.id DESC LIMIT 1"
    return [
        Need("paused", projects[project_id], RunPause(event.id, pause), "", event.at)
        for project_id, pause in db.rows("SELECT project_id, pause FROM runs WHERE pause != ''")
        for event in select_events(db, clauses, (project_id,))
        if project_id in projects and event.author != PERSON.name
    ]


def _origin(scope: Scope, db: Db, reason: Reason, todo: TodoRow) -> tuple[str, float]:
    job = open_job(scope, todo.id) if todo.stage else None
    worker = _worker_name(job.agent) if job else ""
    if reason in RAISED_BY:
        clauses = "WHERE e.todo_id = ? AND e.kind = ? ORDER BY e.id DESC LIMIT 1"
        for event in select_events(db, clauses, (todo.id, RAISED_BY[reason])):
            return worker or event.author, event.at
    elif reason == "not_started":
        return todo.assignees[0].name, todo.updated_at
    elif state := idle_state(scope, todo):
        return worker, state.since
    elif todo.trouble and (lease := todo.claim.lapsed):
        return lease.holder, last_heard(db, lease)
    return "", todo.updated_at


def _worker_name(agent: str) -> str:
    """Its session is named after its todo, which the person sees beside this."""
    return f"{agent} worker"
