"""Collecting garbage on the GUI thread only: a Qt object freed on another can crash the app."""

import gc

from PySide6.QtCore import QObject, QTimer

_COLLECT_EVERY_MS = 500
_YOUNG_LIMIT, _MIDDLE_LIMIT, _OLD_LIMIT = 2000, 10, 30


class GarbageCollector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        timer = QTimer(self, interval=_COLLECT_EVERY_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        young, middle, old = gc.get_count()
        if young > _YOUNG_LIMIT:
            gc.collect(2 if old > _OLD_LIMIT else 1 if middle > _MIDDLE_LIMIT else 0)
