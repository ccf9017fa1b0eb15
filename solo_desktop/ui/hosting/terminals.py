"""Every terminal of the window, by session. A view shows them, but they do not depend on it."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from solo_desktop.ui.hosting.hosted_terminal import HostedTerminal

# A long run would otherwise keep the scrollback of every worker that it ever had.
MOST_ENDED = 12
_QUIT_PATIENCE_SECONDS = 2


class Terminals(QObject):
    changed = Signal()
    """A terminal came or went, or its program ended."""
    shown_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._by_session: dict[int, HostedTerminal] = {}
        # The columns and rows of the one last shown. A worker starts out of sight at this size.
        self.usual_size = (90, 36)

    @property
    def on_show(self) -> HostedTerminal | None:
        return next((each for each in self._by_session.values() if each.isVisible()), None)

    def of(self, session_id: int) -> HostedTerminal | None:
        return self._by_session.get(session_id)

    def running(self) -> list[HostedTerminal]:
        return [terminal for terminal in self._by_session.values() if terminal.is_running]

    def add(self, terminal: HostedTerminal) -> None:
        """It takes the place of its session's earlier one, as when a worker starts again."""
        ended = [each for each in self._by_session.values() if not each.is_running]
        gone = [each for each in ended[:-MOST_ENDED] if not each.isVisible()]
        gone += filter(None, [self.of(terminal.session.id)])
        for each in gone:
            self._by_session.pop(each.session.id, None)
        self._by_session[terminal.session.id] = terminal
        terminal.ended.connect(self.changed)
        terminal.shown_changed.connect(self.shown_changed)
        terminal.resized.connect(self._remember_size)
        self.changed.emit()
        for each in gone:
            _dispose(each)

    def discard(self, session_ids: list[int]) -> None:
        gone = [self._by_session.pop(each) for each in session_ids if each in self._by_session]
        self.changed.emit()
        for terminal in gone:
            _dispose(terminal)

    def shut_down(self) -> None:
        programs = [terminal.program for terminal in self.running() if terminal.program]
        for program in programs:
            program.stop()
        deadline = time.monotonic() + _QUIT_PATIENCE_SECONDS
        for program in programs:
            program.wait_or_kill(deadline)
        self.discard(list(self._by_session))

    def _remember_size(self, columns: int, rows: int) -> None:
        self.usual_size = columns, rows


def _dispose(terminal: HostedTerminal) -> None:
    """A program that has just been ended may still have output on its way."""
    if terminal.is_running:
        terminal.ended.connect(terminal.deleteLater)
    else:
        terminal.deleteLater()
