"""The counts and the names that the window keeps in sight."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core.inbox.needs_you import Need, needs_you
from solo_desktop.core.projects.registry import Project
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.loading import count_scratchpads
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.sessions.roster import RosterEntry, running_agents
from solo_desktop.core.todos.listing import TodoFilter, count_todos
from solo_desktop.store.database import Store


class Tally(NamedTuple):
    unfinished_todos: int = 0
    scratchpads: int = 0
    # The names of its running sessions.
    agents: tuple[str, ...] = ()


class Overview(NamedTuple):
    tally: Tally = Tally()
    # These two are across all projects.
    needs: Sequence[Need] = ()
    agents: Sequence[RosterEntry] = ()


class ProjectSummary(NamedTuple):
    project: Project
    tally: Tally
    is_missing: bool


def overview(store: Store, project_id: int | None) -> Overview:
    with store.read():
        tally = Tally() if project_id is None else _tally(Scope(store, project_id))
        return Overview(tally, needs_you(store), running_agents(store))


def project_summaries(store: Store, projects: Sequence[Project]) -> list[ProjectSummary]:
    return [
        ProjectSummary(project, _tally(Scope(store, project.id)), project.is_missing)
        for project in projects
    ]


def recently_changed(scope: Scope, looking_back: int = 300) -> list[tuple[RecordKind, int]]:
    """The records that the project's latest events touched, newest first."""
    with scope.read() as db:
        rows = db.rows(
            "SELECT todo_id, scratchpad_id FROM events WHERE project_id = ? "
            "AND coalesce(todo_id, scratchpad_id) ORDER BY id DESC LIMIT ?",
            (scope.project_id, looking_back),
        )
    return [("todo", todo) if todo else ("scratchpad", pad) for todo, pad in dict.fromkeys(rows)]


def _tally(scope: Scope) -> Tally:
    with scope.read():
        agents = tuple(each.name for each in list_sessions(scope, running_only=True))
        unfinished = sum(count_todos(scope, TodoFilter(completed=False)).values())
        return Tally(unfinished, count_scratchpads(scope), agents)
