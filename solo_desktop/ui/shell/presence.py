"""Whether the person is at the window."""

import time

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QWindow

AWAY_AFTER_SECONDS = 600.0
_INPUT = {
    QEvent.Type.KeyPress,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseMove,
    QEvent.Type.Wheel,
    QEvent.Type.TouchBegin,
    QEvent.Type.FocusIn,
}
_OUT_OF_SIGHT = (QWindow.Visibility.Hidden, QWindow.Visibility.Minimized)


class PresenceWatcher(QObject):
    """Watches the native window, where every input arrives once, whichever widget it is for."""

    changed = Signal(bool)

    def __init__(self, window: QWindow, away_after: float = AWAY_AFTER_SECONDS) -> None:
        super().__init__(window)
        self.present = False
        self._window, self._away_after = window, away_after
        self._last_input = time.monotonic()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._judge)
        window.installEventFilter(self)
        window.visibilityChanged.connect(self._seen)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._last_input = time.monotonic()
            if not self.present:
                self._judge()
        return False

    def _seen(self) -> None:
        self._last_input = time.monotonic()
        self._judge()

    def _judge(self) -> None:
        left = self._last_input + self._away_after - time.monotonic()
        present = left > 0 and self._window.visibility() not in _OUT_OF_SIGHT
        if present:
            self._timer.start(int(left * 1000) + 1)
        if present != self.present:
            self.present = present
            self.changed.emit(present)
