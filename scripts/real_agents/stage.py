"""What a check works on: one client in a throwaway home, a repository, and the person's view."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import tomlkit

from real_agents.model import ScriptedModel, Step
from real_agents.terminal import ENTER, AgentTerminal
from real_clients import PATIENCE_SECONDS, CheckFailed
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.doing import Activity
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.sessions.permissions import PermissionRequest, list_permission_requests
from solo_desktop.core.sessions.states import SessionState, state_of
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store.database import Store

_DUMMY_KEY = "not-a-key-0000000000000000000000"
_WAIT_SECONDS = 45
# What each client's own permission prompt says.
PROMPTS = {"claude": "Do you want to", "codex": "Would you like to", "gemini": "Allow execution"}
_Found = TypeVar("_Found")


class Stage:
    """It takes over this process's environment, so each check runs in a process of its own."""

    def __init__(self, client: str, root: Path, *, is_trusted: bool = True) -> None:
        self.client, self.root, self.model = client, root, ScriptedModel()
        self.home, self.repository = root / "home", root / "shop"
        self.terminals: list[AgentTerminal] = []
        self._configure_clients(is_trusted)
        (self.repository / "cart.txt").write_text("empty\n", encoding="utf-8")
        self.run("sh", "-c", "git init -qb main && git add . && git commit -qm Start")
        self.store = Store()
        self.person = Scope(self.store, add_project(self.store, self.repository).id)
        self.todo_id = create_todo(self.person, NewTodo("Fill the cart")).id

    def run(
        self, *words: str, at: Path | None = None, environment: Mapping[str, str] | None = None
    ) -> str:
        """Both streams. What came of it is for the check to say."""
        return subprocess.run(
            words,
            cwd=at or self.repository,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        ).stdout

    def connect(self) -> None:
        self.run(sys.executable, "-m", "solo_desktop", "connect", self.client, "--hooks", "--yes")

    def open_terminal(
        self,
        words: Sequence[str],
        at: Path | None = None,
        environment: Mapping[str, str] = os.environ,
    ) -> AgentTerminal:
        self.terminals.append(AgentTerminal(words, at or self.repository, environment))
        return self.terminals[-1]

    def trust_hooks(self) -> None:
        """Codex asks once, at its start."""
        if self.client == "codex":
            self.until_shown("Hooks need review")
            self.terminals[-1].type("2", ENTER)

    def script(self, *steps: Step) -> None:
        self.model.steps.clear()
        self.model.steps.extend(steps)

    def solo(self, tool: str, **arguments: object) -> Step:
        if self.client == "codex":
            return Step(tool=tool, arguments=arguments, namespace="mcp__solo")
        prefix = "mcp__solo__" if self.client == "claude" else "mcp_solo_"
        return Step(tool=prefix + tool, arguments=arguments)

    def shell(self, line: str, *, escalates: bool = False) -> Step:
        """`escalates` has Codex ask to leave its sandbox. The others ask about any new command."""
        if self.client != "codex":
            tool = "Bash" if self.client == "claude" else "run_shell_command"
            return Step(tool=tool, arguments={"command": line})
        asking = {"sandbox_permissions": "require_escalated", "justification": "It is needed."}
        arguments = {"cmd": line, "yield_time_ms": 30_000, **(asking if escalates else {})}
        return Step(tool="exec_command", arguments=arguments)

    def write(self, path: Path, text: str) -> Step:
        if self.client == "codex":
            patch = f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"
            return self.shell(f"apply_patch <<'END'\n{patch}\nEND")
        tool = "Write" if self.client == "claude" else "write_file"
        return Step(tool=tool, arguments={"file_path": str(path), "content": f"{text}\n"})

    @property
    def state(self) -> SessionState:
        """Of the one session that there should be."""
        sessions = list_sessions(self.person)
        expect(len(sessions) <= 1, f"one session, not {[each.name for each in sessions]}")
        return state_of(self.person, sessions[0].id) if sessions else SessionState(0)

    def until(self, what: str, find: Callable[[], _Found | None]) -> _Found:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not (found := find()):
            if time.monotonic() > deadline:
                screen = self.terminals[-1].text if self.terminals else ""
                raise CheckFailed(f"expected {what}\n{self.state}\n{screen}")
            time.sleep(0.05)
        return found

    def until_state(self, activity: Activity, words: str = "") -> float:
        """Returns how long that took, in seconds."""
        began = time.monotonic()
        self.until(
            f"{activity} {words}",
            lambda: (state := self.state).activity == activity and words in state.last_words,
        )
        return time.monotonic() - began

    def until_shown(self, text: str) -> None:
        self.until(f"“{text}” on the screen", lambda: text in self.terminals[-1].text)

    def until_request(self) -> PermissionRequest:
        return self.until("a request", lambda: list_permission_requests(self.store))[0]

    def _configure_clients(self, is_trusted: bool) -> None:
        for folder in (self.repository, self.root / "tmp"):
            folder.mkdir(exist_ok=True)
        os.environ |= {
            "TERM": "xterm-256color",
            # Codex does without its sandbox's helper if its home is inside the temporary folder.
            "TMPDIR": str(self.root / "tmp"),
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": _DUMMY_KEY,
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_API_KEY": _DUMMY_KEY,
        }
        trusted = [str(self.repository)] if is_trusted else []
        claude = {
            "hasCompletedOnboarding": True,
            # Otherwise it may open a dialog between two turns, to offer its auto mode.
            "hasSeenAutoDefaultNudge": True,
            "customApiKeyResponses": {"approved": [_DUMMY_KEY[-20:]]},
            "projects": {path: {"hasTrustDialogAccepted": True} for path in trusted},
        }
        provider = {"name": "script", "base_url": f"{self.model.url}/v1", "wire_api": "responses"}
        codex = {
            "model": "gpt-6-sol",
            "model_provider": "script",
            "check_for_update_on_startup": False,
            "model_providers": {"script": provider},
            "analytics": {"enabled": False},
            "features": {"plugins": False, "apps": False},
            "sandbox_workspace_write": {"exclude_slash_tmp": True},
            "projects": {path: {"trust_level": "trusted"} for path in trusted},
        }
        gemini = {
            "model": {"name": "gemini-2.5-pro"},
            "general": {"enableAutoUpdate": False},
            "privacy": {"usageStatisticsEnabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        files = {
            ".gitconfig": "[user]\nname = Check\nemail = check@example.invalid\n",
            ".claude.json": json.dumps(claude),
            # Its default mode would ask the model whether to allow each command.
            ".claude/settings.json": json.dumps({"permissions": {"defaultMode": "default"}}),
            ".codex/config.toml": tomlkit.dumps(codex),
            ".gemini/settings.json": json.dumps(gemini),
            ".gemini/trustedFolders.json": json.dumps({str(self.root): "TRUST_FOLDER"}),
        }
        for name, text in files.items():
            (self.home / name).parent.mkdir(exist_ok=True)
            (self.home / name).write_text(text, encoding="utf-8")


def expect(condition: object, what: str) -> None:
    if not condition:
        raise CheckFailed(f"expected {what}")
