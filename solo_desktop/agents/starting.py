"""Starting an agent for the person: its command, its session, and the work that it is given."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.agents.launch import RESUME_PROMPT, Launch, agent_of, plan_launch, todo_prompt
from solo_desktop.core.projects.checkouts import find_checkout, is_folder
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import Session, end_session, list_sessions, start_session
from solo_desktop.core.sessions.resuming import resume_session
from solo_desktop.core.sessions.states import begin_run, states_of
from solo_desktop.core.settings import load_settings
from solo_desktop.core.todos.editing import assign, unassign
from solo_desktop.errors import SoloError


class AgentRequest(NamedTuple):
    # A key of AGENT_TITLES.
    agent: str
    todo_id: int | None = None
    # The ended session whose work the agent takes over.
    resumes: Session | None = None
    # By default the resumed session's, or the project's own.
    folder: Path | None = None

    @property
    def prompt(self) -> str:
        if self.todo_id:
            return todo_prompt(self.todo_id)
        return RESUME_PROMPT if self.resumes else ""


class PreparedAgent(NamedTuple):
    request: AgentRequest
    launch: Launch
    session: Session


def prepare_agent(scope: Scope, request: AgentRequest) -> PreparedAgent:
    """Make the session, which lives as long as this process. The caller then runs `launch` in
    the session's worktree. A refusal leaves no session behind."""
    store, old = scope.store, request.resumes
    own_command = load_settings(store).agent_command
    launch = plan_launch(request.agent, store.home, request.prompt, own_command)
    folder = _folder_for(scope, request)
    with scope.write():
        session = start_session(
            scope,
            client=launch.client,
            name=old.name if old and not _has_default_name(old) else None,
            key=launch.session_key,
            process=store.presence.own(),
            worktree=folder,
        )
        begin_run(scope, session.id, expects_hooks=launch.expects_hooks)
        if request.todo_id:
            assign(scope, request.todo_id, session.id)
        if old:
            resume_session(scope, old.id, session.id)
    return PreparedAgent(request, launch, session)


def cancel_start(scope: Scope, prepared: PreparedAgent) -> None:
    """For a program that could not be run: end its session, and free the todo that it was given."""
    end_session(scope, prepared.session.id)
    if prepared.request.todo_id:
        unassign(scope, prepared.request.todo_id, prepared.session.id)


def agents_in_the_way(scope: Scope, request: AgentRequest) -> list[Session]:
    """The running agents whose files this one would share. A shell is the person's own."""
    checkout = find_checkout(folder := _folder_for(scope, request))
    with scope.read():
        sessions = list_sessions(scope, running_only=True)
        states = states_of(scope, sessions)

    def is_there(session: Session) -> bool:
        place = states[session.id].worktree or session.worktree
        if checkout is None:
            return bool(place) and Path(place).is_relative_to(folder)
        return bool(place) and find_checkout(Path(place)) == checkout

    agents = [each for each in sessions if "shell" not in (each.client, request.agent)]
    return list(filter(is_there, agents))


def _folder_for(scope: Scope, request: AgentRequest) -> Path:
    resumed = request.resumes
    if request.folder:
        return request.folder
    if resumed and resumed.worktree and is_folder(Path(resumed.worktree)):
        return Path(resumed.worktree)
    project = get_project(scope.store, scope.project_id)
    if project.is_missing:
        raise SoloError("not_found", f"{project.path} is missing. Locate it in Projects first.")
    return Path(project.path)


def _has_default_name(session: Session) -> bool:
    """A default name is the client's name, with a number if that was taken: `claude 2`."""
    return session.name.rstrip(" 0123456789") in (session.client, agent_of(session.client))
