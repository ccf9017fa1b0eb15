"""A bundle that is being tried, with a throwaway home and a git repository to work in."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from layout import COMMAND, WINDOWED

PATIENCE = 90


class BuiltApp:
    def __init__(self, folder: Path, scratch: Path) -> None:
        suffix = ".exe" if os.name == "nt" else ""
        self.command = folder / f"{COMMAND}{suffix}"
        self.windowed = folder / f"{WINDOWED}{suffix}"
        self.user = scratch / "user"
        self.project = scratch / "my project"
        self.user.mkdir()
        self.project.mkdir()
        foreign = ("PYTHON", "XDG_", "CLAUDE_", "CODEX_", "SOLO_", "QT_", "GIT_")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(foreign)},
            **dict.fromkeys(("HOME", "USERPROFILE"), str(self.user)),
            "SOLO_DESKTOP_HOME": str(scratch / "home"),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("config", "user.name", "Smoke Test")
        self.git("config", "user.email", "smoke@example.invalid")
        self.git("commit", "--quiet", "--allow-empty", "--message=Start")

    def run(self, *arguments: str, given: str = "") -> str:
        return self._output(str(self.command), arguments, given)

    def git(self, *arguments: str) -> str:
        return self._output("git", arguments)

    def open(self, *arguments: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([self.windowed, *arguments], env=self.environment, cwd=self.user)

    def _output(self, program: str, arguments: Sequence[str], given: str = "") -> str:
        result = subprocess.run(
            [program, *arguments],
            input=given,
            capture_output=True,
            encoding="utf-8",
            env=self.environment,
            cwd=self.project,
            timeout=PATIENCE,
        )
        if result.returncode:
            sys.exit(f"FAILED: {' '.join(arguments)}\n{result.stdout}{result.stderr}")
        return result.stdout
