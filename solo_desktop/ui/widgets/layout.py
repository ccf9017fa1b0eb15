"""Short ways to lay widgets out."""

from collections.abc import Sequence
from typing import Final, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from solo_desktop.ui import theme

STRETCH: Final = None
# Qt's largest size for a widget.
UNLIMITED = 16_777_215
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
Margins = int | tuple[int, int] | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: Item, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    """Items are widgets, layouts, either of those with a stretch factor, a space, or STRETCH."""
    return _fill(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margins)


def _fill(box: Box, items: tuple[Item, ...], spacing: int, margins: Margins) -> Box:
    sides = (margins,) if isinstance(margins, int) else margins
    box.setContentsMargins(*(sides * 4)[:4])
    box.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def clear(layout: QLayout) -> None:
    """Remove and delete everything in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()


def discard(layout: QLayout, widget: QWidget) -> None:
    """Remove one widget from a layout, and delete it."""
    layout.removeWidget(widget)
    widget.hide()
    widget.deleteLater()


def replace_widgets(layout: QLayout, shown: list[QWidget], wanted: Sequence[QWidget]) -> None:
    """Put `wanted` at the end of a layout in place of `shown`, deleting those not wanted again."""
    if shown == list(wanted):
        return
    for widget in shown:
        if widget in wanted:
            layout.removeWidget(widget)
        else:
            discard(layout, widget)
    shown[:] = wanted
    for widget in wanted:
        layout.addWidget(widget)


class Panel(QFrame):
    def __init__(self, layout: QLayout, role: str = "", parent: QWidget | None = None) -> None:
        """Give the `parent` of a large one: Qt restyles all that is in it when it gets one."""
        super().__init__(parent)
        theme.set_role(self, role)
        self.setLayout(layout)


class _Capped(Panel):
    def __init__(self, layout: QLayout, max_width: int) -> None:
        self._max_width = max_width
        super().__init__(layout)
        self.setMaximumWidth(theme.px(max_width))

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.setMaximumWidth(theme.px(self._max_width))
        super().changeEvent(event)


def centred(layout: QLayout, max_width: int, margins: Margins) -> QHBoxLayout:
    """As wide as there is room for, up to a width that follows the text size."""
    return row(STRETCH, (_Capped(layout, max_width), 1000), STRETCH, spacing=0, margins=margins)


class Divider(QFrame):
    def __init__(self) -> None:
        super().__init__()
        theme.set_role(self, "divider")
        self.setFixedHeight(1)


class ScrollColumn(QScrollArea):
    """A centred column that scrolls. Add widgets to `body`."""

    def __init__(self, max_width: int = 780, margins: Margins = 20, spacing: int = 12) -> None:
        super().__init__()
        self.body = column(spacing=spacing)
        self.setWidget(Panel(centred(column(self.body, STRETCH, spacing=0), max_width, margins)))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def turn_page(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 3 // 4)
