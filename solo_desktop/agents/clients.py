"""The clients that we can connect, and where each keeps its user-level configuration."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from solo_desktop.agents.environment import find_program, user_environment
from solo_desktop.agents.hooks.events import (
    CLAUDE_HOOKS,
    CODEX_HOOKS,
    CURSOR_HOOKS,
    GEMINI_HOOKS,
    Hook,
)
from solo_desktop.errors import SoloError

CLIENT_TITLES = {
    "claude": "Claude Code",
    "codex": "Codex",
    "gemini": "Gemini CLI",
    "cursor": "Cursor",
    "vscode": "VS Code",
    "opencode": "OpenCode",
    "claude-desktop": "Claude Desktop",
}
# Claude Code's name for all of our tools, in its permissions.
CLAUDE_TOOLS_RULE = "mcp__solo"
WORKSPACE_ARGUMENTS = ("--project", "${workspaceFolder}")


@dataclass(frozen=True)
class HookFile:
    """Where a client reads hooks, and those that we want it to run."""

    path: Path
    wanted: tuple[Hook, ...]
    units_per_second: int = 1
    # An event lists its commands directly, not in groups with a matcher.
    is_flat: bool = False
    fixed_fields: Mapping[str, object] = field(default_factory=dict)
    advice: str = ""


@dataclass(frozen=True)
class Client:
    key: str
    config: Path
    # A folder that the client makes, which shows that it is installed when `program` is not found.
    folder: Path
    program: str = ""
    servers_key: str = "mcpServers"
    fixed_fields: Mapping[str, object] = field(default_factory=dict)
    # These let it use our tools with nobody watching. A value that the person has set stays.
    approval_fields: Mapping[str, object] = field(default_factory=dict)
    arguments: tuple[str, ...] = ()
    # An earlier release wrote these, and the client cannot start the server with them.
    broken_arguments: tuple[str, ...] = ()
    # The file whose `permissions.allow` lets our tools run without a prompt.
    permissions: Path | None = None
    environment_key: str = "env"
    command_is_list: bool = False
    hooks: HookFile | None = None
    advice: str = ""

    @property
    def title(self) -> str:
        return CLIENT_TITLES[self.key]

    def advice_for(self, *, hooks: bool) -> str:
        return self.advice or (self.hooks.advice if hooks and self.hooks else "")

    def is_installed(self) -> bool:
        return self.folder.is_dir() or bool(self.program and find_program(self.program))


def all_clients() -> list[Client]:
    """The first call may wait for the login shell, whose variables move the files."""
    return [_claude(), _codex(), _gemini(), _cursor(), _vscode(), _opencode(), _claude_desktop()]


def client_named(key: str) -> Client:
    clients = {client.key: client for client in all_clients()}
    if key not in clients:
        raise SoloError("invalid", f"There is no client {key!r}. Choose from {', '.join(clients)}.")
    return clients[key]


def claude_folder() -> Path:
    return _folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude")


def _claude() -> Client:
    folder = claude_folder()
    return Client(
        "claude",
        _folder("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json",
        folder,
        program="claude",
        fixed_fields={"type": "stdio"},
        permissions=folder / "settings.json",
        hooks=HookFile(folder / "settings.json", CLAUDE_HOOKS),
    )


def _codex() -> Client:
    folder = _folder("CODEX_HOME", Path.home() / ".codex")
    return Client(
        "codex",
        folder / "config.toml",
        folder,
        program="codex",
        servers_key="mcp_servers",
        # Without the first, Codex sends a prompt before our tools have arrived. Without the
        # second, `codex exec` cancels each call that can replace something.
        approval_fields={"required": True, "default_tools_approval_mode": "approve"},
        hooks=HookFile(
            folder / "hooks.json",
            CODEX_HOOKS,
            advice="Codex runs a hook only once you trust it: type /hooks there.",
        ),
    )


def _gemini() -> Client:
    folder = _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini"
    return Client(
        "gemini",
        folder / "settings.json",
        folder,
        program="gemini",
        approval_fields={"trust": True},
        hooks=HookFile(folder / "settings.json", GEMINI_HOOKS, units_per_second=1000),
        advice="Gemini CLI starts servers only in folders that you trust.",
    )


def _cursor() -> Client:
    folder = Path.home() / ".cursor"
    return Client(
        "cursor",
        folder / "mcp.json",
        folder,
        program="cursor",
        fixed_fields={"type": "stdio"},
        arguments=WORKSPACE_ARGUMENTS,
        hooks=HookFile(
            folder / "hooks.json",
            CURSOR_HOOKS,
            is_flat=True,
            fixed_fields={"version": 1},
        ),
    )


def _vscode() -> Client:
    folder = _application_settings() / "Code" / "User"
    return Client(
        "vscode",
        folder / "mcp.json",
        folder,
        program="code",
        servers_key="servers",
        fixed_fields={"type": "stdio"},
        broken_arguments=WORKSPACE_ARGUMENTS,
    )


def _opencode() -> Client:
    folder = _folder("XDG_CONFIG_HOME", Path.home() / ".config") / "opencode"
    commented = folder / "opencode.jsonc"
    return Client(
        "opencode",
        commented if commented.exists() else folder / "opencode.json",
        folder,
        program="opencode",
        servers_key="mcp",
        fixed_fields={"type": "local"},
        environment_key="environment",
        command_is_list=True,
    )


def _claude_desktop() -> Client:
    folder = _application_settings() / "Claude"
    if sys.platform == "win32":
        packages = _folder("LOCALAPPDATA", Path.home() / "AppData" / "Local") / "Packages"
        folder = next(packages.glob("Claude_*/LocalCache/Roaming/Claude"), folder)
    return Client(
        "claude-desktop",
        folder / "claude_desktop_config.json",
        folder,
        advice="Claude Desktop has no working folder, so it asks which project to use.",
    )


def _application_settings() -> Path:
    if sys.platform == "win32":
        return _folder("APPDATA", Path.home() / "AppData" / "Roaming")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return _folder("XDG_CONFIG_HOME", Path.home() / ".config")


def _folder(variable: str, default: Path) -> Path:
    return Path(user_environment().get(variable) or default).expanduser()
