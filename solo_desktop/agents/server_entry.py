"""Our entry in a client's list of MCP servers."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solo_desktop.agents.clients import CLAUDE_TOOLS_RULE, Client
from solo_desktop.agents.config_file import Config
from solo_desktop.errors import SoloError
from solo_desktop.store.home import HOME_VARIABLE

SERVER_NAME = "solo"
OUR_PROGRAM = re.compile(r"solo[-_]desktop", re.IGNORECASE)
_ALLOWED = ("permissions", "allow")


@dataclass(frozen=True)
class ServerEntry:
    """How a client is told to start our server."""

    words: list[str]
    environment: dict[str, str]

    @property
    def moved_home(self) -> Path | None:
        home = self.environment.get(HOME_VARIABLE)
        return Path(home) if home else None


def read_entry(client: Client, config: Config) -> ServerEntry | None:
    """The entry named `solo`, unless it starts some other program."""
    fields = config.get(client.servers_key, SERVER_NAME)
    if not isinstance(fields, dict):
        return None
    words = _words(fields.get("command")) + _words(fields.get("args"))
    if "mcp" not in words or not OUR_PROGRAM.search(" ".join(words[: words.index("mcp")])):
        return None
    environment = fields.get(client.environment_key)
    variables = environment.items() if isinstance(environment, dict) else ()
    return ServerEntry(words, {name: str(value) for name, value in variables})


def put_entry(client: Client, config: Config, command: list[str], home: Path | None) -> None:
    """Add the entry, or bring it up to date while keeping what the person has added to it."""
    path = (client.servers_key, SERVER_NAME)
    existing = read_entry(client, config)
    if existing is None and config.get(*path) is not None:
        raise SoloError(
            "in_use",
            f"{config.path} has another server named {SERVER_NAME!r}. "
            "Rename or remove that one, then connect again.",
        )
    fields = _fields(client, _updated(existing, client, command, home))
    kept = dict(config.get(*path) or {})
    kept.pop(client.environment_key, None)
    config.put(path, {**client.fixed_fields, **client.approval_fields, **kept, **fields})


def remove_entry(client: Client, config: Config) -> None:
    if read_entry(client, config):
        config.remove((client.servers_key, SERVER_NAME))


def has_broken_arguments(client: Client, entry: ServerEntry) -> bool:
    return bool(client.broken_arguments) and set(client.broken_arguments) <= set(entry.words)


def lacks_approval(client: Client, config: Config) -> bool:
    return any(
        config.get(client.servers_key, SERVER_NAME, name) is None for name in client.approval_fields
    )


def allows_tools(config: Config) -> bool:
    """For Claude Code's settings. Its `ask` and `deny` rules win over this one."""
    return CLAUDE_TOOLS_RULE in _words(config.get(*_ALLOWED))


def allow_tools(config: Config) -> None:
    if not allows_tools(config):
        config.put((*_ALLOWED, len(config.get(*_ALLOWED) or ())), CLAUDE_TOOLS_RULE)


def stop_allowing_tools(config: Config) -> None:
    if allows_tools(config):
        config.remove((*_ALLOWED, config.get(*_ALLOWED).index(CLAUDE_TOOLS_RULE)))


def _updated(
    existing: ServerEntry | None, client: Client, command: list[str], home: Path | None
) -> ServerEntry:
    existing = existing or ServerEntry(["mcp", *client.arguments], {})
    environment = {**existing.environment, HOME_VARIABLE: str(home)}
    if home is None:
        del environment[HOME_VARIABLE]
    arguments = existing.words[existing.words.index("mcp") :]
    if has_broken_arguments(client, existing):
        arguments = [word for word in arguments if word not in client.broken_arguments]
    return ServerEntry(command + arguments, environment)


def _fields(client: Client, entry: ServerEntry) -> dict[str, object]:
    fields: dict[str, object] = {"command": entry.words[0], "args": entry.words[1:]}
    if client.command_is_list:
        fields = {"command": entry.words}
    return fields | ({client.environment_key: entry.environment} if entry.environment else {})


def _words(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [word for word in values if isinstance(word, str)]
