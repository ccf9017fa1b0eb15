"""The command line by which other programs start Solo Desktop."""

import shlex
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from solo_desktop.errors import SoloError

Shell = Literal["posix", "powershell", "windows"]
_CALL = "cmd /d /c call "


def own_command() -> list[str]:
    """It is absolute, as clients have their own PATH, and has no version, to survive upgrades."""
    name = "solo-desktop.exe" if sys.platform == "win32" else "solo-desktop"
    executable = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(executable.with_name(name))]
    script = Path(sysconfig.get_path("scripts")) / name
    if script.is_file():
        return [str(script)]
    # pythonw has no standard streams; -P keeps the agent's repository off the import path.
    python = executable.with_name(executable.name.replace("pythonw", "python"))
    return [str(python), "-P", "-m", "solo_desktop"]


def lasting_command() -> list[str]:
    """`own_command`, for a configuration file. A temporary path on macOS is refused."""
    command = own_command()
    if "/AppTranslocation/" in command[0] or command[0].startswith("/Volumes/Solo Desktop"):
        raise SoloError(
            "invalid",
            "Solo Desktop is running from its disk image or a temporary copy. "
            "Move it to Applications, open it from there, and connect again.",
        )
    return command


def shell_line(words: Sequence[str], shell: Shell) -> str:
    """Words quoted for a shell. `windows` is a line that cmd and PowerShell both read."""
    if shell == "posix":
        return shlex.join(words)
    if shell == "powershell":
        return "& " + " ".join("'" + word.replace("'", "''") + "'" for word in words)
    quoted = (f'"{word}"' if "\\" in word or " " in word else word for word in words)
    return _CALL + " ".join(quoted)


def split_line(line: str) -> list[str]:
    """The words of a line that `shell_line` wrote."""
    if line.startswith("& "):
        line = line.removeprefix("& ").replace("''", "'\"'\"'")
    try:
        return shlex.split(line.removeprefix(_CALL))
    except ValueError:
        return [line]
