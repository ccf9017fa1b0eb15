"""Scrolling through rows of any height, of which only those on the screen are measured."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from solo_desktop.ui import theme
from solo_desktop.ui.views.review.diff.files import FileColumn, Spot
from solo_desktop.ui.views.review.diff.geometry import LINE_HEIGHT, TITLE_HEIGHT

# The scroll bar counts rows, each in this many steps, since the pixels are not known.
_STEPS = 20
_WHEEL_NOTCH = 120


class ScrollPosition(NamedTuple):
    """The row at the top, and how many of its pixels are scrolled out of sight."""

    spot: Spot
    hidden: int = 0


class PlacedRow(NamedTuple):
    spot: Spot
    top: int
    height: int


START = ScrollPosition(Spot(0, 0))


class RowScroller(QAbstractScrollArea):
    """The position names a row, so nothing moves when the rows above it change."""

    scrolled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.column = FileColumn()
        self.position = self._furthest = START
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.verticalScrollBar().setSingleStep(_STEPS)
        self.verticalScrollBar().valueChanged.connect(self._follow_bar)
        self._is_moving_bar = False

    def height_of(self, spot: Spot) -> int:
        raise NotImplementedError

    def placed_rows(self) -> Iterator[PlacedRow]:
        top = -self.position.hidden
        for spot in self.column.spots_from(self.position.spot) if self.column.files else ():
            if top >= self.viewport().height():
                return
            height = self.height_of(spot)
            yield PlacedRow(spot, top, height)
            top += height

    def refit(self) -> None:
        """Call it after the height of any row may have changed."""
        self._furthest = START
        if self.column.files:
            last = self.column.last
            self._furthest = self._moved(last, self.height_of(last) - self.viewport().height())
        self._is_moving_bar = True
        self.verticalScrollBar().setRange(0, self._bar_value(self._furthest))
        self.verticalScrollBar().setPageStep(
            self.viewport().height() * _STEPS // theme.px(LINE_HEIGHT)
        )
        self._is_moving_bar = False
        self.scroll_by(0)

    def scroll_by(self, pixels: int) -> None:
        self.scroll_to(self.position.spot, self.position.hidden + pixels)

    def scroll_to(self, spot: Spot, hidden: int = 0) -> None:
        """With a negative `hidden`, the row is that far below the top."""
        self.position = (
            min(self._moved(spot, hidden), self._furthest) if self.column.files else START
        )
        self._is_moving_bar = True
        self.verticalScrollBar().setValue(self._bar_value(self.position))
        self._is_moving_bar = False
        self.viewport().update()
        self.scrolled.emit()

    def turn_page(self, direction: int) -> None:
        self.scroll_by(direction * (self.viewport().height() - 2 * theme.px(TITLE_HEIGHT)))

    def reveal(self, spot: Spot) -> None:
        """Scroll as little as it takes. A file's title stays at the top, and covers rows there."""
        covered = theme.px(TITLE_HEIGHT) if spot.row else 0
        highest = self._moved(spot, -covered)
        lowest = self._moved(spot, self.height_of(spot) - self.viewport().height())
        self.scroll_to(*min(max(self.position, lowest), highest))

    def wheelEvent(self, event: QWheelEvent) -> None:
        notch = QApplication.wheelScrollLines() * theme.px(LINE_HEIGHT)
        self.scroll_by(
            -(event.pixelDelta().y() or round(event.angleDelta().y() * notch / _WHEEL_NOTCH))
        )
        event.accept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """Qt would move the pixels by the bar's steps."""

    def _moved(self, spot: Spot, pixels: int) -> ScrollPosition:
        """The position that is so many pixels below the top of a row."""
        if pixels < 0:
            for above in self.column.spots_after(spot, -1):
                pixels += self.height_of(above)
                if pixels >= 0:
                    return ScrollPosition(above, pixels)
            return START
        for below in self.column.spots_from(spot):
            if pixels < self.height_of(below):
                return ScrollPosition(below, pixels)
            pixels -= self.height_of(below)
        return self._furthest

    def _bar_value(self, position: ScrollPosition) -> int:
        if not self.column.files:
            return 0
        part = position.hidden * _STEPS // self.height_of(position.spot)
        return self.column.position_of(position.spot) * _STEPS + part

    def _follow_bar(self, value: int) -> None:
        if self._is_moving_bar:
            return
        if value == self.verticalScrollBar().maximum():
            self.scroll_to(*self._furthest)
        else:
            spot = self.column.spot_at(value // _STEPS)
            self.scroll_to(spot, -(-(value % _STEPS) * self.height_of(spot) // _STEPS))
