"""Scrolling through blocks of which only those on screen are laid out.

The position is a block and an offset into it, so the text never shifts when an estimated height
is replaced by the real one, or when blocks come and go elsewhere.
"""

import time
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from itertools import accumulate

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollArea, QSizePolicy

from solo_desktop.ui import theme
from solo_desktop.ui.document.reading.blocks import Block
from solo_desktop.ui.document.reading.layouts import BlockLayout, Placement, placement_of
from solo_desktop.ui.document.reading.typesetting import Typesetter

SLICE_SECONDS = 0.005
_KEPT_LAYOUTS = 400
_MEASURED_HEIGHT = 10_000
_FOOT = 32
_HIGHEST_WIDGET = 2**24 - 1


class BlockScroller(QAbstractScrollArea):
    """With `fit` it does not scroll, and is as tall as its blocks."""

    scrolled = Signal()

    def __init__(self, typesetter: Typesetter, fit: bool) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.top_block = 0
        self._top_offset = 0
        self._heights: list[int] = []
        self._typesetter, self._fit = typesetter, fit
        self._layouts: OrderedDict[Placement, BlockLayout] = OrderedDict()
        self._column = (0, 0)
        self._width = self._widest = self._measured = 0
        self._is_syncing = False
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._settle)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().sliderReleased.connect(self._settling.start)
        if fit:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._settle()

    def set_column(self, left: int, width: int) -> None:
        """Place the text's column. A width of 0 means all the room there is."""
        self._column = left, width
        self._fit_width()
        self.viewport().update()

    def left_of(self, item: BlockLayout | None) -> int:
        """Only a table that is too wide scrolls sideways."""
        excess = int(item.frame.right()) - self._width if item else 0
        return self._column[0] - (self.horizontalScrollBar().value() if excess > 0 else 0)

    def show_blocks(self, blocks: list[Block], heights: list[int], top_block: int) -> None:
        if top_block >= len(blocks):
            top_block, self._top_offset = max(0, len(blocks) - 1), 0
        self.blocks, self._heights, self.top_block = blocks, heights, top_block
        self._measured = 0
        self.blocks_grew()

    def blocks_grew(self) -> None:
        if self._fit and self.isVisible():
            self._settle()
        else:
            self._settling.start()
        self.viewport().update()

    def forget_layouts(self) -> None:
        self._layouts.clear()
        self._widest = self._measured = 0
        self.blocks_grew()

    def item(self, index: int) -> BlockLayout:
        above = self.blocks[index - 1] if index else None
        below = self.blocks[index + 1] if index + 1 < len(self.blocks) else None
        placement = placement_of(above, self.blocks[index], below)
        item = self._layouts.pop(placement, None) or self._typesetter.lay_out(
            placement, self._width or 600
        )
        self._layouts[placement] = item
        if len(self._layouts) > _KEPT_LAYOUTS:
            self._layouts.popitem(last=False)
        if item.height != self._heights[index] or item.frame.right() > self._widest:
            self._heights[index] = item.height
            self._widest = max(self._widest, int(item.frame.right()) + 1)
            self._settling.start()
        return item

    def items_between(self, low: int, high: int) -> Iterator[tuple[int, int, BlockLayout]]:
        """The index, top and layout of each block between two heights of the viewport."""
        index, top = self.top_block, -self._top_offset
        while index < len(self.blocks) and top < high:
            if top + self._heights[index] > low or not self._fit:
                item = self.item(index)
                if top + item.height > low:
                    yield index, top, item
            top += self._heights[index]
            index += 1

    def scroll_to(self, index: int, offset: int = 0) -> None:
        """Put the point `offset` below a block's top at the top of the viewport."""
        if self._fit:
            return
        self.top_block, self._top_offset = self._within_bounds(index, offset)
        self._sync_bars()
        self.viewport().update()
        self.scrolled.emit()

    def bring_into_sight(self, index: int) -> None:
        """Put a block at the top. With `fit`, it is the scroll area around this that scrolls."""
        self.scroll_to(index, theme.px(self.item(index).placement.gap))
        area = self.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if self._fit and area is not None and (page := area.widget()):
            top = self.mapTo(page, QPoint(0, sum(self._heights[:index]))).y()
            area.ensureVisible(0, top, 0, theme.px(2 * _FOOT))

    def scroll_by(self, distance: int) -> None:
        self.scroll_to(self.top_block, self._top_offset + distance)

    def reveal(self, index: int, offset: int) -> None:
        height = self.viewport().height()
        tops = {at: top for at, top, _ in self.items_between(0, 0 if self._fit else height)}
        if index not in tops or not 0 <= tops[index] + offset < height - theme.px(_FOOT):
            self.scroll_to(index, offset - height // 3)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        bar = self.verticalScrollBar()
        if self._is_syncing or not dy or not self.blocks:
            self.viewport().update()
        elif bar.value() == bar.maximum():
            self.scroll_to(len(self.blocks) - 1, self.item(len(self.blocks) - 1).height)
        elif bar.value() and abs(dy) <= self.viewport().height() and not bar.isSliderDown():
            self.scroll_by(-dy)
        else:
            tops = [0, *accumulate(self._heights[:-1])]
            index = bisect_right(tops, bar.value()) - 1
            self.scroll_to(index, bar.value() - tops[index])

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fit and abs(event.angleDelta().y()) >= abs(event.angleDelta().x()):
            event.ignore()
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_width()
        self._settling.start()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.forget_layouts()
        super().changeEvent(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(80), 0)

    def _fit_width(self) -> None:
        left, wanted = self._column
        # Room is always left for the scroll bar. If it narrowed the text by appearing, that would
        # change the text's height, and it could flicker on and off.
        bar = 0 if self._fit else self.verticalScrollBar().sizeHint().width()
        room = max(40, self.width() - bar - left)
        if (width := min(room, wanted or room)) != self._width:
            self._width = width
            self.forget_layouts()

    def _within_bounds(self, index: int, offset: int) -> tuple[int, int]:
        if not self.blocks:
            return 0, 0
        below, last = theme.px(_FOOT) - offset, index
        while last < len(self.blocks) and below < self.viewport().height():
            below += self.item(last).height
            last += 1
        offset -= max(0, self.viewport().height() - below)
        while offset < 0 and index > 0:
            index -= 1
            offset += self.item(index).height
        while index + 1 < len(self.blocks) and offset >= self.item(index).height:
            offset -= self._heights[index]
            index += 1
        return index, max(0, offset)

    def _settle(self) -> None:
        """Measure a short text in full, a little at a time, so that its height is exact."""
        deadline = time.perf_counter() + SLICE_SECONDS
        is_short = len(self.blocks) <= _KEPT_LAYOUTS and sum(self._heights) < _MEASURED_HEIGHT
        while is_short and self._width and self._measured < len(self.blocks):
            self.item(self._measured)
            self._measured += 1
            if time.perf_counter() > deadline:
                self._settling.start()
                break
        position = self.top_block, self._top_offset
        if self.isVisible() and not self._fit and self._within_bounds(*position) != position:
            self.scroll_to(*position)
        self._sync_bars()

    def _sync_bars(self) -> None:
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        total, viewport = sum(self._heights), self.viewport()
        self._is_syncing = True
        across.setRange(0, max(0, self._column[0] + self._widest - 1 - viewport.width()))
        across.setPageStep(viewport.width())
        across.setSingleStep(theme.px(24))
        if self._fit:
            bar = across.sizeHint().height() if across.maximum() else 0
            self.setFixedHeight(min(max(total, theme.px(22)) + bar, _HIGHEST_WIDGET))
        elif not down.isSliderDown():
            down.setRange(0, max(0, total + theme.px(_FOOT) - viewport.height()))
            down.setPageStep(viewport.height() - theme.px(24))
            down.setSingleStep(theme.px(24))
            down.setValue(sum(self._heights[: self.top_block]) + self._top_offset)
        self._is_syncing = False
