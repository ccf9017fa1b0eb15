"""Starting programs so that they, and all that they start, can be ended later.

A process id proves nothing after a restart, and a server that detaches leaves its parent's tree.
So each tree has a name, which its processes inherit in an environment variable. Any process of
the app can find them by it, even after the one that started them was killed.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from solo_desktop.agents.environment import NO_WINDOW

TREE_VARIABLE = "SOLO_PROCESS_TREE"
_GRACE_SECONDS = 3
_POLL_SECONDS = 0.02
_ROUNDS = 5


def start_process(
    command: Sequence[str] | str,
    folder: Path,
    environment: Mapping[str, str],
    *,
    output: IO[bytes],
    errors: IO[bytes] | None = None,
    source: IO[bytes] | None = None,
) -> subprocess.Popen[bytes]:
    """Start it with no terminal to prompt on. A `command` that is text is a line for the shell.

    Its streams are files, not pipes: a server that it left running would hold a pipe open.
    """
    return subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=source or subprocess.DEVNULL,
        stdout=output,
        stderr=errors or output,
        start_new_session=True,
        creationflags=NO_WINDOW,
    )


def end_tree(*names: str, leader: int | None = None) -> None:
    """Ask the processes of these trees to end, then kill those that stay.

    `leader` is a process that the caller started, and that runs or has only just ended. It leads
    to the children that cleared their environment.
    """
    # A process may start another while it is being ended, so look again.
    for _ in range(_ROUNDS):
        processes = find_tree(*names, leader=leader)
        if not processes:
            return
        _signal(processes, psutil.Process.terminate)
        if not wait_for(processes, _GRACE_SECONDS):
            _signal(processes, psutil.Process.kill)
            wait_for(processes, _GRACE_SECONDS)


def find_tree(*names: str, leader: int | None = None) -> list[psutil.Process]:
    """Never this process or those above it, even if a worker started the app."""
    own = psutil.Process()
    spared = {own, *own.parents()}
    living = [each for each in psutil.process_iter() if each not in spared and _is_alive(each)]
    found = {each for each in living if each.pid == leader or _tree_of(each) in names}
    sessions = {leader, *(_session(each) for each in found)} - {None, _session(own)}
    found |= {each for each in living if _session(each) in sessions}
    for process in list(found):
        with suppress(psutil.Error):
            found.update(process.children(recursive=True))
    return [each for each in living if each in found]


def wait_for(processes: Sequence[psutil.Process], seconds: float) -> bool:
    """Whether all have ended. Unlike psutil's own wait, it leaves exit codes to their parents."""
    deadline = time.monotonic() + seconds
    while any(_is_alive(each) for each in processes):
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def _signal(processes: Sequence[psutil.Process], send: Callable[[psutil.Process], None]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            send(process)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _tree_of(process: psutil.Process) -> str | None:
    try:
        return process.environ().get(TREE_VARIABLE)
    except (psutil.Error, OSError):
        return None


def _session(process: psutil.Process) -> int | None:
    if sys.platform != "win32":
        with suppress(OSError):
            return os.getsid(process.pid)
    return None
