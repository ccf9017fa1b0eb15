"""Running work off the GUI thread, and bringing each result back to it."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from solo_desktop.errors import SoloError

T = TypeVar("T")


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    then: Callable[[Any], object] | None
    failed: Callable[[SoloError], object] | None
    owner: QObject | None
    """Once it is deleted, nobody is left to take the result."""
    lane: tuple[int, str] | None = None
    """Reads in one lane replace each other while they wait."""


class Workers(QObject):
    """Writes run one at a time, in order. Reads never wait for them."""

    refused = Signal(object)
    """A SoloError that its job's owner did not handle."""
    _finished = Signal(object, object)

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__()
        self._loop = loop
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(2, "reader")
        self._others = ThreadPoolExecutor(4, "worker")
        self._running: set[Job] = set()
        self._next_read: dict[tuple[int, str], Job | None] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running and not self._tasks

    def read(self, job: Job, key: str = "") -> None:
        """While a read runs, only the newest of those with its owner and key waits to follow."""
        lane = job.lane = (id(job.owner), key)
        if lane in self._next_read:
            self._next_read[lane] = job
        else:
            self._next_read[lane] = None
            self._submit(self._readers, job)

    def write(self, job: Job) -> None:
        self._submit(self._writer, job)

    async def call(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._others.submit(work), loop=self._loop)

    def spawn(self, coroutine: Coroutine[Any, Any, object], owner: QObject | None) -> None:
        """Run a coroutine, for no longer than its owner lives."""
        task = self._loop.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._task_ended)
        if owner is not None:
            watch = owner.destroyed.connect(lambda: task.cancel())
            task.add_done_callback(lambda _: isValid(owner) and QObject.disconnect(watch))

    def close(self) -> None:
        """Finish the writes that are queued, and drop everything else."""
        self._closed = True
        for task in self._tasks:
            task.cancel()
        self._writer.shutdown()
        self._readers.shutdown(cancel_futures=True)
        self._others.shutdown(cancel_futures=True)

    def _submit(self, pool: ThreadPoolExecutor, job: Job) -> None:
        if not self._closed:
            self._running.add(job)
            future = pool.submit(job.work)
            future.add_done_callback(lambda done: self._finished.emit(job, done))

    def _deliver(self, job: Job, future: Future[Any]) -> None:
        self._running.discard(job)
        lane = job.lane
        if lane is not None and (waiting := self._next_read.pop(lane)):
            self.read(waiting, lane[1])
        if self._closed:
            return
        alive = job.owner is None or isValid(job.owner)
        try:
            result = future.result()
        except SoloError as error:
            if alive and job.failed is not None:
                job.failed(error)
            elif alive or lane is None:
                self.refused.emit(error)
        else:
            if alive and job.then is not None:
                job.then(result)

    def _task_ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, SoloError):
            self.refused.emit(error)
        elif error is not None:
            raise error
