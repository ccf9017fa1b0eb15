"""Our entries in a client's hooks, which give its agent the context block."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from solo_desktop.agents.clients import Client
from solo_desktop.agents.command import first_word, shell_line
from solo_desktop.agents.config_file import Config
from solo_desktop.agents.server_entry import OUR_PROGRAM

_OUR_HOOK = re.compile(rf"{OUR_PROGRAM.pattern}.*\bcontext\b.*--hook\b", re.IGNORECASE)


def hook_programs(config: Config) -> tuple[str, ...]:
    """The program that each of our hooks runs."""
    paths = (path for event in _events(config) for path in _our_handlers(config, event))
    return tuple(_program(config.get(*path)) for path in paths)


def put_hooks(client: Client, config: Config, command: list[str], home: Path) -> None:
    """Add a hook to each event, or bring its command up to date, keeping its --budget."""
    assert client.hooks
    # The data folder is named even when it is the default: looking that up would slow every hook.
    words = [*command, "context", "--hook", client.key, "--home", str(home)]
    for event, matcher in client.hooks.events.items():
        handlers = _our_handlers(config, event)
        for path in handlers:
            budget = re.search(r"--budget\W+(\d+)", _command_text(config.get(*path)))
            kept = ["--budget", budget[1]] if budget else []
            for name, value in _command_fields(client, words + kept).items():
                config.put((*path, name), value)
        if not handlers:
            fields = _command_fields(client, words)
            handler = {"type": "command", **fields, "timeout": client.hooks.timeout}
            group = {**({"matcher": matcher} if matcher else {}), "hooks": [handler]}
            config.put(("hooks", event, len(_list(config.get("hooks", event)))), group)


def remove_hooks(config: Config) -> None:
    for event in _events(config):
        for path in reversed(_our_handlers(config, event)):
            is_alone = len(config.get(*path[:-1])) == 1
            config.remove(path[:-2] if is_alone else path)


def _command_fields(client: Client, words: list[str]) -> dict[str, object]:
    if sys.platform != "win32":
        return {"command": shell_line(words, "posix")}
    if client.key == "claude":
        # Its shell is Git Bash or PowerShell, whichever is there; with `args` it uses neither.
        return {"command": words[0], "args": words[1:]}
    return {"command": shell_line(words, "powershell" if client.key == "gemini" else "windows")}


def _our_handlers(config: Config, event: str) -> list[tuple[str | int, ...]]:
    return [
        path
        for path in _handlers(config, event)
        if _OUR_HOOK.search(_command_text(config.get(*path)))
    ]


def _handlers(config: Config, event: str) -> Iterator[tuple[str | int, ...]]:
    for group in range(len(_list(config.get("hooks", event)))):
        for handler in range(len(_list(config.get("hooks", event, group, "hooks")))):
            yield ("hooks", event, group, "hooks", handler)


def _program(handler: dict[str, Any]) -> str:
    line = str(handler.get("command"))
    return line if "args" in handler else first_word(line)


def _command_text(handler: Any) -> str:
    return f"{handler.get('command')} {handler.get('args')}" if isinstance(handler, dict) else ""


def _events(config: Config) -> list[str]:
    hooks = config.get("hooks")
    return list(hooks) if isinstance(hooks, dict) else []


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
