"""The person's own environment, for the programs that we look for and start.

A bundle's entry script has already taken its library paths out of `os.environ`.
"""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

# For `creationflags`: without it, a console program started from the window flashes a console.
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_SHELL_SECONDS = 5
_MARK = "__solo_environment__"
# They describe that one shell, not the person's set-up.
_SHELL_STATE = ("_", "PWD", "OLDPWD", "SHLVL", "TERM")


def user_environment() -> dict[str, str]:
    """The first call may wait for the login shell, so make it off the window's thread."""
    environment = dict(os.environ)
    folders = environment.get("PATH", os.defpath).split(os.pathsep)
    if _started_from_a_desktop():
        login = login_environment(user_shell())
        environment |= login
        folders = login.get("PATH", "").split(os.pathsep) + folders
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
    """The Dock and desktop menus run no shell profile, where people set PATH, proxies and keys."""
    if sys.platform == "win32" or "TERM" in os.environ:
        return False
    return sys.platform == "darwin" or "XDG_CURRENT_DESKTOP" in os.environ


@cache
def login_environment(shell: str) -> dict[str, str]:
    """The variables of a login shell; none if the shell fails or hangs."""
    # env works in every shell. The marks separate its output from whatever a profile prints.
    script = f"echo {_MARK}; /usr/bin/env -0; echo {_MARK}"
    try:
        output = subprocess.run(
            [shell, "-i", "-l", "-c", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SHELL_SECONDS,
            start_new_session=True,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return {}
    listed = os.fsdecode(output).partition(f"{_MARK}\n")[2].rpartition(f"\0{_MARK}")[0]
    variables = (each.partition("=") for each in listed.split("\0"))
    return {name: value for name, _, value in variables if name and name not in _SHELL_STATE}
