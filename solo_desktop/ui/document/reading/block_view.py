"""Blocks on screen, with selection and copy."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTextBoundaryFinder, QTimer
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.markdown.lines import common_ends
from solo_desktop.ui import theme
from solo_desktop.ui.document.offsets import from_qt, qt_length
from solo_desktop.ui.document.reading.blocks import BULLET, Block
from solo_desktop.ui.document.reading.layouts import BlockLayout
from solo_desktop.ui.document.reading.painting import paint_block
from solo_desktop.ui.document.reading.scroller import BlockScroller
from solo_desktop.ui.document.reading.typesetting import Typesetter
from solo_desktop.ui.widgets.menus import Menu

END = 2**30
_MOST_LAID_OUT_FOR_COPY = 300
_NEARBY = 300


class Point(NamedTuple):
    block: int
    position: int


class BlockView(BlockScroller):
    def __init__(self, typesetter: Typesetter, fit: bool) -> None:
        super().__init__(typesetter, fit)
        self.placeholder, self.placeholder_indent = "", 0
        self._anchor = self._cursor = Point(0, 0)
        self._pointer = QPoint()
        self._dragging = QTimer(self, interval=30)
        self._dragging.timeout.connect(self._drag_on)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus if fit else Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    @property
    def selection(self) -> tuple[Point, Point]:
        return min(self._anchor, self._cursor), max(self._anchor, self._cursor)

    @property
    def has_selection(self) -> bool:
        return self._anchor != self._cursor and bool(self.blocks)

    def select(self, anchor: Point, cursor: Point) -> None:
        self._anchor, self._cursor = anchor, cursor
        self.viewport().update()

    def select_all(self) -> None:
        self.select(Point(0, 0), Point(max(0, len(self.blocks) - 1), END))

    def selected_text(self) -> str:
        if not self.has_selection:
            return ""
        first, last = self.selection
        is_short = last.block - first.block < _MOST_LAID_OUT_FOR_COPY
        parts = []
        for index in range(first.block, last.block + 1):
            block = self.blocks[index]
            is_edge = index in (first.block, last.block)
            is_shown = (is_short or is_edge) and not block.diagram
            text = self.item(index).text if is_shown else block.text
            start, end = self._selected_in(index)
            if index > first.block:
                parts.append("" if block.mid_line else "\n" if block.tight else "\n\n")
            if not start and first.block != last.block and block.markers:
                parts.append(_marker(block))
            parts.append(text[from_qt(text, start) : from_qt(text, end)] if is_edge else text)
        return "".join(parts)

    def copy(self) -> None:
        if self.has_selection:
            QGuiApplication.clipboard().setText(self.selected_text())

    def start_over(self, blocks: list[Block], heights: list[int]) -> None:
        self.select(Point(0, 0), Point(0, 0))
        self.show_blocks([], [], 0)
        self.forget_layouts()
        self.show_blocks(blocks, heights, 0)

    def replace_blocks(self, blocks: list[Block], heights: list[int]) -> None:
        """Show a new version. The scroll position and the selection stay with their text."""
        old = self.blocks
        head, tail = common_ends(old, blocks)
        heights[:head] = self._heights[:head]
        heights[len(blocks) - tail :] = self._heights[len(old) - tail :]

        def carry(index: int) -> int:
            if index < head or not old:
                return index
            if index >= len(old) - tail:
                return index + len(blocks) - len(old)
            return _nearest(blocks, old[index], index)

        ends = [Point(carry(end.block), end.position) for end in (self._anchor, self._cursor)]
        at_start = self.top_block == 0
        self.show_blocks(blocks, heights, 0 if at_start else carry(self.top_block))
        self.select(*ends)

    def hit(self, pointer: QPoint) -> tuple[int, BlockLayout, QPointF] | None:
        """The block under a point of the viewport, and that point within it."""
        for index, top, item in self.items_between(pointer.y(), pointer.y() + 1):
            return index, item, QPointF(pointer.x() - self.left_of(item), pointer.y() - top)
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.blocks:
                painter.setFont(theme.font(14))
                painter.setPen(theme.colors().muted)
                painter.drawText(
                    self.left_of(None) + self.placeholder_indent, theme.px(16), self.placeholder
                )
            area = event.rect()
            for index, top, item in self.items_between(area.top(), area.bottom() + 1):
                painter.resetTransform()
                painter.translate(self.left_of(item), top)
                self.paint_item(painter, index, item)

    def paint_item(self, painter: QPainter, index: int, item: BlockLayout) -> None:
        paint_block(painter, item, self.marks(index, item), self.todo_of_box(index))

    def todo_of_box(self, index: int) -> TodoRow | None:
        """The todo whose state the block's task box shows."""
        return None

    def marks(self, index: int, item: BlockLayout) -> list[tuple[int, int, QColor]]:
        start, end = self._selected_in(index)
        return [(start, end, theme.colors().text_selection)] if start < end else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            point = self._point_at(event.position().toPoint())
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.select(self._anchor if extends else point, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._pointer = event.position().toPoint()
            self._dragging.start()
            self._drag_on()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging.stop()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.blocks:
            return
        index, position = self._point_at(event.position().toPoint())
        words = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Word, self.item(index).text)
        words.setPosition(position)
        end = max(words.toNextBoundary(), 0)
        self.select(Point(index, max(words.toPreviousBoundary(), 0)), Point(index, end))

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self.wants_key(event):
            event.accept()
            return True
        return super().event(event)

    def wants_key(self, event: QKeyEvent) -> bool:
        keys = QKeySequence.StandardKey
        return event.matches(keys.SelectAll) or (event.matches(keys.Copy) and self.has_selection)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.select_all()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        elif event.key() == Qt.Key.Key_Space:
            self.scroll_by(bar.pageStep())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = Menu(self)
        self.fill_menu(menu, event.pos())
        menu.popup(event.globalPos())

    def fill_menu(self, menu: Menu, pointer: QPoint) -> None:
        menu.add("Copy", self.copy, enabled=self.has_selection)
        menu.add("Select all", self.select_all)

    def _selected_in(self, index: int) -> tuple[int, int]:
        first, last = self.selection
        if not first.block <= index <= last.block:
            return 0, 0
        start = first.position if index == first.block else 0
        return start, last.position if index == last.block else END

    def _point_at(self, pointer: QPoint) -> Point:
        if hit := self.hit(QPoint(pointer.x(), max(0, pointer.y()))):
            return Point(hit[0], hit[1].position_at(hit[2]))
        last = len(self.blocks) - 1
        return Point(last, qt_length(self.item(last).text)) if self.blocks else Point(0, 0)

    def _drag_on(self) -> None:
        y, height = self._pointer.y(), self.viewport().height()
        if beyond := min(y, 0) or max(y - height, 0):
            self.scroll_by(max(-height, min(beyond, height)))
        self.select(self._anchor, self._point_at(QPoint(self._pointer.x(), min(y, height))))


def _marker(block: Block) -> str:
    label = block.markers[-1][1].replace(BULLET, "-")
    box = {None: "", True: "[x] ", False: "[ ] "}[block.checked]
    return f"{'  ' * (len(block.nesting) - 1)}{label} {box}"


def _nearest(blocks: list[Block], block: Block, index: int) -> int:
    for distance in range(_NEARBY):
        for at in (index + distance, index - distance):
            if 0 <= at < len(blocks) and blocks[at] == block:
                return at
    return max(0, min(index, len(blocks) - 1))
