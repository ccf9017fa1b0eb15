"""Buttons. A click leaves the focus where it was; Tab reaches them."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
)

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.labels import literal, set_tooltip
from solo_desktop.ui.widgets.menus import Menu

Kind = Literal["default", "primary", "danger", "ghost", "link", "icon", "segment"]
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        kind: Kind = "default",
        small: bool = False,
        icon: str = "",
    ) -> None:
        super().__init__()
        self._kind, self._small, self._icon_name = kind, small, icon
        self.setText(text)
        self.setProperty("small", small)
        theme.set_role(self, kind)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if kind == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        if on_click is not None:
            self.clicked.connect(lambda: on_click())
        self.set_icon(icon)

    def setText(self, text: str) -> None:
        super().setText(literal(text))

    def set_icon(self, name: str) -> None:
        self._icon_name = name
        if name:
            colors, size = theme.colors(), theme.px(12 if self._small else icons.SIZE)
            self.setIcon(icons.icon(name, colors.on_accent if self._kind == "primary" else None))
            self.setIconSize(QSize(size, size))

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.set_icon(self._icon_name)
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A squeezed button ends in an ellipsis. Qt would cut its words off at both ends."""
        missing = self.sizeHint().width() - self.width()
        if missing <= 0:
            super().paintEvent(event)
            return
        option, metrics = QStyleOptionButton(), self.fontMetrics()
        self.initStyleOption(option)
        room = metrics.horizontalAdvance(self.text()) - missing
        option.text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class IconButton(Button):
    def __init__(
        self,
        icon: str,
        tooltip: str,
        on_click: Callable[[], object] | None = None,
        small: bool = False,
    ) -> None:
        super().__init__("", on_click, "icon", small, icon)
        self.setAccessibleName(tooltip)
        set_tooltip(self, tooltip)


class DropdownButton(Button):
    """Its arrow says that it opens a list to choose from."""

    def __init__(
        self, text: str, on_click: Callable[[], object], kind: Kind = "default", small: bool = False
    ) -> None:
        super().__init__(text, on_click, kind, small)
        self.setProperty("dropdown", True)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colors = theme.colors()
        color = colors.on_accent if self._kind == "primary" else colors.muted
        area = QRect(self.width() - theme.px(21), 0, theme.px(14), self.height())
        with QPainter(self) as painter:
            icons.paint(painter, area, "chevron-down", color)


class MenuButton(DropdownButton):
    """Opens a menu that `fill` builds afresh each time."""

    def __init__(
        self,
        text: str,
        fill: Callable[[Menu], object],
        kind: Kind = "default",
        small: bool = False,
    ) -> None:
        super().__init__(text, self.open_menu, kind, small)
        self._fill = fill

    def open_menu(self) -> None:
        menu = Menu(self)
        self._fill(menu)
        menu.show_below(self)


class PaintedButton(QAbstractButton):
    """The base of a row or a value that paints itself, and takes keys as a `Button` does."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.click()
        else:
            super().keyPressEvent(event)
