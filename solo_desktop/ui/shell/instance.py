"""One window for each data folder. A later launch leaves its link where the first finds it."""

import sys
import time
from contextlib import suppress

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from solo_desktop.errors import SoloError
from solo_desktop.store.faults import explained
from solo_desktop.store.files import replacing
from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock

PATIENCE_SECONDS = 15.0
_FOLDER, _SUFFIX = "launches", ".link"
_ANY_PROCESS = -1


def become_first(home: Home, link: str, patience: float = PATIENCE_SECONDS) -> FileLock | None:
    """Return the window's lock, or None once the open window has taken over the link."""
    with explained(home):
        request = home.folder(_FOLDER) / f"{time.time_ns()}{_SUFFIX}"
        lock = FileLock(home.path / "window.lock")
        if lock.acquire():
            return lock
        _let_another_window_come_forward()
        with replacing(request) as partial:
            partial.write_text(link, encoding="utf-8", errors="replace")
        deadline = time.monotonic() + patience
        try:
            while request.exists():
                # The other window may be quitting.
                if lock.acquire(0.05):
                    return lock
                if time.monotonic() > deadline:
                    message = "Solo Desktop is already running but does not answer. Quit it first."
                    raise SoloError("in_use", message)
        finally:
            request.unlink(missing_ok=True)
    return None


def _let_another_window_come_forward() -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)


class LaterLaunches(QObject):
    arrived = Signal(str)
    """The launch's link, or an empty string."""

    def __init__(self, home: Home, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = home.folder(_FOLDER)
        watcher = QFileSystemWatcher(self)
        watcher.directoryChanged.connect(self.collect)
        if not watcher.addPath(str(self._folder)):
            # Editors and build tools can use up the system's file watches.
            timer = QTimer(self, interval=500)
            timer.timeout.connect(self.collect)
            timer.start()

    def collect(self) -> None:
        for request in sorted(self._folder.glob(f"[0-9]*{_SUFFIX}")):
            with suppress(OSError):
                link = request.read_text(encoding="utf-8", errors="replace")
                request.unlink()
                self.arrived.emit(link)
