"""Finding the stdio server of the client that a hook or a shell command was started by.

Most clients give their hooks and shells no id that their server also has, and Claude Code changes
the id on /clear. But all of them descend from the client's process, so each server leaves a small
file that is named after that process.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solo_desktop.store.database import Store
from solo_desktop.store.files import write_atomically

_FOLDER = "servers"


class RunningServer(NamedTuple):
    # Its name in `Presence`.
    process: str
    session_key: str


def announce_server(store: Store, client_pid: int, session_key: str) -> None:
    """It counts until this process ends. The files of servers that have ended are removed."""
    with suppress(OSError):
        folder, running = store.home.folder(_FOLDER), _running_servers(store)
        text = "\n".join(RunningServer(store.presence.own(), session_key))
        write_atomically(folder / str(client_pid), text.encode())
        for path in folder.glob("[0-9]*"):
            if int(path.name) not in (*running, client_pid):
                path.unlink()


def own_server(store: Store) -> RunningServer | None:
    """The server of the nearest process above this one that has started one."""
    servers = _running_servers(store)
    if not servers:
        return None
    return next((servers[pid] for pid in _ancestor_ids() if pid in servers), None)


def client_process_id() -> int:
    """For a server: the client above it. A launcher between them has our arguments too."""
    import psutil

    arguments = " ".join(sys.argv[1:])
    with suppress(psutil.Error):
        for process in psutil.Process().parents():
            if not " ".join(process.cmdline()).endswith(arguments):
                return process.pid
    return os.getppid()


def _running_servers(store: Store) -> dict[int, RunningServer]:
    servers = {}
    for path in (store.home.path / _FOLDER).glob("[0-9]*"):
        with suppress(OSError, ValueError):
            process, key = path.read_text(encoding="utf-8").split("\n", 1)
            if store.presence.is_alive(process):
                servers[int(path.name)] = RunningServer(process, key)
    return servers


def _ancestor_ids() -> Iterator[int]:
    """Nearest first. The usual answers come before psutil, which is slow to import."""
    yield os.getppid()
    import psutil

    with suppress(psutil.Error):
        yield from (process.pid for process in psutil.Process().parents())
