"""The Board: a column for each status, and cards that are dragged between them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from solo_desktop.ui.actions import bind
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.views.todos.board.column import BoardColumn, CardTable, card_in
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.pickers import WORKFLOW
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.layout import Panel, column, row

_SCROLL_EDGE = 24


class BoardPane(TodoPane):
    def __init__(self, parent: QWidget, selection: Selection) -> None:
        super().__init__(parent, selection)
        self._scroller = QScrollArea(self, widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._scroller))
        side_by_side = row(spacing=8, margins=12)
        ground = Panel(side_by_side)
        self._scroller.setWidget(ground)
        self.columns = {status: BoardColumn(ground, self, status) for status in WORKFLOW}
        self._current = self.columns["open"]
        self._carried: list[int] = []
        self._source: BoardColumn | None = None
        self._grip = QPoint()
        self._ghost = QLabel(self)
        self._ghost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._ghost.hide()
        self.setFocusProxy(self._current.table)
        for each in self.columns.values():
            side_by_side.addWidget(each, 1)
            each.table.drag_started.connect(partial(self._pick_up, each))
            each.table.dragged.connect(self._carry)
            each.table.dropped.connect(self._drop)
            each.table.sideways.connect(self._step_sideways)
            each.table.drag_cancelled.connect(self._put_down)
        for action, direction in ((actions.CARD_LEFT, -1), (actions.CARD_RIGHT, 1)):
            bind(self, action, partial(self._move_sideways, direction), within=self)
        selection.changed.connect(self._follow_cursor)

    def positions_on_screen(self) -> dict[str, range]:
        return {str(status): each.table.rows_on_screen() for status, each in self.columns.items()}

    def take(self, snapshot: Snapshot) -> None:
        for each in self.columns.values():
            each.take(snapshot)
        self._follow_cursor()

    def shown_ids(self) -> Sequence[int]:
        return [todo_id for table in self._tables() for todo_id in table.todos.ids()]

    def shows(self, todo_id: int) -> bool:
        return self._current.table.todos.snapshot.lists(todo_id)

    def neighbour(self, distance: int) -> int | None:
        found = (table.neighbour(distance) for table in (self._current.table, *self._tables()))
        return next(filter(None, found), None)

    def reveal(self, todo_id: int) -> None:
        self._current.table.reveal(todo_id)
        self._scroller.ensureWidgetVisible(self._current, 12, 0)
        if has_focus_within(self):
            self._current.table.setFocus()

    def corner_of(self, todo_id: int | None) -> QPoint:
        return self._current.table.corner_of(todo_id) or super().corner_of(todo_id)

    def shift(self, direction: int) -> bool:
        return self._current.table.reordering.shift(direction)

    def _tables(self) -> list[CardTable]:
        return [each.table for each in self.columns.values()]

    def _follow_cursor(self) -> None:
        holding = (each for each in self.columns.values() if each.table.holds_cursor)
        self._current = next(holding, self._current)

    def _beside(self, direction: int) -> list[BoardColumn]:
        columns = list(self.columns.values())[::direction]
        return columns[columns.index(self._current) + 1 :]

    def _step_sideways(self, direction: int) -> None:
        here = self._current.table
        rect = here.rect_of(self.selection.cursor)
        for table in (each.table for each in self._beside(direction)):
            if rows := table.rows_on_screen():
                row = table.rowAt(rect.center().y()) if rect else rows[0]
                self.go_to(table.todos.id_at(row if row >= 0 else rows[-1]) or 0)
                return

    def _move_sideways(self, direction: int) -> None:
        if self._current.table.holds_cursor and (beside := self._beside(direction)):
            self.moved.emit(self.selection.targets, beside[0].status)

    def _pick_up(self, source: BoardColumn, todo_id: int, pressed_at: QPoint) -> None:
        selected, viewport = self.selection.selected, source.table.viewport()
        self._carried, self._source = list(selected) if todo_id in selected else [todo_id], source
        if rect := source.table.rect_of(todo_id):
            self._grip = pressed_at - viewport.mapToGlobal(card_in(rect).topLeft())
            self._ghost.setPixmap(viewport.grab(card_in(rect)))
            self._ghost.adjustSize()
            self._ghost.show()
            self._ghost.raise_()

    def _carry(self, point: QPoint) -> None:
        if self._carried:
            self._ghost.move(self.mapFromGlobal(point - self._grip))
            target = self._column_at(point)
            for each in self.columns.values():
                each.set_target(each is target)
            x, bar = self.mapFromGlobal(point).x(), self._scroller.horizontalScrollBar()
            if x < _SCROLL_EDGE:
                bar.setValue(bar.value() - _SCROLL_EDGE)
            elif x > self.width() - _SCROLL_EDGE:
                bar.setValue(bar.value() + _SCROLL_EDGE)

    def _drop(self, point: QPoint) -> None:
        carried, target = self._carried, self._column_at(point)
        self._put_down()
        if target is None or not carried:
            return
        # Dropped in their own column they are only reordered, which the column's table does.
        if target is not self._source or not set(carried) <= set(target.table.todos.ids()):
            self.moved.emit(carried, target.status)

    def _put_down(self) -> None:
        self._carried = []
        self._ghost.hide()
        for each in self.columns.values():
            each.set_target(False)

    def _column_at(self, point: QPoint) -> BoardColumn | None:
        under = (
            c for c in self.columns.values() if c.visibleRegion().contains(c.mapFromGlobal(point))
        )
        return next(under, None)
