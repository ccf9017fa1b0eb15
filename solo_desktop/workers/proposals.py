"""Set-up and check commands to offer the person, from what a repository's own files say.

They are only ever shown. No file in a repository sets anything.
"""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

_LARGEST_FILE = 1_000_000
# By lock file: the package manager, and how it installs exactly what is locked.
_NODE_INSTALLS = {
    "pnpm-lock.yaml": ("pnpm", "pnpm install --frozen-lockfile"),
    "yarn.lock": ("yarn", "yarn install"),
    "bun.lock": ("bun", "bun install --frozen-lockfile"),
    "package-lock.json": ("npm", "npm ci"),
}
_PYTHON_INSTALLS = {
    "uv.lock": ("uv run ", "uv sync"),
    "poetry.lock": ("poetry run ", "poetry install"),
}
_TEST_COMMANDS = {"Cargo.toml": "cargo test", "go.mod": "go test ./..."}


class Proposal(NamedTuple):
    key: Literal["setup_command", "check_command"]
    value: str
    # The file that suggests it.
    source: str


def propose_settings(folder: Path) -> list[Proposal]:
    """For each setting, the likeliest value comes first."""
    readers = (_conductor, _makefile, _node, _python, _others)
    return [proposal for read in readers for proposal in read(folder)]


def _conductor(folder: Path) -> Iterator[Proposal]:
    setup = _table(_parsed(folder / "conductor.json", json.loads), "scripts").get("setup")
    if isinstance(setup, str) and setup.strip():
        line = setup.strip().replace("CONDUCTOR_ROOT_PATH", "SOLO_PROJECT_FOLDER")
        yield Proposal(
            "setup_command", line.replace("CONDUCTOR_PORT", "SOLO_PORT"), "conductor.json"
        )


def _makefile(folder: Path) -> Iterator[Proposal]:
    targets = re.findall(r"^([\w-]+) *:(?!=)", _text(folder / "Makefile"), re.MULTILINE)
    yield from (
        Proposal("setup_command", f"make {name}", "Makefile")
        for name in ("setup", "bootstrap", "deps")
        if name in targets
    )
    yield from (
        Proposal("check_command", f"make {name}", "Makefile")
        for name in ("check", "test")
        if name in targets
    )


def _node(folder: Path) -> Iterator[Proposal]:
    package = _parsed(folder / "package.json", json.loads)
    if not package:
        return
    locked = (commands for name, commands in _NODE_INSTALLS.items() if (folder / name).exists())
    manager, install = next(locked, ("npm", "npm install"))
    yield Proposal("setup_command", install, "package.json")
    scripts = _table(package, "scripts")
    # `npm init` writes a test script that only fails.
    names = [
        name
        for name in ("lint", "typecheck", "test")
        if name in scripts and "no test specified" not in str(scripts[name])
    ]
    if names:
        line = " && ".join(f"{manager} run {name}" for name in names)
        yield Proposal("check_command", line, "package.json")


def _python(folder: Path) -> Iterator[Proposal]:
    project = _parsed(folder / "pyproject.toml", tomllib.loads)
    if not project:
        return
    locked = (commands for name, commands in _PYTHON_INSTALLS.items() if (folder / name).exists())
    prefix, install = next(locked, ("", ""))
    if install:
        yield Proposal("setup_command", install, "pyproject.toml")
    if "pytest" in str(project):
        yield Proposal("check_command", f"{prefix}pytest", "pyproject.toml")


def _others(folder: Path) -> Iterator[Proposal]:
    for name, line in _TEST_COMMANDS.items():
        if (folder / name).exists():
            yield Proposal("check_command", line, name)


def _text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_LARGEST_FILE)
    except OSError:
        return ""


def _parsed(path: Path, parse: Callable[[str], object]) -> dict[str, Any]:
    try:
        content = parse(_text(path))
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def _table(content: dict[str, Any], name: str) -> dict[str, Any]:
    value = content.get(name)
    return value if isinstance(value, dict) else {}
