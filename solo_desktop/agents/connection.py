"""Connecting a client: what its files say now, and the changes that connect or disconnect it."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from solo_desktop.agents.clients import Client
from solo_desktop.agents.command import lasting_command
from solo_desktop.agents.config_file import Config, ConfigChange
from solo_desktop.agents.environment import find_program
from solo_desktop.agents.hooks.entries import (
    commands_for,
    hook_commands,
    option_in,
    put_hooks,
    remove_hooks,
)
from solo_desktop.agents.hooks.events import Hook
from solo_desktop.agents.server_entry import (
    SERVER_NAME,
    ServerEntry,
    allow_tools,
    allows_tools,
    has_broken_arguments,
    lacks_approval,
    put_entry,
    read_entry,
    remove_entry,
    stop_allowing_tools,
)
from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home

AGENTS_PARAGRAPH = """\
## Shared todos and notes

This project's todos and scratchpads are in Solo Desktop (the MCP server `solo`). Call
`session_context` when you start and after compaction. Take work with `todo_next`, and complete it
only once it is verified, with a comment on what changed. Write findings, decisions and dead ends to
a scratchpad or note as you go, and keep the note `state` current. Ask me things with `todo_ask`.
"""


@dataclass(frozen=True)
class Status:
    client: Client
    is_installed: bool
    entry: ServerEntry | None = None
    hook_programs: tuple[str, ...] = ()
    # Why its configuration could not be read.
    problem: str = ""
    # What connecting again would add to an entry that an earlier release wrote.
    additions: tuple[str, ...] = ()

    @property
    def has_hooks(self) -> bool:
        return bool(self.hook_programs)


class Connector:
    """Connects clients to one data folder (a `Home`)."""

    def __init__(self, home: Home) -> None:
        self._home = home
        # Some clients pass a server almost no environment, so it could pick another data folder.
        # Then the entry has to name ours.
        needs_naming = not home.is_default or "XDG_DATA_HOME" in os.environ
        self._moved_home = home.path if needs_naming else None

    def status(self, client: Client) -> Status:
        try:
            entry = read_entry(client, Config.read(client.config))
            commands = hook_commands(Config.read(client.hooks.path)) if client.hooks else []
            additions = tuple(_additions(client, entry, commands)) if entry else ()
        except SoloError as error:
            return Status(client, is_installed=True, problem=error.message)
        return Status(
            client, client.is_installed(), entry, tuple(c[0] for c in commands), "", additions
        )

    def leads_here(self, status: Status) -> bool:
        """Whether the client's entry starts a program that exists, on this home's data."""
        entry = status.entry
        if entry is None or not find_program(entry.words[0]):
            return False
        if entry.moved_home is None:
            return self._home.is_default
        return Home(entry.moved_home).after_moves().path == self._home.path

    def missing_hooks(self, client: Client) -> list[Hook]:
        """Those of our hooks that the client would not run on this home's data."""
        assert client.hooks
        try:
            config = Config.read(client.hooks.path)
        except SoloError:
            return list(client.hooks.wanted)
        return [
            hook
            for hook in client.hooks.wanted
            if not any(map(self._hook_leads_here, commands_for(config, hook)))
        ]

    def plan_connect(self, client: Client, *, hooks: bool) -> list[ConfigChange]:
        """Hooks that are there already stay, and are kept up to date."""
        return _changes(self._edits(client, hooks or self.status(client).has_hooks))

    def plan_disconnect(self, client: Client) -> list[ConfigChange]:
        def edit(config: Config) -> None:
            if config.path == client.config:
                remove_entry(client, config)
            if client.hooks and config.path == client.hooks.path:
                remove_hooks(config)
            if config.path == client.permissions:
                stop_allowing_tools(config)

        return _changes(dict.fromkeys(_files(client, client.hooks is not None), edit))

    def apply(self, changes: list[ConfigChange]) -> list[Path]:
        """Returns the backups that were made."""
        folder = self._home.folder("config-backups")
        return [backup for change in changes if (backup := change.apply(folder))]

    def snippets(self, client: Client, *, hooks: bool) -> dict[Path, str]:
        """What connecting would write into empty files, for adding by hand."""
        snippets = {}
        for path, edit in self._edits(client, hooks).items():
            edit(config := Config(path))
            snippets[path] = config.text
        return snippets

    def _hook_leads_here(self, words: list[str]) -> bool:
        named = option_in(words, "--home")
        is_ours = not named or Home(Path(named)).after_moves().path == self._home.path
        return is_ours and bool(find_program(words[0]))

    def _edits(self, client: Client, hooks: bool) -> dict[Path, Callable[[Config], None]]:
        if hooks and client.hooks is None:
            raise SoloError(
                "invalid",
                "Hooks are for Claude Code, Codex, Gemini CLI and Cursor. "
                f"Connect {client.title} without.",
            )
        command = lasting_command()

        def edit(config: Config) -> None:
            if config.path == client.config:
                put_entry(client, config, command, self._moved_home)
            if hooks and client.hooks and config.path == client.hooks.path:
                put_hooks(client, config, command, self._home.path)
            if config.path == client.permissions:
                allow_tools(config)

        return dict.fromkeys(_files(client, hooks), edit)


def http_snippet(url: str, token: str) -> str:
    entry = {"type": "http", "url": url, "headers": {"Authorization": f"Bearer {token}"}}
    return json.dumps({"mcpServers": {SERVER_NAME: entry}}, indent=2)


def _additions(client: Client, entry: ServerEntry, hooks: list[list[str]]) -> Iterator[str]:
    if has_broken_arguments(client, entry):
        yield "an entry that starts in every window"
    is_allowed = client.permissions is None or allows_tools(Config.read(client.permissions))
    if not is_allowed or lacks_approval(client, Config.read(client.config)):
        yield "using the tools without a prompt for each"
    if client.hooks and 0 < len(hooks) < len(client.hooks.wanted):
        yield "hooks that show its state and permission requests, and pass on your comments"


def _files(client: Client, hooks: bool) -> list[Path]:
    hook_file = client.hooks.path if hooks and client.hooks else None
    return [path for path in (client.config, hook_file, client.permissions) if path]


def _changes(edits: dict[Path, Callable[[Config], None]]) -> list[ConfigChange]:
    changes = (ConfigChange.plan(path, edit) for path, edit in edits.items())
    return [change for change in changes if change.after != change.before]
