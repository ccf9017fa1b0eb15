"""Options that give a client our server and hooks for one run, where it is not connected.

What its own configuration has already is left out, so that no hook runs twice.
"""

import json

from solo_desktop.agents.clients import client_named
from solo_desktop.agents.command import own_command
from solo_desktop.agents.connection import Connector
from solo_desktop.agents.hooks.entries import new_entry
from solo_desktop.agents.server_entry import SERVER_NAME
from solo_desktop.core.sessions.shell import SESSION_VARIABLE
from solo_desktop.store.files import write_atomically
from solo_desktop.store.home import HOME_VARIABLE, Home


def is_connected(client: str, home: Home) -> bool:
    connector = Connector(home)
    return connector.leads_here(connector.status(client_named(client)))


def missing_hooks(client_key: str, home: Home) -> dict[str, list[dict[str, object]]]:
    """Entries for the hooks that the client would not run, by event."""
    client = client_named(client_key)
    entries: dict[str, list[dict[str, object]]] = {}
    for hook in Connector(home).missing_hooks(client):
        entries.setdefault(hook.event, []).append(new_entry(client, hook, own_command(), home.path))
    return entries


def claude_options(home: Home) -> list[str]:
    """They go after the prompt, as --mcp-config takes every word that follows it."""
    options = []
    if hooks := missing_hooks("claude", home):
        options += ["--settings", _file(home, "claude-settings.json", {"hooks": hooks})]
    if not is_connected("claude", home):
        program, *arguments = own_command()
        servers = {SERVER_NAME: {"command": program, "args": [*arguments, "mcp"]}}
        options += ["--mcp-config", _file(home, "claude.json", {"mcpServers": servers})]
    return options


def codex_options(home: Home, session_key: str) -> list[str]:
    """Passing any `-c` also stops Codex using its shared daemon, which outlives the terminal."""
    server = {**client_named("codex").approval_fields, f"env.{SESSION_VARIABLE}": session_key}
    if not is_connected("codex", home):
        program, *arguments = own_command()
        server |= {"command": program, "args": [*arguments, "mcp"]}
        server[f"env.{HOME_VARIABLE}"] = str(home.path)
    settings = {f"mcp_servers.{SERVER_NAME}.{name}": value for name, value in server.items()}
    settings |= {f"hooks.{event}": items for event, items in missing_hooks("codex", home).items()}
    return [word for name, value in settings.items() for word in codex_setting(name, value)]


def codex_setting(name: str, value: object) -> list[str]:
    return ["-c", f"{name}={_toml(value)}"]


def _toml(value: object) -> str:
    """On one line. JSON's strings, numbers and truth values are TOML too."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {_toml(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _file(home: Home, name: str, content: object) -> str:
    path, data = home.folder("launch") / name, json.dumps(content).encode()
    # Windows cannot replace it while an agent that is starting has it open.
    if not path.exists() or path.read_bytes() != data:
        write_atomically(path, data)
    return str(path)
