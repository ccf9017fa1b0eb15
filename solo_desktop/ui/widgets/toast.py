"""A short message at the foot of the window, with at most one button."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QEnterEvent
from PySide6.QtWidgets import QFrame, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import IconLabel, Label
from solo_desktop.ui.widgets.layout import row

SHORT_MS = 4000
LONG_MS = 10000
WIDEST_TEXT = 460
LONGEST_TEXT = 400
# Clear of the key hints and the comment box at the foot of a view.
LIFT = 64


class Toast(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        theme.set_role(self, "floating")
        self._host = parent
        self._on_click: Callable[[], object] | None = None
        self._icon = IconLabel("check")
        self.label = Label(wrap=True)
        self.button = Button("", self._act, "link")
        close = IconButton("close", "Dismiss", self.hide, small=True)
        self.setLayout(row(self._icon, (self.label, 1), 4, self.button, close, margins=(12, 10)))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def present(
        self, text: str, button: tuple[str, Callable[[], object]] | None = None, error: bool = False
    ) -> None:
        self._icon.set_icon(*(("warning", "danger") if error else ("check", "success")))
        self.label.setText(text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…")
        title, self._on_click = button or ("", None)
        self.button.setText(title)
        self.button.setVisible(button is not None)
        self.show()
        self._place()
        self.raise_()
        self._timer.start(LONG_MS if error or button else SHORT_MS)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.label.text()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        return False

    def enterEvent(self, event: QEnterEvent) -> None:
        self._timer.stop()

    def leaveEvent(self, event: QEvent) -> None:
        self._timer.start()

    def _place(self) -> None:
        natural = self.label.fontMetrics().size(0, self.label.text()).width() + 4
        width = min(natural, theme.px(WIDEST_TEXT))
        self.label.setMinimumSize(0, 0)
        self.label.setFixedSize(width, self.label.heightForWidth(width))
        self.adjustSize()
        area = self._host.rect()
        top = area.bottom() - self.height() - theme.px(LIFT)
        self.move(area.center().x() - self.width() // 2, top)

    def _act(self) -> None:
        self.hide()
        if self._on_click is not None:
            self._on_click()
