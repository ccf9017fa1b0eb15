"""Stalls of the window: a timer asks to run every few milliseconds, and its waits are timed."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QEventLoop, Qt, QTimer

# A figure is up to this much too high. Quicker timers would themselves load the window.
TICK_MS = 4
Steps = Iterator[Callable[[], object] | None]


def start_here() -> bool:
    """Yield this function, uncalled, to leave the steps before it out of the measurement."""
    return True


def longest_gap(steps: Steps, clock: Callable[[], float]) -> float:
    """Run one step in each turn of the loop. A step may yield a condition, which is waited for.

    The steps cannot share the ticker's timer. QTest runs the event loop while it sends a key,
    and Qt does not fire a timer again until its handler has returned.
    """
    loop = QEventLoop()
    ticker, stepper = (
        QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer) for _ in range(2)
    )
    last, longest, condition, failure = clock(), 0.0, None, None
    deadline = time.monotonic() + 120

    def tick() -> None:
        nonlocal last, longest
        now = clock()
        longest, last = max(longest, now - last), now

    def step() -> None:
        nonlocal condition, failure, longest
        try:
            if time.monotonic() > deadline:
                raise TimeoutError("The window never reached the expected state.")
            if condition is None or condition():
                condition = next(steps)
                longest = 0.0 if condition is start_here else longest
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
