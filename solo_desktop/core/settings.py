"""Settings live in the database, so that every process sees a change at its next call."""

import json
from typing import Any, NamedTuple

from solo_desktop.core.history.events import differences, record_event
from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.scope import PERSON, UNREGISTERED, Actor, Scope
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store


class Settings(NamedTuple):
    server: bool = True
    port: int = 24780
    todos: bool = True
    scratchpads: bool = True
    notes: bool = True
    tools: str = "standard"
    note_limit: int = 8000
    across_projects: bool = False
    outside_files: bool = False
    notifications: bool = True
    tray: bool = False
    theme: str = "system"
    text_size: int = 100
    default_agent: str = "claude"
    agent_command: str = ""
    claude_arguments: str = ""
    codex_arguments: str = ""
    gemini_arguments: str = ""
    worktree_folder: str = ""
    terminal_font_size: int = 13
    editor: str = ""

    @property
    def groups(self) -> frozenset[str]:
        switches = {"todos": self.todos, "scratchpads": self.scratchpads, "notes": self.notes}
        return frozenset(group for group, is_on in switches.items() if is_on)


DESCRIPTIONS = {
    "server": "Serve MCP, over HTTP and stdio",
    "port": "The HTTP port on 127.0.0.1",
    "todos": "Offer agents the todo tools",
    "scratchpads": "Offer agents the scratchpad tools",
    "notes": "Offer agents the working note tools",
    "tools": "Which tools are listed",
    "note_limit": "The most characters in a working note",
    "across_projects": "Agents may work across projects",
    "outside_files": "Agents may import and export outside the project's folder",
    "notifications": "Notify when an agent's work waits for you",
    "tray": "Keep running in the tray when the window closes",
    "theme": "The window's colours",
    "text_size": "The size of text, in percent",
    "default_agent": "The agent that the window starts",
    "agent_command": "A command of your own to start as an agent",
    "claude_arguments": "Extra arguments for Claude Code as a worker",
    "codex_arguments": "Extra arguments for Codex as a worker",
    "gemini_arguments": "Extra arguments for Gemini CLI as a worker",
    "worktree_folder": "Where workers' worktrees are made, if not in the usual place",
    "terminal_font_size": "The size of the terminal's text, in pixels",
    "editor": "The command of your code editor; empty to look for one",
}
CHOICES = {
    "tools": ("core", "standard", "all"),
    "theme": ("system", "light", "dark"),
    "default_agent": ("claude", "codex", "gemini", "shell", "custom"),
}
RANGES = {
    "port": (0, 65_535),
    "note_limit": (100, SCRATCHPAD),
    "text_size": (70, 200),
    "terminal_font_size": (8, 32),
}
_SWITCH_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def load_settings(store: Store) -> Settings:
    with store.read() as db:
        rows = db.rows("SELECT key, value FROM settings")
    return Settings(**{key: json.loads(value) for key, value in rows if key in DESCRIPTIONS})


def change_settings(store: Store, actor: Actor = PERSON, /, **values: object) -> Settings:
    """Values may be text, as typed on a command line."""
    wanted = {key: _parsed(key, value) for key, value in values.items()}
    with store.write() as db:
        changes = differences(load_settings(store), wanted, sets=())
        for key in changes:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(wanted[key])))
        if changes:
            record_event(Scope(store, UNREGISTERED, actor), db, "settings_changed", changes)
        return load_settings(store)


def require_setting(key: str) -> None:
    if key not in DESCRIPTIONS:
        message = f"There is no setting {key!r}. The settings are: {', '.join(DESCRIPTIONS)}."
        raise SoloError("not_found", message)


def parse_value(
    key: str, value: object, default: object, limits: tuple[int, int] | None
) -> bool | int | str:
    """A switch if its `default` is one, a number if it has `limits`, and otherwise text."""
    word = str(value).strip().lower()
    if isinstance(default, bool):
        if word not in _SWITCH_WORDS:
            raise SoloError("invalid", f"Set {key} to true or false.")
        return _SWITCH_WORDS[word]
    if limits:
        least, most = limits
        if not (word.isdecimal() and len(word) < 10 and least <= int(word) <= most):
            raise SoloError("invalid", f"Set {key} to a whole number from {least} to {most}.")
        return int(word)
    return str(value)


def _parsed(key: str, value: object) -> Any:
    require_setting(key)
    if key not in CHOICES:
        return parse_value(key, value, Settings._field_defaults[key], RANGES.get(key))
    word = str(value).strip().lower()
    if word not in CHOICES[key]:
        raise SoloError("invalid", f"Set {key} to one of: {', '.join(CHOICES[key])}.")
    return word
