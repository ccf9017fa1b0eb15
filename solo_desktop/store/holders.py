"""Which process holds a lock, for an error that says what to do about it.

The system is asked who has the file open. That costs a write nothing, and it also finds a process
of an earlier version, or another program.
"""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from psutil import Process

_OUR_PROGRAM = re.compile(r"solo[-_ ]desktop(\.exe)?$", re.IGNORECASE)


class Holder(NamedTuple):
    pid: int
    # Such as "solo-desktop mcp, started by claude". Arguments are left out, as they hold text.
    program: str
    is_ours: bool
    is_stopped: bool

    def describe(self) -> str:
        state = "stopped" if self.is_stopped else "running"
        return f"process {self.pid} ({self.program}), which is {state}"


def holders_of(path: Path) -> list[Holder]:
    """Stopped ones come alone. Others that have the file open are then only waiting for it."""
    # Importing psutil would slow every hook.
    import psutil

    path, holders = path.resolve(), []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError, RuntimeError):
            command = _our_command(process)
            # On Windows, listing the open files of every process takes many seconds.
            is_worth_asking = command or sys.platform != "win32"
            # Asked twice, since a waiting process has the file open for an instant at each try.
            if is_worth_asking and _has_open(process, path) and _has_open(process, path):
                is_stopped = process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
                holders.append(Holder(process.pid, _program(process), bool(command), is_stopped))
    return [holder for holder in holders if holder.is_stopped] or holders


def describe_holders(holders: Sequence[Holder]) -> str:
    if not holders:
        return "Try again; if this goes on, end that process."
    advice = (
        "Resume it or end it, then try again."
        if all(holder.is_stopped for holder in holders)
        else "Try again; if this goes on, end it."
    )
    return f"It is {', or '.join(holder.describe() for holder in holders)}. {advice}"


def _has_open(process: "Process", path: Path) -> bool:
    return any(Path(file.path) == path for file in process.open_files())


def _program(process: "Process") -> str:
    # A launcher of ours may stand between the process and the client that started it.
    starter = next((each for each in process.parents() if not _our_command(each)), None)
    name = _our_command(process) or process.name()
    return f"{name}, started by {starter.name()}" if starter else name


def _our_command(process: "Process") -> str | None:
    import psutil

    with suppress(psutil.Error):
        words = process.cmdline()
        # Our name comes first, or after Python and its options.
        for position, word in enumerate(words[:4]):
            if _OUR_PROGRAM.search(word):
                command = next(iter(words[position + 1 :]), "")
                is_window = command == "open" or not re.fullmatch(r"[a-z-]+", command)
                return "the Solo Desktop window" if is_window else f"solo-desktop {command}"
    return None
