"""Sharing the window's time among programs, so that eight cost it no more than one does."""

import time
from collections import deque
from typing import Protocol

from PySide6.QtCore import QTimer
from shiboken6 import isValid

SLICE_SECONDS = 0.008
# A rest between slices lets the window, and the server's thread, have the interpreter.
REST_MS = 4


class Paced(Protocol):
    def take_turn(self, until: float) -> None:
        """Work until that time on the monotonic clock, at the most."""


class Pacer:
    """Gives turns in the order in which they were asked for, one slice of time at once."""

    def __init__(self) -> None:
        self._waiting: deque[Paced] = deque()
        self._is_scheduled = False

    def ask(self, program: Paced, *, first: bool = False) -> None:
        if first:
            if program in self._waiting:
                self._waiting.remove(program)
            self._waiting.appendleft(program)
        elif program not in self._waiting:
            self._waiting.append(program)
        self._schedule(0)

    def _schedule(self, delay_ms: int) -> None:
        if not self._is_scheduled:
            self._is_scheduled = True
            QTimer.singleShot(delay_ms, self._serve)

    def _serve(self) -> None:
        until = time.monotonic() + SLICE_SECONDS
        try:
            while self._waiting and time.monotonic() < until:
                if isValid(program := self._waiting.popleft()):
                    program.take_turn(until)
        finally:
            self._is_scheduled = False
            if self._waiting:
                self._schedule(REST_MS)


PACER = Pacer()
