"""Spreading work on widgets over turns of the event loop, so that input gets in between."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QTimer


def in_turns(owner: QObject, steps: Sequence[Callable[[], object]], pause_ms: int = 1) -> None:
    """Run one step a turn, for as long as `owner` lives."""

    def take_one() -> None:
        steps[0]()
        in_turns(owner, steps[1:], pause_ms)

    if steps:
        QTimer.singleShot(pause_ms, owner, take_one)
