"""Notice what a Linux system lacks. As root, install it. Otherwise print the command."""

from __future__ import annotations

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple


class Need(NamedTuple):
    file: str  # A shared library's name, or a program's.
    debian: str
    arch: str

    @property
    def is_library(self) -> bool:
        return ".so" in self.file


QT = (
    Need("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Need("libEGL.so.1", "libegl1", "libglvnd"),
    Need("libGL.so.1", "libgl1", "libglvnd"),
    Need("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Need("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Need("libdbus-1.so.3", "libdbus-1-3", "dbus"),
)
X11 = (
    Need("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    Need("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Need("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Need("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Need("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
)
WAYLAND = (
    Need("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Need("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)
GIT = Need("git", "git", "git")
OBJDUMP = Need("objdump", "binutils", "binutils")


def require(needs: Sequence[Need]) -> None:
    if sys.platform != "linux":
        return
    missing = [need for need in needs if not _is_present(need)]
    if missing:
        _install(", ".join(need.file for need in missing), install_commands(missing))


def require_venv(python: str) -> None:
    """Debian and Ubuntu ship Python without the part that puts pip in a virtual environment."""
    commands = _apt([f"{python}-venv"]) if shutil.which("apt-get") else []
    _install("Python's ensurepip module", commands)


def install_commands(needs: Sequence[Need]) -> list[list[str]]:
    if shutil.which("apt-get"):
        return _apt([need.debian for need in needs])
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({n.arch for n in needs})]]
    # RPM systems find a package by the library that it provides.
    provided = [f"{need.file}()(64bit)" if need.is_library else need.file for need in needs]
    return [[tool, "install", "-y", *provided] for tool in ("dnf", "zypper") if shutil.which(tool)]


def _apt(packages: list[str]) -> list[list[str]]:
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    return [["apt-get", "update", "-qq"], install]


def _is_present(need: Need) -> bool:
    if not need.is_library:
        return shutil.which(need.file) is not None
    try:
        ctypes.CDLL(need.file)
    except OSError:
        return False
    return True


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _install(what: str, commands: list[list[str]]) -> None:
    if not commands:
        sys.exit(f"This system lacks {what}. Install that, then run this again.")
    if not _is_root():
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        sys.exit(f"This system lacks {what}. Run this command, then try again:\n\n  {line}\n")
    print(f"Installing system packages for {what}.", file=sys.stderr, flush=True)
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # Only the last command's status counts: `apt-get update` fails if any one source is down.
    for command in commands:
        status = subprocess.call(
            command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=environment
        )
    if status:
        sys.exit(f"`{shlex.join(commands[-1])}` failed: see the messages above.")
