#!/usr/bin/env python3
"""Set up what is missing, then run Solo Desktop with the given arguments."""

from __future__ import annotations

import os
import signal
import subprocess
import sys

from bootstrap import Environment
from system_packages import QT, WAYLAND, X11, Need, require


def main(arguments: list[str]) -> int:
    if opens_window(arguments):
        require(window_libraries())
    environment = Environment()
    environment.install("app")
    command = [str(environment.program("solo-desktop")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec, so we wait. The child gets Ctrl+C too, and decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def opens_window(arguments: list[str]) -> bool:
    first = arguments[0] if arguments else "open"
    return first in ("open", "demo") or first.startswith("solo-desktop:")


def window_libraries() -> list[Need]:
    """None without a display: the app then serves MCP, and never loads Qt."""
    by_variable = {
        "DISPLAY": (*QT, *X11),
        "WAYLAND_DISPLAY": (*QT, *WAYLAND),
        "QT_QPA_PLATFORM": QT,
    }
    needs = (need for name, group in by_variable.items() if os.environ.get(name) for need in group)
    return list(dict.fromkeys(needs))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
