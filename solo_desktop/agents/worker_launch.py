"""The command line and environment that start an agent as a worker, or start it again.

A worker may use our tools and edit its own worktree without asking. All else follows the person's
own settings for the client, and the extra arguments that they have set.
"""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.agents.clients import CLAUDE_TOOLS_RULE, client_named
from solo_desktop.agents.config_file import Config
from solo_desktop.agents.hooks.guard import MAIN_CHECKOUT_VARIABLE, WORKTREE_VARIABLE
from solo_desktop.agents.hooks.waiting import NO_TERMINAL_VARIABLE
from solo_desktop.agents.launch import (
    Launch,
    agent_of,
    launch_of,
    own_words,
    require_program,
    split_words,
)
from solo_desktop.agents.lending import codex_setting, is_connected
from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import Session, get_session
from solo_desktop.core.sessions.states import state_of
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError

WORKER_AGENTS = ("claude", "codex", "gemini", "custom")


class WorkerStart(NamedTuple):
    agent: str
    session_id: int
    # It must hold no stored text: on Windows, npm's launchers pass their arguments through cmd.
    prompt: str
    # The project's folder in the worker's worktree, which the agent is to be run in.
    worktree: Path
    has_terminal: bool
    extra_arguments: str = ""


def require_agent(scope: Scope, agent: str, extra_arguments: str = "") -> None:
    """Refuse what could not be started, before anything is made for it."""
    if agent not in WORKER_AGENTS:
        choices = ", ".join(WORKER_AGENTS)
        raise SoloError("invalid", f"“{agent}” cannot be a worker. Choose one of: {choices}.")
    split_words(extra_arguments, "the agent's extra arguments")
    own_line = load_settings(scope.store).agent_command
    require_program(own_words(own_line, "")[0] if agent == "custom" else agent)
    if agent == "gemini" and not is_connected(agent, scope.store.home):
        message = "Gemini CLI is not connected. Run: solo-desktop connect gemini --hooks"
        raise SoloError("invalid", message)


def plan_worker(scope: Scope, start: WorkerStart) -> Launch:
    """It goes on with the session's conversation, if the client still has that."""
    require_agent(scope, start.agent, start.extra_arguments)
    session = get_session(scope, start.session_id)
    extra = split_words(start.extra_arguments, "the agent's extra arguments")
    if start.agent == "custom":
        words = own_words(load_settings(scope.store).agent_command, start.prompt) + extra
    else:
        build = {"claude": _claude, "codex": _codex, "gemini": _gemini}[start.agent]
        words = build(start, _conversation(scope, session, start.agent), extra)
    launch = launch_of(start.agent, words, scope.store.home, session.key, has_prompt=True)
    project = get_project(scope.store, scope.project_id)
    variables = {
        WORKTREE_VARIABLE: _checkout_root(start.worktree),
        MAIN_CHECKOUT_VARIABLE: _checkout_root(Path(project.path)),
    }
    if not start.has_terminal:
        variables[NO_TERMINAL_VARIABLE] = "1"
    return launch._replace(
        environment=launch.environment | variables,
        # With no terminal, nothing can be asked at the start, and Codex skips hooks silently.
        expects_hooks=launch.expects_hooks and start.has_terminal,
    )


def _checkout_root(folder: Path) -> str:
    """A project may be one folder of a larger repository."""
    checkout = find_checkout(folder)
    return str(checkout.root if checkout else folder)


def _conversation(scope: Scope, session: Session, agent: str) -> str:
    state = state_of(scope, session.id)
    is_lost = state.transcript and not Path(state.transcript).is_file()
    return "" if is_lost or agent_of(session.client) != agent else state.conversation


def _claude(start: WorkerStart, conversation: str, extra: list[str]) -> list[str]:
    mode = [] if start.has_terminal else ["--print", "--output-format", "json"]
    resume = ["--resume", conversation] if conversation else []
    allowed = ["--allowedTools", CLAUDE_TOOLS_RULE, "Edit(./**)"]
    return ["claude", start.prompt, *mode, *resume, *extra, *allowed]


def _codex(start: WorkerStart, conversation: str, extra: list[str]) -> list[str]:
    sandbox = [] if _codex_may_write() else codex_setting("sandbox_mode", "workspace-write")
    mode = [] if start.has_terminal else ["exec", "--json"]
    resume = ["resume", conversation] if conversation else []
    return ["codex", *sandbox, *mode, *extra, *resume, start.prompt]


def _codex_may_write() -> bool:
    """Whether the person's own settings say what Codex may write, and allow at least that."""
    config = Config.read(client_named("codex").config)
    is_wide = config.get("sandbox_mode") in ("workspace-write", "danger-full-access")
    return is_wide or config.get("default_permissions") is not None


def _gemini(start: WorkerStart, conversation: str, extra: list[str]) -> list[str]:
    mode = (
        ["--prompt-interactive"] if start.has_terminal else ["--output-format", "json", "--prompt"]
    )
    resume = ["--resume", conversation] if conversation else []
    sets_approval = any(word.startswith(("--approval-mode", "--yolo", "-y")) for word in extra)
    edits = [] if sets_approval else ["--approval-mode", "auto_edit"]
    return ["gemini", *edits, *resume, *extra, *mode, start.prompt]
