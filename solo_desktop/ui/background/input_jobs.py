"""Tracking the background jobs that the last key or click started, for type-ahead.

A job that is queued by the callback of a tracked job is tracked too.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer, Signal


class InputJobs(QObject):
    finished = Signal()
    failed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending: set[Hashable] = set()
        self._is_tracing = False
        self._input_handled = QTimer(self, singleShot=True, interval=0)
        self._input_handled.timeout.connect(self._stop_tracing)

    def trace_input(self) -> None:
        """Track the jobs that are queued between now and the event loop's next turn."""
        self._is_tracing = True
        self._input_handled.start()

    def queued(self, job: Hashable, replacing: Hashable = None) -> None:
        if self._is_tracing or replacing in self.pending:
            self.pending.add(job)
        self.pending.discard(replacing)

    @contextmanager
    def delivering(self, job: Hashable, has_failed: bool) -> Iterator[None]:
        is_traced = self._is_tracing = job in self.pending
        try:
            yield
        finally:
            self._stop_tracing()
            self.pending.discard(job)
            if is_traced and has_failed:
                self.failed.emit()
            elif is_traced and not self.pending:
                self.finished.emit()

    def _stop_tracing(self) -> None:
        self._is_tracing = False
