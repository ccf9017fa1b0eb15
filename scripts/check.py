#!/usr/bin/env python3
"""Set up what is missing, then run every check. Arguments go to pytest."""

from __future__ import annotations

import os
import subprocess
import sys
import time

import system_packages
from bootstrap import ROOT, Environment, say


def main(pytest_arguments: list[str]) -> int:
    system_packages.require([*system_packages.QT, system_packages.GIT])
    environment = Environment()
    environment.install("dev")
    checks = {
        "lint": ["ruff", "check", "--quiet"],
        "format": ["ruff", "format", "--check", "--quiet"],
        "types": ["mypy"],
        "imports": ["lint-imports"],
        "tests": ["pytest", "--quiet", "--numprocesses=auto", *pytest_arguments],
    }
    failed = [name for name, command in checks.items() if not passes(environment, name, command)]
    say(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return 1 if failed else 0


def passes(environment: Environment, name: str, command: list[str]) -> bool:
    say(f"== {name}: {' '.join(command)}")
    path = os.pathsep.join([str(environment.programs), os.environ.get("PATH", os.defpath)])
    # Hundreds of tests start the app, and without bytecode each of them would compile it first.
    variables = {**os.environ, "PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    started = time.monotonic()
    status = subprocess.call(
        [environment.program(command[0]), *command[1:]], cwd=ROOT, env=variables
    )
    say(f"== {name}: {'FAILED' if status else 'passed'} in {time.monotonic() - started:.0f} s")
    return status == 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
