"""The person's own environment, for the programs that we look for and start.

A bundle's entry script has already taken its library paths out of `os.environ`.
"""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

# For `creationflags`: without it, a console program started from the window flashes a console.
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_SHELL_SECONDS = 5
_MARK = "__solo_path__"


def user_environment() -> dict[str, str]:
    """The first call may wait for the login shell, so make it off the window's thread."""
    environment = dict(os.environ)
    folders = environment.get("PATH", os.defpath).split(os.pathsep)
    if _started_from_a_desktop():
        folders = login_path(user_shell()) + folders
    folders.append(str(Path.home() / ".local" / "bin"))
    environment["PATH"] = os.pathsep.join(dict.fromkeys(filter(None, folders)))
    return environment


def find_program(name: str) -> str | None:
    found = shutil.which(str(Path(name).expanduser()), path=user_environment()["PATH"])
    return str(Path(found).absolute()) if found else None


def user_shell() -> str:
    if sys.platform == "win32":
        powershell = shutil.which("pwsh") or shutil.which("powershell")
        return powershell or os.environ.get("COMSPEC", "cmd.exe")
    return os.environ.get("SHELL") or "/bin/sh"


def _started_from_a_desktop() -> bool:
    """The Dock and desktop menus run no shell profile, where nvm and Homebrew set the PATH."""
    if sys.platform == "win32" or "TERM" in os.environ:
        return False
    return sys.platform == "darwin" or "XDG_CURRENT_DESKTOP" in os.environ


@cache
def login_path(shell: str) -> list[str]:
    """The folders on a login shell's PATH; none if the shell fails or hangs."""
    # printenv works in every shell. The marks separate its output from whatever a profile prints.
    script = f"echo {_MARK}; printenv PATH; echo {_MARK}"
    try:
        output = subprocess.run(
            [shell, "-i", "-l", "-c", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SHELL_SECONDS,
            start_new_session=True,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    match = re.search(f"{_MARK}\n(.*)\n{_MARK}", os.fsdecode(output))
    return match[1].split(os.pathsep) if match else []
