"""Fields for searching and choosing."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSpinBox

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons

TYPING_PAUSE_MS = 80


class SearchField(QLineEdit):
    searched = Signal(str)
    left = Signal()
    """The person wants to go on to the results: Down, Enter, or Esc (which also clears)."""

    _LEAVING_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter)

    def __init__(self, placeholder: str = "Search") -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self._leave_room_for_icon()
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.textChanged.connect(self._wait_for_pause)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(190), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(90), super().minimumSizeHint().height())

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._leave_room_for_icon()
        super().changeEvent(event)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in self._LEAVING_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in self._LEAVING_KEYS:
            super().keyPressEvent(event)
            return
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        if self._pause.isActive():
            self._search()
        self.left.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = QRect(theme.px(9), 0, theme.px(14), self.height())
        with QPainter(self) as painter:
            icons.paint(painter, area, "search", theme.colors().muted)

    def _leave_room_for_icon(self) -> None:
        self.setTextMargins(theme.px(18), 0, 0, 0)

    def _wait_for_pause(self) -> None:
        self._pause.start()

    def _search(self) -> None:
        self._pause.stop()
        self.searched.emit(self.text().strip())


class SpinBox(QSpinBox):
    """Reports a number once it is complete, and ignores the wheel until it has the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setKeyboardTracking(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
