"""Spreading work on widgets over turns of the event loop, so that input gets in between."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QTimer

# Time for Qt to lay out and paint what one step has made, before the next.
PAUSE_MS = 15


def in_turns(owner: QObject, steps: Sequence[Callable[[], object]]) -> None:
    """Run one step a turn, for as long as `owner` lives."""

    def take_one() -> None:
        steps[0]()
        in_turns(owner, steps[1:])

    if steps:
        QTimer.singleShot(PAUSE_MS, owner, take_one)
