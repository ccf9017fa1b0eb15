"""The GUI thread's asyncio loop, and the interpreter settings that keep it responsive."""

import asyncio
import gc
import sys
from typing import Any

import qasync
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

_COLLECT_EVERY_MS = 500
_YOUNG_LIMIT, _MIDDLE_LIMIT, _OLD_LIMIT = 2000, 10, 30


def make_loop(application: QApplication) -> asyncio.AbstractEventLoop:
    loop: asyncio.AbstractEventLoop = qasync.QEventLoop(application)
    loop.set_exception_handler(_report)
    return loop


def _report(_: asyncio.AbstractEventLoop, facts: dict[str, Any]) -> None:
    error = facts.get("exception") or RuntimeError(facts["message"])
    sys.excepthook(type(error), error, error.__traceback__)


class Collector(QObject):
    """Collects garbage on the GUI thread only: a Qt object freed on another can crash the app."""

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
