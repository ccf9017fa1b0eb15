"""What the window remembers of itself, such as its size and the last view."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings


class WindowState:
    """It is saved on another thread, because Qt syncs the file, which a busy disk makes slow.

    A value read from the file is text, whatever it was saved as, unless it is a QByteArray.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        file = self._open()
        self._values: dict[str, object] = {key: file.value(key) for key in file.allKeys()}
        self._saver: ThreadPoolExecutor | None = ThreadPoolExecutor(1, "window state")

    def value(self, key: str, default: object = None) -> object:
        return self._values.get(key, default)

    def set_value(self, key: str, value: object) -> None:
        is_new = value != self._values.get(key)
        self._values[key] = value
        if is_new and self._saver is not None:
            self._saver.submit(self._save, key)

    def close(self) -> None:
        if self._saver is not None:
            self._saver.shutdown()
        self._saver = None

    def _open(self) -> QSettings:
        return QSettings(str(self._path), QSettings.Format.IniFormat)

    def _save(self, key: str) -> None:
        file = self._open()
        file.setValue(key, self._values[key])
        # QSettings syncs when it gets the event that it posted to itself. Calling `sync` would hold
        # Python's interpreter lock, and so stall the GUI thread, until the disk is done.
        QCoreApplication.sendPostedEvents(file)
