"""The command line and environment that start an agent in a session. No shell reads them."""

import json
import os
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from solo_desktop.agents.clients import client_named
from solo_desktop.agents.command import own_command
from solo_desktop.agents.connection import Connector
from solo_desktop.agents.environment import find_program, user_environment, user_shell
from solo_desktop.agents.server_entry import SERVER_NAME
from solo_desktop.core.sessions.lifecycle import SHORT_CLIENT_NAMES
from solo_desktop.core.sessions.shell import SESSION_VARIABLE
from solo_desktop.errors import SoloError
from solo_desktop.store.files import write_atomically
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
# Set when the app itself was started by Claude Code. They would mark the new agent as its child.
_PARENT_AGENT_VARIABLES = (
    "CLAUDECODE",
    "CLAUDE_PID",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_ENTRYPOINT",
)


@dataclass(frozen=True)
class Launch:
    client: str
    session_key: str
    words: list[str]
    environment: dict[str, str]
    # Why the agent will not have our tools, if it will not.
    warning: str = ""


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
    program, *arguments = _words(agent, prompt, own_line)
    found = find_program(program)
    if found is None:
        raise SoloError(
            "not_found",
            f"“{program}” is not on your PATH. Install it, or choose another in Settings, Agents.",
        )
    client, key = Path(program).stem if agent == "custom" else agent, os.urandom(12).hex()
    warning = ""
    if client == "claude":
        # Last, as --mcp-config takes every word after it.
        arguments += _claude_options(home)
    elif client == "codex":
        arguments = _codex_options(home, key) + arguments
    elif client == "gemini" and not _is_connected(client, home):
        warning = "Gemini CLI is not connected."
    return Launch(client, key, [found, *arguments], _environment(home, key), warning)


def _environment(home: Home, session_key: str) -> dict[str, str]:
    inherited = user_environment().items()
    environment = {name: value for name, value in inherited if name not in _PARENT_AGENT_VARIABLES}
    environment[SESSION_VARIABLE] = session_key
    return environment | ({} if home.is_default else {HOME_VARIABLE: str(home.path)})


def _words(agent: str, prompt: str, own_line: str) -> list[str]:
    if agent == "custom":
        return _own_words(own_line, prompt)
    if agent == "shell":
        return [user_shell(), *(["-l"] if sys.platform == "darwin" else [])]
    option = ["--prompt-interactive"] if agent == "gemini" else []
    return [agent, *option, prompt] if prompt else [agent]


def _own_words(line: str, prompt: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path, not an escape.
        words = shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
    except ValueError as error:
        raise SoloError("invalid", f"Mend your command in Settings, Agents: {error}.") from error
    if not words or PROMPT_PLACEHOLDER in words[0]:
        raise SoloError("invalid", "Set your command in Settings, Agents first.")
    if PROMPT_PLACEHOLDER not in line:
        words.append(PROMPT_PLACEHOLDER)
    kept = (word for word in words if prompt or PROMPT_PLACEHOLDER not in word)
    return [word.replace(PROMPT_PLACEHOLDER, prompt) for word in kept]


def _claude_options(home: Home) -> list[str]:
    """Give a Claude Code that is not connected our server, for this run only."""
    if _is_connected("claude", home):
        return []
    program, *arguments = own_command()
    servers = {"mcpServers": {SERVER_NAME: {"command": program, "args": [*arguments, "mcp"]}}}
    path = home.folder("launch") / "claude.json"
    write_atomically(path, json.dumps(servers).encode())
    return ["--mcp-config", str(path)]


def _codex_options(home: Home, session_key: str) -> list[str]:
    """Passing any `-c` also stops Codex using its shared daemon, which outlives the terminal."""
    # Without `required`, Codex sends the first prompt before our tools have arrived.
    values: dict[str, object] = {"required": True, f"env.{SESSION_VARIABLE}": session_key}
    if not _is_connected("codex", home):
        program, *arguments = own_command()
        values |= {"command": program, "args": [*arguments, "mcp"]}
        values[f"env.{HOME_VARIABLE}"] = str(home.path)
    # These JSON values are TOML too.
    settings = (
        f"mcp_servers.{SERVER_NAME}.{name}={json.dumps(value, ensure_ascii=False)}"
        for name, value in values.items()
    )
    return [word for setting in settings for word in ("-c", setting)]


def _is_connected(client: str, home: Home) -> bool:
    connector = Connector(home)
    return connector.leads_here(connector.status(client_named(client)))
