"""Stalls of the window: a timer asks to run every millisecond, and its waits are timed."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QEventLoop, Qt, QTimer

Steps = Iterator[Callable[[], object] | None]


def longest_gap(steps: Steps, clock: Callable[[], float]) -> float:
    """Run one step a turn. A step may yield a condition, which is waited for."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    last, longest, condition, failure = clock(), 0.0, None, None
    deadline = time.monotonic() + 120

    def turn() -> None:
        nonlocal last, longest, condition, failure
        longest, last = max(longest, clock() - last), clock()
        try:
            if time.monotonic() > deadline:
                raise TimeoutError("The window never reached the expected state.")
            if condition is None or condition():
                condition = next(steps)
        except Exception as error:
            failure = None if isinstance(error, StopIteration) else error
            timer.stop()
            loop.quit()

    timer.timeout.connect(turn)
    timer.start()
    loop.exec()
    if failure:
        raise failure
    return longest * 1000


def pause(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end
