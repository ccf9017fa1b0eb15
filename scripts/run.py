#!/usr/bin/env python3
"""Set up what is missing, then run Solo Desktop with the given arguments."""

from __future__ import annotations

import os
import signal
import subprocess
import sys

import system_packages
from bootstrap import Environment, say


def main(arguments: list[str]) -> int:
    if not arguments and not has_display():
        say("There is no display, so Solo Desktop serves MCP without a window. Ctrl+C stops it.")
        arguments = ["serve"]
    if opens_window(arguments):
        system_packages.require(window_libraries())
    environment = Environment()
    environment.install("app")
    command = [str(environment.program("solo-desktop")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. The child gets Ctrl+C too, and decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)


def opens_window(arguments: list[str]) -> bool:
    first = arguments[0] if arguments else "open"
    return first in ("open", "demo") or first.startswith("solo-desktop:")


def window_libraries() -> list[system_packages.Need]:
    needs = list(system_packages.QT)
    if os.environ.get("WAYLAND_DISPLAY"):
        needs += system_packages.WAYLAND
    if os.environ.get("DISPLAY"):
        needs += system_packages.X11
    return needs


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
