"""A terminal that belongs to a session."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QHideEvent

from solo_desktop.core.sessions.lifecycle import Session
from solo_desktop.ui.terminal.terminal import Terminal


class HostedTerminal(Terminal):
    shown_changed = Signal()

    def __init__(self, session: Session, *, is_worker: bool) -> None:
        super().__init__()
        self.session, self.is_worker = session, is_worker

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.shown_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.shown_changed.emit()
