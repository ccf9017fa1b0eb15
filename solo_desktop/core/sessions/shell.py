"""Who is running a command or a hook: the person, or an agent through its shell."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_desktop.core.projects.folders import locate
from solo_desktop.core.projects.registry import project_at, project_for
from solo_desktop.core.scope import GROUPS, PERSON, UNREGISTERED, Actor, Scope
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.sessions.lifecycle import named_author, select_sessions
from solo_desktop.core.sessions.servers import RunningServer, own_server
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

SESSION_VARIABLE = "SOLO_SESSION_ID"
# What each client sets for the commands that its model runs. Variables that an editor also sets in
# the person's own terminal, such as CLAUDECODE and CURSOR_TRACE_ID, must not be listed.
AGENT_VARIABLES = {
    "CODEX_THREAD_ID": "codex",
    "CODEX_SANDBOX": "codex",
    "CLAUDE_CODE_SESSION_ID": "claude",
    "GEMINI_CLI": "gemini",
    "CURSOR_AGENT": "cursor",
    "OPENCODE": "opencode",
    "COPILOT_AGENT": "copilot",
    "COPILOT_CLI": "copilot",
    "AMP_CURRENT_THREAD_ID": "amp",
    "ANTIGRAVITY_AGENT": "antigravity",
    "AUGMENT_AGENT": "augment",
    "AI_AGENT": "agent",
    SESSION_VARIABLE: "agent",
}


def agent_in_shell() -> str | None:
    """The client whose agent is running this command. None if the person is."""
    return next((name for variable, name in AGENT_VARIABLES.items() if os.getenv(variable)), None)


def refuse_in_agent_shell(action: str) -> None:
    if variable := next(filter(os.getenv, AGENT_VARIABLES), None):
        raise SoloError(
            "forbidden",
            f"Only the person can {action}, and this is an agent's shell ({variable} is set). "
            "Use the window, or a terminal of your own.",
        )


def conversation_key(sent: str | None = None) -> str | None:
    """A stdio server's key: our terminal's session, the id that was `sent`, or Claude Code's."""
    key = os.environ.get(SESSION_VARIABLE) or sent or os.environ.get("CLAUDE_CODE_SESSION_ID")
    return key or None


def session_key(store: Store, client: str, conversation: str, server: RunningServer | None) -> str:
    """For a hook or a command: the key that its client's server goes by. Empty if unknown."""
    started_in = os.environ.get(SESSION_VARIABLE, "")
    if client != "codex":
        return started_in or (server.session_key if server else conversation)
    # Codex keeps its environment from its server, which is told the key only if we started Codex.
    with store.read() as db:
        is_told = select_sessions(store, db, "key = ? AND client = 'codex'", started_in)
    return started_in if is_told else conversation or started_in


def shell_caller(store: Store) -> Caller | None:
    """The agent whose shell this is, in the same session as its tool calls where we can tell."""
    client = agent_in_shell()
    if client is None:
        return None
    conversation = os.getenv("CODEX_THREAD_ID") or os.getenv("CLAUDE_CODE_SESSION_ID", "")
    key = session_key(store, client, conversation, own_server(store))
    return Caller(client, key=key or f"shell:{client}", anonymous=not key)


@contextmanager
def command_scope(store: Store, folder: str | Path | None, *, writing: bool) -> Iterator[Scope]:
    """One transaction, as the person. A write registers the folder.

    A command run from an agent's shell acts as that agent, so that the command line is no way
    around reviews and questions.
    """
    folder = folder or Path.cwd()
    if caller := shell_caller(store):
        connection = Connection(store, caller, folder=folder)
        if not connection.needs_selection:
            with connection.call(writing=writing) as scope:
                yield scope._replace(groups=GROUPS)
            return
    with store.write() if writing else store.read():
        project = (project_for if writing else project_at)(store, locate(folder))
        yield (
            Scope(store, project.id)
            if project
            else Scope(store, UNREGISTERED, worktree=Path(folder))
        )


def command_actor(store: Store) -> Actor:
    """Who a change that belongs to no project is logged under. It registers no folder."""
    caller = shell_caller(store)
    if caller is None:
        return PERSON
    if project_at(store, locate(Path.cwd())):
        with command_scope(store, None, writing=True) as scope:
            return scope.actor
    with store.write() as db:
        return PERSON._replace(id=named_author(db, caller.client), name=caller.client)


def sandbox_error(error: SoloError, home: Home) -> SoloError:
    """`error`, or the real cause if an agent's sandbox kept the command from the data folder."""
    if error.code != "storage" or not agent_in_shell():
        return error
    is_sandboxed = os.getenv("CODEX_SANDBOX") or os.getenv("CODEX_SANDBOX_NETWORK_DISABLED")
    if not is_sandboxed and os.access(home.path, os.W_OK):
        return error
    return SoloError(
        "storage",
        f"This shell may not write to {home.path}, most likely because it is sandboxed. Nothing "
        "was changed. Use the solo MCP tools, such as todo_complete: they run outside the sandbox.",
    )
