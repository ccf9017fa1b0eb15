"""The command line and environment that start an agent in a session. No shell reads them."""

import os
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from solo_desktop.agents.environment import find_program, user_environment, user_shell
from solo_desktop.agents.hooks.guard import MAIN_CHECKOUT_VARIABLE, WORKTREE_VARIABLE
from solo_desktop.agents.hooks.waiting import NO_TERMINAL_VARIABLE
from solo_desktop.agents.lending import claude_options, codex_options, is_connected, missing_hooks
from solo_desktop.core.sessions.lifecycle import SHORT_CLIENT_NAMES
from solo_desktop.core.sessions.shell import AGENT_VARIABLES, SESSION_VARIABLE
from solo_desktop.errors import SoloError
from solo_desktop.store.home import HOME_VARIABLE, Home

AGENT_TITLES = {
    "claude": "Claude Code",
    "codex": "Codex",
    "gemini": "Gemini CLI",
    "shell": "Shell",
    "custom": "Your command",
}
PROMPT_PLACEHOLDER = "{prompt}"
# Prompts hold no stored text: on Windows, npm's launchers pass their arguments through cmd.
RESUME_PROMPT = (
    "You are taking over an earlier session. Call the solo tool session_context, "
    "then carry on from its state note and assigned todos."
)
# Set when the app itself was started by an agent. They would mark the new agent as its child.
_PARENT_AGENT_VARIABLES = (
    *AGENT_VARIABLES,
    "CLAUDECODE",
    "CLAUDE_PID",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_SESSION_ATTENDED",
    WORKTREE_VARIABLE,
    MAIN_CHECKOUT_VARIABLE,
    NO_TERMINAL_VARIABLE,
    HOME_VARIABLE,
)


class Launch(NamedTuple):
    client: str
    session_key: str
    words: list[str]
    environment: dict[str, str]
    # Why the agent will not have our tools, if it will not.
    warning: str = ""
    # A hook will say that its first turn has begun, unless the client stops to ask something.
    expects_hooks: bool = False


def todo_prompt(todo_id: int) -> str:
    return (
        f"Work on Solo Desktop todo {todo_id}. Claim it and read its brief with the solo tool "
        f"todo_next, todo_id {todo_id}. Complete it once the work is verified."
    )


def agent_of(client: str) -> str | None:
    """The agent behind a name that a client gives itself, such as `codex-mcp-client`."""
    name = SHORT_CLIENT_NAMES.get(client, client)
    return name if name in AGENT_TITLES else None


def available_agents(own_line: str) -> list[str]:
    """The keys of `AGENT_TITLES` that can be started here."""
    installed = [key for key in ("claude", "codex", "gemini") if find_program(key)]
    return [*installed, "shell", *(["custom"] if own_line.strip() else [])]


def plan_launch(agent: str, home: Home, prompt: str = "", own_line: str = "") -> Launch:
    """`own_line` is the person's own command, for the agent `custom`."""
    words = _words(agent, prompt, own_line)
    return launch_of(agent, words, home, os.urandom(12).hex(), has_prompt=bool(prompt))


def launch_of(agent: str, words: list[str], home: Home, key: str, *, has_prompt: bool) -> Launch:
    """Add what binds the program to the session with this `key`."""
    program, *arguments = words
    client = Path(program).stem if agent == "custom" else agent
    found, warning, has_hooks = require_program(program), "", client in ("claude", "codex")
    if client == "claude":
        arguments += claude_options(home)
    elif client == "codex":
        arguments = codex_options(home, key) + arguments
    elif client == "gemini":
        warning = "" if is_connected(client, home) else "Gemini CLI is not connected."
        has_hooks = not missing_hooks(client, home)
    environment = _environment(home, key)
    return Launch(client, key, [found, *arguments], environment, warning, has_hooks and has_prompt)


def require_program(name: str) -> str:
    found = find_program(name)
    if found is None:
        raise SoloError(
            "not_found",
            f"“{name}” is not on your PATH. Install it, or choose another in Settings, Agents.",
        )
    return found


def own_words(line: str, prompt: str) -> list[str]:
    words = split_words(line, "your command in Settings, Agents")
    if not words or PROMPT_PLACEHOLDER in words[0]:
        raise SoloError("invalid", "Set your command in Settings, Agents first.")
    if PROMPT_PLACEHOLDER not in line:
        words.append(PROMPT_PLACEHOLDER)
    kept = (word for word in words if prompt or PROMPT_PLACEHOLDER not in word)
    return [word.replace(PROMPT_PLACEHOLDER, prompt) for word in kept]


def split_words(line: str, what: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path, not an escape.
        return shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
    except ValueError as error:
        raise SoloError("invalid", f"Mend {what}: {error}.") from error


def _environment(home: Home, session_key: str) -> dict[str, str]:
    inherited = user_environment().items()
    environment = {name: value for name, value in inherited if name not in _PARENT_AGENT_VARIABLES}
    environment[SESSION_VARIABLE] = session_key
    # The login shell's profile may have moved the default data folder, which this process missed.
    is_moved = not home.is_default or "XDG_DATA_HOME" in environment
    return environment | ({HOME_VARIABLE: str(home.path)} if is_moved else {})


def _words(agent: str, prompt: str, own_line: str) -> list[str]:
    if agent == "custom":
        return own_words(own_line, prompt)
    if agent == "shell":
        return [user_shell(), *(["-l"] if sys.platform == "darwin" else [])]
    option = ["--prompt-interactive"] if agent == "gemini" else []
    return [agent, *option, prompt] if prompt else [agent]
