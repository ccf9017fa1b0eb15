"""Running work off the GUI thread, and bringing each result back to it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from solo_desktop.errors import SoloError
from solo_desktop.ui.background.input_jobs import InputJobs

if TYPE_CHECKING:
    from solo_desktop.ui.background.coroutines import Coroutines


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    then: Callable[[Any], object] | None
    failed: Callable[[SoloError], object] | None
    owner: QObject | None
    """If it has been deleted by the time the job ends, the result is dropped."""
    lane: tuple[int, str] | None = None
    """A read's owner and key. A newer read with the same ones replaces a read that waits."""


class JobRunner(QObject):
    """Writes run one at a time, in order. Reads never wait for them."""

    refused = Signal(object)
    """A SoloError that its job's owner did not handle."""
    _finished = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(2, "reader")
        self._slow = ThreadPoolExecutor(16, "slow")
        self._running: dict[Job, Future[Any]] = {}
        self._next_read: dict[tuple[int, str], Job | None] = {}
        self._coroutines: Coroutines | None = None
        self._closed = False
        self.input_jobs = InputJobs(self)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not (self._running or (self._coroutines and self._coroutines.tasks))

    def is_closing(self) -> bool:
        """Slow work asks this now and then, so that quitting need not wait for its end."""
        return self._closed

    def read(self, job: Job, key: str = "") -> None:
        """If a read with this owner and key is running, this one follows it, and replaces any other
        that was waiting to."""
        lane = job.lane = (id(job.owner), key)
        self.input_jobs.queued(job, replacing=self._next_read.get(lane))
        if lane in self._next_read:
            self._next_read[lane] = job
        else:
            self._start_reading(lane, job)

    def write(self, job: Job) -> None:
        self.input_jobs.queued(job)
        self._submit(self._writer, job)

    def write_in_passing(self, job: Job) -> None:
        """In order with the other writes, but no key waits for it."""
        self._submit(self._writer, job)

    def run_slow(self, job: Job) -> None:
        """For git and other programs. No read, write or key waits for it."""
        self._submit(self._slow, job)

    @property
    def coroutines(self) -> "Coroutines":
        if self._coroutines is None:
            from solo_desktop.ui.background.coroutines import Coroutines

            self._coroutines = Coroutines(self.refused.emit)
        return self._coroutines

    def close(self) -> None:
        """Finish the writes that are queued, and drop everything else."""
        self._closed = True
        self._writer.shutdown()
        self._slow.shutdown()
        for job, future in self._running.items():
            error = None if job.lane else future.exception()
            # A job with a `failed` handler is prepared for a refusal: a draft, for one, is also in
            # a file.
            if error and not (job.failed and isinstance(error, SoloError)):
                logging.getLogger(__name__).error("A write failed at quitting", exc_info=error)
        self._readers.shutdown(cancel_futures=True)
        if self._coroutines is not None:
            self._coroutines.close()

    def _start_reading(self, lane: tuple[int, str], job: Job) -> None:
        self._next_read[lane] = None
        self._submit(self._readers, job)

    def _submit(self, pool: ThreadPoolExecutor, job: Job) -> None:
        if not self._closed:
            future = self._running[job] = pool.submit(job.work)
            future.add_done_callback(lambda done: self._finished.emit(job, done))

    def _deliver(self, job: Job, future: Future[Any]) -> None:
        del self._running[job]
        lane = job.lane
        if lane is not None and (waiting := self._next_read.pop(lane)):
            self._start_reading(lane, waiting)
        if not self._closed:
            with self.input_jobs.delivering(job, future.exception() is not None):
                self._hand_over(job, future)

    def _hand_over(self, job: Job, future: Future[Any]) -> None:
        alive = job.owner is None or isValid(job.owner)
        try:
            result = future.result()
        except SoloError as error:
            if alive and job.failed is not None:
                job.failed(error)
            elif alive or job.lane is None:
                self.refused.emit(error)
        else:
            if alive and job.then is not None:
                job.then(result)
