"""The tray icon, which also carries desktop notifications."""

import sys

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QIcon, QPainter
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.theme import icons
from solo_desktop.ui.theme.tokens import LIGHT
from solo_desktop.ui.widgets.labels import one_line
from solo_desktop.ui.widgets.painting import fill_rounded

_MESSAGE_MS = 10_000
_LINGER_MS = 60_000


class Tray(QObject):
    opened = Signal(object)
    """The person wants the window shown: at this Place, or where it was if that is None."""
    quit_asked = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._wanted = False
        self._count = self._agents = 0
        self._place: Place | None = None
        self.menu = QMenu(window)
        self.menu.addAction("Open Solo Desktop", lambda: self.opened.emit(None))
        self._needs_you = self.menu.addAction("", lambda: self.opened.emit(Place("needs_you")))
        self._running = self.menu.addAction("", lambda: self.opened.emit(Place("running")))
        self.menu.addSeparator()
        self.menu.addAction("Quit", self.quit_asked.emit)
        self.icon = QSystemTrayIcon(self)
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._activated)
        self.icon.messageClicked.connect(lambda: self.opened.emit(self._place))
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._update)

    @property
    def keeps_running(self) -> bool:
        """Whether the app stays in the tray when its window is closed."""
        return self._wanted and QSystemTrayIcon.isSystemTrayAvailable()

    def set_state(self, wanted: bool, needs_you: int, agents: int) -> None:
        if (wanted, needs_you, agents) != (self._wanted, self._count, self._agents):
            self._wanted, self._count, self._agents = wanted, needs_you, agents
            self._update()

    def notify(self, title: str, text: str, place: Place) -> None:
        """Qt notifies only through a tray icon. If that is turned off, it appears for a minute."""
        self._place = place
        QApplication.alert(self._window)
        if not QSystemTrayIcon.isSystemTrayAvailable():
            return
        self._linger.start()
        self._update()
        self.icon.showMessage(one_line(title), one_line(text), icons.app_icon(), _MESSAGE_MS)

    def _update(self) -> None:
        waiting = f"Needs you: {self._count}" if self._count else "Nothing needs you"
        self._needs_you.setText(waiting)
        running = f"Running: {self._agents}" if self._agents else "No agent is running"
        self._running.setText(running)
        self.icon.setToolTip(f"Solo Desktop · {waiting} · {running}")
        self.icon.setIcon(_badged_icon(self._count))
        self.icon.setVisible(self._wanted or self._linger.isActive())

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self.opened.emit(None)


def _badged_icon(count: int) -> QIcon:
    picture = icons.app_pixmap(64).copy()
    if count:
        badge, font = QRect(24, 24, 40, 40), QFont(theme.font(weight=theme.BOLD))
        font.setPixelSize(30 if count < 10 else 24)
        with QPainter(picture) as painter:
            fill_rounded(painter, badge, LIGHT.danger, 20)
            painter.setFont(font)
            painter.setPen(LIGHT.on_accent)
            painter.drawText(
                badge, Qt.AlignmentFlag.AlignCenter, str(count) if count < 10 else "9+"
            )
    return QIcon(picture)
