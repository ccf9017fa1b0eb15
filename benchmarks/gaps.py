"""Stalls of the window: a timer asks to run every millisecond, and its waits are timed."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QEventLoop, Qt, QTimer

Steps = Iterator[Callable[[], object] | None]


def longest_gap(steps: Steps, clock: Callable[[], float]) -> float:
    """Run one step a turn. A step may yield a condition, which is waited for.

    The steps have a timer of their own: QTest turns the loop inside each key, and Qt does not
    fire a timer again while its handler runs.
    """
    loop = QEventLoop()
    ticker, stepper = (QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer) for _ in range(2))
    last, longest, condition, failure = clock(), 0.0, None, None
    deadline = time.monotonic() + 120

    def tick() -> None:
        nonlocal last, longest
        now = clock()
        longest, last = max(longest, now - last), now

    def step() -> None:
        nonlocal condition, failure
        try:
            if time.monotonic() > deadline:
                raise TimeoutError("The window never reached the expected state.")
            if condition is None or condition():
                condition = next(steps)
        except Exception as error:
            failure = None if isinstance(error, StopIteration) else error
            stepper.stop()
            loop.quit()

    for timer, handler in ((ticker, tick), (stepper, step)):
        timer.timeout.connect(handler)
        timer.start()
    loop.exec()
    ticker.stop()
    tick()
    if failure:
        raise failure
    return longest * 1000


def pause(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end
