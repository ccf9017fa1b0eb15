"""The GUI thread's asyncio loop. It is imported late, as asyncio would slow the first paint."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import qasync  # type: ignore[import-untyped]
from PySide6.QtCore import QCoreApplication, QObject
from shiboken6 import isValid

from solo_desktop.errors import SoloError

T = TypeVar("T")
_LAST_TURNS = 5


class Coroutines:
    """Joins the Qt event loop that is already running."""

    def __init__(self, on_refusal: Callable[[SoloError], object]) -> None:
        self.tasks: set[asyncio.Task[Any]] = set()
        self._on_refusal = on_refusal
        self._threads = ThreadPoolExecutor(4, "background")
        self._loop: asyncio.AbstractEventLoop = qasync.QEventLoop()
        self._loop.set_exception_handler(_report)
        # qasync's `already_running` option does this too, but its loop can then be closed only by
        # quitting Qt.
        asyncio._set_running_loop(self._loop)

    def spawn(self, coroutine: Coroutine[Any, Any, object], owner: QObject | None) -> None:
        task = self._loop.create_task(coroutine)
        self.tasks.add(task)
        task.add_done_callback(self._ended)
        if owner is not None:
            watch = owner.destroyed.connect(lambda: task.cancel())
            task.add_done_callback(lambda _: isValid(owner) and QObject.disconnect(watch))

    async def call(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._threads.submit(work))

    def close(self) -> None:
        """Cancel every task, and give each a few turns to run its `finally` blocks."""
        for task in self.tasks:
            task.cancel()
        self._threads.shutdown(cancel_futures=True)
        for _ in range(_LAST_TURNS):
            QCoreApplication.processEvents()
        asyncio._set_running_loop(None)
        self._loop.close()

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, SoloError):
            self._on_refusal(error)
        elif error is not None:
            raise error


def _report(_: asyncio.AbstractEventLoop, facts: dict[str, Any]) -> None:
    error = facts.get("exception") or RuntimeError(facts["message"])
    sys.excepthook(type(error), error, error.__traceback__)
