"""Set up a virtual environment from the pinned requirements, with nothing but Python.

This runs before anything is installed, and on a Python too old for the app, to say so. It writes
to stderr only and reads no input: `run.py mcp` may already be speaking the protocol.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


class Environment:
    def __init__(self, folder: Path = ROOT / ".venv") -> None:
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.program("python")

    def program(self, name: str) -> Path:
        return self.programs / (f"{name}.exe" if os.name == "nt" else name)

    def install(self, requirements: str) -> None:
        """Install requirements/NAME.txt and the checkout, unless neither has changed."""
        if not self._is_usable():
            self._create()
        pins = ROOT / "requirements" / f"{requirements}.txt"
        stamp = self.folder / f"{requirements}.installed"
        digest = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes())
        if _holds(stamp, digest.hexdigest()):
            return
        say(f"Installing {pins.relative_to(ROOT)} into {self.folder}. This is done once.")
        self._pip("--require-hashes", "--requirement", str(pins))
        self._pip("--no-build-isolation", "--editable", str(ROOT))
        stamp.write_text(digest.hexdigest(), encoding="utf-8")

    def _is_usable(self) -> bool:
        # Installed programs hold absolute paths, so a moved checkout needs a new environment.
        return self.python.exists() and _holds(self.folder / "location", str(self.folder))

    def _create(self) -> None:
        python = _suitable_python()
        if not _succeeds(python, "-c", "import ensurepip"):
            system_packages.require_venv(Path(python).resolve().name)
        _run("create a virtual environment", python, "-m", "venv", "--clear", str(self.folder))
        (self.folder / "location").write_text(str(self.folder), encoding="utf-8")

    def _pip(self, *arguments: str) -> None:
        options = ("--quiet", "--no-deps", "--no-input", "--disable-pip-version-check")
        pip = (str(self.python), "-m", "pip", "install", *options)
        _run("install the dependencies", *pip, *arguments)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _suitable_python() -> str:
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    # macOS and long-term Linux releases keep an old `python3` beside newer ones.
    for minor in range(OLDEST_PYTHON[1], OLDEST_PYTHON[1] + 10):
        found = shutil.which(f"python3.{minor}")
        if found and _succeeds(found, "--version"):
            return found
    sys.exit(
        f"Solo Desktop needs Python 3.{OLDEST_PYTHON[1]} or later, and this is "
        f"{sys.version.split()[0]}. Install a newer one and run this again."
    )


def _holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_text(encoding="utf-8") == text


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def _run(purpose: str, *command: str) -> None:
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Could not {purpose}: see the messages above. Running this again is safe.")
