"""The clients that we can connect, and where each keeps its user-level configuration."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from solo_desktop.agents.environment import find_program
from solo_desktop.errors import SoloError


@dataclass(frozen=True)
class HookFile:
    """Where a client reads hooks. `events` maps each event to its matcher, if it needs one."""

    path: Path
    events: Mapping[str, str]
    timeout: int
    advice: str = ""


@dataclass(frozen=True)
class Client:
    key: str
    title: str
    config: Path
    # A folder that the client makes, which shows that it is installed when `program` is not found.
    folder: Path
    program: str = ""
    servers_key: str = "mcpServers"
    fixed_fields: Mapping[str, object] = field(default_factory=dict)
    arguments: tuple[str, ...] = ()
    environment_key: str = "env"
    command_is_list: bool = False
    hooks: HookFile | None = None
    advice: str = ""

    def advice_for(self, *, hooks: bool) -> str:
        return self.advice or (self.hooks.advice if hooks and self.hooks else "")

    def is_installed(self) -> bool:
        return self.folder.is_dir() or bool(self.program and find_program(self.program))


def all_clients() -> list[Client]:
    return [_claude(), _codex(), _gemini(), _cursor(), _vscode(), _opencode(), _claude_desktop()]


def client_named(key: str) -> Client:
    clients = {client.key: client for client in all_clients()}
    if key not in clients:
        raise SoloError("invalid", f"There is no client {key!r}. Choose from {', '.join(clients)}.")
    return clients[key]


_PROMPT_EVENTS = {"SessionStart": "", "UserPromptSubmit": ""}
_HOOK_SECONDS = 5


def _claude() -> Client:
    folder = _folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude")
    return Client(
        "claude",
        "Claude Code",
        _folder("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json",
        folder,
        program="claude",
        fixed_fields={"type": "stdio"},
        hooks=HookFile(folder / "settings.json", _PROMPT_EVENTS, _HOOK_SECONDS),
    )


def _codex() -> Client:
    folder = _folder("CODEX_HOME", Path.home() / ".codex")
    return Client(
        "codex",
        "Codex",
        folder / "config.toml",
        folder,
        program="codex",
        servers_key="mcp_servers",
        hooks=HookFile(
            folder / "hooks.json",
            _PROMPT_EVENTS,
            _HOOK_SECONDS,
            "Codex runs a hook only once you trust it: type /hooks there.",
        ),
    )


def _gemini() -> Client:
    folder = _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini"
    # Gemini raises the automatic PreCompress before every request, whether it compresses or not.
    events = {"SessionStart": "", "BeforeAgent": "", "PreCompress": "manual"}
    return Client(
        "gemini",
        "Gemini CLI",
        folder / "settings.json",
        folder,
        program="gemini",
        hooks=HookFile(folder / "settings.json", events, _HOOK_SECONDS * 1000),
        advice="Gemini CLI starts servers only in folders that you trust.",
    )


def _cursor() -> Client:
    folder = Path.home() / ".cursor"
    return Client(
        "cursor",
        "Cursor",
        folder / "mcp.json",
        folder,
        program="cursor",
        fixed_fields={"type": "stdio"},
        arguments=("--project", "${workspaceFolder}"),
    )


def _vscode() -> Client:
    folder = _application_settings() / "Code" / "User"
    return Client(
        "vscode",
        "VS Code",
        folder / "mcp.json",
        folder,
        program="code",
        servers_key="servers",
        fixed_fields={"type": "stdio"},
        arguments=("--project", "${workspaceFolder}"),
        advice="VS Code starts the server only in a window that has a folder open.",
    )


def _opencode() -> Client:
    folder = _folder("XDG_CONFIG_HOME", Path.home() / ".config") / "opencode"
    commented = folder / "opencode.jsonc"
    return Client(
        "opencode",
        "OpenCode",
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
        "Claude Desktop",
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
    return Path(os.environ.get(variable) or default).expanduser()
