"""Changing the manual order in a table of todos, by dragging or by keys."""

from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.arranging.model import share_an_order
from solo_desktop.core.todos.families.ordering import Side
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.views.todos.list.table import TodoTable
from solo_desktop.ui.widgets.painting import fill_rounded

_SCROLL_EDGE, _THICKNESS = 24, 2


class _Gap(NamedTuple):
    side: Side
    row: int
    y: int


class Reordering(QWidget):
    """As a widget it is the line that shows where the carried todos would go."""

    def __init__(self, table: TodoTable) -> None:
        super().__init__(table.viewport())
        self._table, self._todos = table, table.todos
        self._carried: list[int] = []
        self._gripped: TodoRow | None = None
        self._group_key = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        table.drag_started.connect(self._pick_up)
        table.dragged.connect(self._carry)
        table.dropped.connect(self._drop)
        table.drag_cancelled.connect(self._put_down)

    def shift(self, direction: int) -> bool:
        """Past the next todo that shares an order with the one under the cursor."""
        row = self._table.cursor_row
        if not (self._table.holds_cursor and self._grip(row)):
            return False
        onwards = takewhile(self._todos.id_at, count(row + direction, direction))
        others = (r for r in self._peers(onwards) if self._todos.id_at(r) not in self._carried)
        passed = next(others, None)
        if passed is not None:
            self._place("before" if direction < 0 else "after", passed)
        return passed is not None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_rounded(painter, self.rect(), theme.colors().accent, 1)

    def _grip(self, row: int) -> bool:
        """Completed todos and the results of a search have an order of their own."""
        todo, selected = self._todos.todo_at(row), self._table.selection.selected
        self._group_key = self._todos.group_of(row).key if todo else ""
        if todo is None or self._group_key == "completed" or self._todos.snapshot.wanted.query:
            self._gripped = None
            return False
        self._gripped, self._carried = todo, [todo.id]
        if todo.id in selected:
            self._carried = [each for each in self._todos.group_of(row).ids if each in selected]
        return True

    def _peers(self, rows: Iterable[int]) -> Iterator[int]:
        for row in filter(self._todos.id_at, rows):
            todo, group = self._todos.todo_at(row), self._todos.group_of(row)
            if self._gripped is None or group.key != self._group_key:
                continue
            if todo is not None:
                if share_an_order(self._gripped, todo):
                    yield row
            # A sibling can be beyond the loaded rows, on the far side of a large family.
            elif self._todos.depth_at(row) == group.depths.get(self._gripped.id):
                yield row

    def _gap_at(self, point: QPoint) -> _Gap | None:
        """The nearest place on screen where the carried todos may go, unless they are there."""
        table, spot = self._table, self._table.viewport().mapFromGlobal(point)
        if not 0 <= spot.x() < table.viewport().width():
            return None
        gaps = []
        for row in self._peers(table.rows_on_screen()):
            depth = self._todos.depth_at(row)
            beyond = next(r for r in count(row + 1) if self._todos.depth_at(r) <= depth)
            gaps.append(_Gap("before", row, table.row_rect(row).top()))
            gaps.append(_Gap("after", row, table.row_rect(beyond - 1).bottom() + 1))
        nearest = min(gaps, key=lambda gap: abs(gap.y - spot.y()), default=None)
        own = {gap.y for gap in gaps if self._todos.id_at(gap.row) in self._carried}
        return None if nearest is None or nearest.y in own else nearest

    def _pick_up(self, todo_id: int, pressed_at: QPoint) -> None:
        near = self._table.rowAt(self._table.viewport().mapFromGlobal(pressed_at).y())
        row = self._todos.row_of(todo_id, near)
        self._grip(-1 if row is None else row)

    def _carry(self, point: QPoint) -> None:
        viewport, bar = self._table.viewport(), self._table.verticalScrollBar()
        y = viewport.mapFromGlobal(point).y()
        if y < _SCROLL_EDGE:
            bar.setValue(bar.value() - _SCROLL_EDGE)
        elif y > viewport.height() - _SCROLL_EDGE:
            bar.setValue(bar.value() + _SCROLL_EDGE)
        if gap := self._gap_at(point):
            left, top = self._table.status_area(gap.row).left(), max(gap.y - _THICKNESS, 0)
            self.setGeometry(QRect(left, top, viewport.width() - left - 6, _THICKNESS))
        self.setVisible(gap is not None)

    def _drop(self, point: QPoint) -> None:
        if gap := self._gap_at(point):
            self._place(gap.side, gap.row)
        self._put_down()

    def _place(self, side: Side, row: int) -> None:
        self._table.pane.placed.emit(self._carried, side, self._todos.id_at(row))

    def _put_down(self) -> None:
        self._gripped = None
        self.hide()
