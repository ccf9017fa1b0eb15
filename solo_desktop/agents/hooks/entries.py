"""Our entries in a client's hooks."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from solo_desktop.agents.clients import Client
from solo_desktop.agents.command import shell_line, split_line
from solo_desktop.agents.config_file import Config
from solo_desktop.agents.hooks.events import Hook
from solo_desktop.agents.jsonc import KeyPath
from solo_desktop.agents.server_entry import OUR_PROGRAM

# `context --hook` is what the first release wrote. It still works, but reports no state.
_OUR_COMMAND = re.compile(r" (hook [a-z]+|context .*--hook)\b")
_WAKE_OPTION = "--wake"


def hook_commands(config: Config) -> list[list[str]]:
    """The words of each of our hooks."""
    paths = (path for event in _events(config) for path in _our_handlers(config, event))
    return [_words(config.get(*path)) for path in paths]


def commands_for(config: Config, hook: Hook) -> list[list[str]]:
    return [_words(config.get(*path)) for path in _handlers_for(config, hook)]


def option_in(words: list[str], name: str) -> str | None:
    """The value of a hook's option, written as `--name VALUE` or `--name=VALUE`."""
    for word, following in zip(words, [*words[1:], None], strict=True):
        if word == name:
            return following
        if word.startswith(f"{name}="):
            return word.partition("=")[2]
    return None


def put_hooks(client: Client, config: Config, command: list[str], home: Path) -> None:
    """Add each hook, or bring its command up to date, keeping its --budget."""
    assert client.hooks
    for name, value in client.hooks.fixed_fields.items():
        if config.get(name) is None:
            config.put((name,), value)
    for hook in client.hooks.wanted:
        words, handlers = _hook_words(client, hook, command, home), _handlers_for(config, hook)
        for path in handlers:
            budget = option_in(_words(config.get(*path)), "--budget")
            kept = ["--budget", budget] if budget else []
            for name, value in _command_fields(client, words + kept).items():
                config.put((*path, name), value)
        if not handlers:
            end = len(_list(config.get("hooks", hook.event)))
            config.put(("hooks", hook.event, end), new_entry(client, hook, command, home))


def new_entry(client: Client, hook: Hook, command: list[str], home: Path) -> dict[str, object]:
    """An item for the list of the hook's event."""
    assert client.hooks
    handler = _command_fields(client, _hook_words(client, hook, command, home))
    handler["timeout"] = hook.seconds * client.hooks.units_per_second
    if client.hooks.is_flat:
        return handler
    if hook.wakes:
        # A version that knows only `async` must not wait for it either.
        handler |= {"async": True, "asyncRewake": True}
    matcher = {"matcher": hook.matcher} if hook.matcher else {}
    return {**matcher, "hooks": [{"type": "command", **handler}]}


def remove_hooks(config: Config) -> None:
    for event in _events(config):
        for path in reversed(_our_handlers(config, event)):
            is_alone_in_group = path[-2] == "hooks" and len(config.get(*path[:-1])) == 1
            config.remove(path[:-2] if is_alone_in_group else path)


def _hook_words(client: Client, hook: Hook, command: list[str], home: Path) -> list[str]:
    """They are the same for every session, since Codex asks for trust again if they change."""
    # The data folder is named even when it is the default: looking that up would slow every hook.
    words = [*command, "hook", client.key, "--home", str(home)]
    return [*words, _WAKE_OPTION] if hook.wakes else words


def _command_fields(client: Client, words: list[str]) -> dict[str, object]:
    if sys.platform != "win32":
        return {"command": shell_line(words, "posix")}
    if client.key == "claude":
        # Its shell is Git Bash or PowerShell, whichever is there; with `args` it uses neither.
        return {"command": words[0], "args": words[1:]}
    return {"command": shell_line(words, "powershell" if client.key == "gemini" else "windows")}


def _handlers_for(config: Config, hook: Hook) -> list[KeyPath]:
    handlers = _our_handlers(config, hook.event)
    return [path for path in handlers if (_WAKE_OPTION in _words(config.get(*path))) == hook.wakes]


def _our_handlers(config: Config, event: str) -> list[KeyPath]:
    return [path for path in _handlers(config, event) if _is_ours(_words(config.get(*path)))]


def _is_ours(words: list[str]) -> bool:
    line = " ".join(words)
    command = _OUR_COMMAND.search(line)
    return bool(command and OUR_PROGRAM.search(line[: command.start()]))


def _handlers(config: Config, event: str) -> Iterator[KeyPath]:
    """Cursor lists them directly under the event, and the others in groups."""
    for item in range(len(_list(config.get("hooks", event)))):
        yield ("hooks", event, item)
        for handler in range(len(_list(config.get("hooks", event, item, "hooks")))):
            yield ("hooks", event, item, "hooks", handler)


def _words(handler: Any) -> list[str]:
    if not isinstance(handler, dict) or "command" not in handler:
        return []
    line = str(handler["command"])
    return [line, *map(str, _list(handler["args"]))] if "args" in handler else split_line(line)


def _events(config: Config) -> list[str]:
    hooks = config.get("hooks")
    return list(hooks) if isinstance(hooks, dict) else []


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
