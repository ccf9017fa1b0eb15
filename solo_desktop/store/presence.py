"""Which processes are alive. Each holds a lock file; process ids get reused and prove nothing."""

import os
import threading
import time
from contextlib import suppress

from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock, is_held

# A younger file may belong to a process that has made it but not yet locked it.
_SWEEP_AFTER_SECONDS = 3600


class Presence:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._prefix = f"{home.path / 'processes'}{os.sep}"
        self._mutex = threading.Lock()
        self._name = ""
        self._lock: FileLock | None = None

    def own(self) -> str:
        """This process's name. It counts as alive from the first call until `close`."""
        with self._mutex:
            self._name = self._name or os.urandom(8).hex()
        # Reads must go on where the disk refuses the lock file. Writes call `confirm`.
        with suppress(OSError):
            self.confirm()
        return self._name

    def confirm(self) -> None:
        """Take the lock behind a name that was given out: a lease that has none would be void."""
        with self._mutex:
            if self._name and self._lock is None:
                self._sweep()
                lock = FileLock(self._home.folder("processes") / self._name)
                lock.acquire()
                self._lock = lock

    def is_alive(self, process: str | None) -> bool:
        return process is not None and is_held(self._prefix + process)

    def close(self) -> None:
        with self._mutex:
            if self._lock is not None:
                self._lock.release()
                with suppress(OSError):
                    self._lock.path.unlink()
            self._name, self._lock = "", None

    def _sweep(self) -> None:
        for path in self._home.folder("processes").iterdir():
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _SWEEP_AFTER_SECONDS and not is_held(path):
                    path.unlink()
