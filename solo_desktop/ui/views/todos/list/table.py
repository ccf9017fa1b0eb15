"""Painted rows of todos that stay where they are while agents reorder the rest."""

from itertools import chain

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip

from solo_desktop.core.todos.model import Status
from solo_desktop.ui import theme
from solo_desktop.ui.views.todos.feed import MARGIN, Snapshot
from solo_desktop.ui.views.todos.list.model import TodoModel
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.painting import text_width
from solo_desktop.ui.widgets.rows import RowTable

Key = Qt.Key
# More rows are asked for once an unread one comes this close to the screen.
_READ_AHEAD = MARGIN // 4
_INSET = QPoint(10, 2)


class TodoTable(RowTable):
    """It tracks drags itself, since Qt's drag and drop runs a nested event loop, which would stall
    the window's coroutines. The points that it reports for them are on the screen."""

    drag_started = Signal(int, QPoint)
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)
    drag_cancelled = Signal()
    sideways = Signal(int)

    def __init__(self, pane: TodoPane, only: Status | None, row_height: int, name: str) -> None:
        super().__init__(row_height)
        self.pane, self.selection = pane, pane.selection
        self.todos = TodoModel(self, only, self.selection)
        self.holds_cursor = False
        self.cursor_row = 0
        self._pressed: int | None = None
        self._pressed_at = QPoint()
        self._is_dragging = False
        # The row that a key or a click is taking the cursor to. Its todo may have others too.
        self._aimed_at: int | None = None
        self.setModel(self.todos)
        self.setAccessibleName(name)
        self.setSelectionMode(RowTable.SelectionMode.NoSelection)
        self.setAutoScroll(False)
        self.selection.changed.connect(self._follow_cursor)
        self.verticalScrollBar().valueChanged.connect(self._ask_for_missing_rows)
        self.verticalScrollBar().valueChanged.connect(pane.scrolled)

    def rows_on_screen(self) -> range:
        height, top = self._height(), self.verticalScrollBar().value()
        last = (top + self.viewport().height()) // height
        return range(top // height, min(last + 1, self.todos.rowCount()))

    def positions_on_screen(self) -> dict[str, range]:
        return self.todos.positions_in_groups(self._rows_nearby())

    def take(self, snapshot: Snapshot) -> None:
        """A new filter scrolls to the top. Otherwise the todos on screen keep their places."""
        if snapshot.groups is self.todos.snapshot.groups:
            self._take_rows(snapshot)
            return
        bar = self.verticalScrollBar()
        if snapshot.wanted == self.todos.snapshot.wanted:
            top = bar.value()
        else:
            top = self.cursor_row = 0
        landmarks = self._landmarks() if top else {}
        self.todos.take(snapshot)
        self.updateGeometries()
        bar.setValue(top + self._shift_of(landmarks) * self._height())
        self._follow_cursor()
        self._ask_for_missing_rows()

    def neighbour(self, distance: int) -> int | None:
        count, direction = self.todos.rowCount(), -1 if distance < 0 else 1
        if self.selection.cursor is None and abs(distance) == 1:
            row, direction = self.rows_on_screen().start, 1
        else:
            # If the cursor's todo has left the list, the next one is now in that very row.
            is_next_here = distance == 1 and not self.holds_cursor
            row = self.cursor_row if is_next_here else self.cursor_row + distance
        row = min(max(row, 0), count - 1)
        # That row may be a heading, and so may those beside it if their groups are collapsed.
        ways = (range(row, count), range(row, -1, -1))[::direction]
        row = self._aimed_at = next(filter(self.todos.id_at, chain(*ways)), -1)
        if self.todos.id_at(row) == self.selection.cursor:
            # The same todo in another group: the selection will report no change.
            self._follow_cursor()
        return self.todos.id_at(row)

    def reveal(self, todo_id: int) -> None:
        if (row := self.todos.row_of(todo_id, self.cursor_row)) is not None:
            for beside in filter(self.todos.heading_at, (row + 1, row - 1)):
                self.scrollTo(self.todos.index(beside))
            self.scrollTo(self.todos.index(row))

    def rect_of(self, todo_id: int | None) -> QRect | None:
        """The rectangle of that todo's row, if it is on screen."""
        rows = (row for row in self.rows_on_screen() if self.todos.id_at(row) == todo_id)
        row = next(rows, None) if todo_id is not None else None
        return None if row is None else self.row_rect(row)

    def corner_of(self, todo_id: int | None) -> QPoint | None:
        rect = self.rect_of(todo_id)
        return None if rect is None else self.viewport().mapToGlobal(rect.bottomLeft()) + _INSET

    def row_rect(self, row: int) -> QRect:
        return self.visualRect(self.todos.index(row))

    def status_area(self, row: int) -> QRect:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        """While a todo is carried, keys do nothing, except that Esc puts it back."""
        if not (isinstance(event, QKeyEvent) and self._is_dragging):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and event.key() == Key.Key_Escape:
            self._is_dragging = False
            self.drag_cancelled.emit()
        event.accept()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, all_rows = max(len(self.rows_on_screen()) - 2, 1), self.todos.rowCount()
        forwards = {Key.Key_Down: 1, Key.Key_PageDown: page, Key.Key_End: all_rows}
        backwards = {Key.Key_Up: -1, Key.Key_PageUp: -page, Key.Key_Home: -all_rows}
        steps = {key.value: step for key, step in (forwards | backwards).items()}
        if event.key() in steps:
            self.pane.step(steps[event.key()])
        elif event.key() in (Key.Key_Left, Key.Key_Right):
            self.sideways.emit(1 if event.key() == Key.Key_Right else -1)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Remember the todo pressed, since an agent's write may move the rows before the
        release."""
        point = event.position().toPoint()
        row, self._pressed = self.rowAt(point.y()), None
        todo_id = self.todos.id_at(row)
        if event.button() != Qt.MouseButton.LeftButton or todo_id is None:
            return
        if not event.modifiers() and self.status_area(row).contains(point):
            corner = self.status_area(row).bottomLeft()
            self.pane.status_clicked.emit(todo_id, self.viewport().mapToGlobal(corner))
        else:
            self._pressed, self._pressed_at = todo_id, event.globalPosition().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """It does not call Qt's own, which would move the current row with the mouse."""
        point = event.globalPosition().toPoint()
        is_far = (point - self._pressed_at).manhattanLength() > QApplication.startDragDistance()
        if self._pressed is not None and is_far:
            self.drag_started.emit(self._pressed, self._pressed_at)
            self._pressed, self._is_dragging = None, True
        if self._is_dragging:
            self.dragged.emit(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, point = self._pressed, None, event.position().toPoint()
        if self._is_dragging:
            self._is_dragging = False
            self.dropped.emit(event.globalPosition().toPoint())
        elif pressed is not None and self.viewport().rect().contains(point):
            self._aimed_at = self.rowAt(point.y())
            self.pane.click(pressed, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.pane.open_menu(event, self.todos.id_at(self.rowAt(event.y())))

    def viewportEvent(self, event: QEvent) -> bool:
        """Show a tooltip only if the title is so long that it, or a mark, may have been cut."""
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            todo = self.todos.todo_at(self.rowAt(event.y()))
            is_long = todo and text_width(todo.title, theme.font()) > self.width() * 0.45
            text = tooltip(describe(todo)) if todo and is_long else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._ask_for_missing_rows()

    def _height(self) -> int:
        return self.verticalHeader().defaultSectionSize()

    def _take_rows(self, snapshot: Snapshot) -> None:
        """No todo has moved, so only the rows that changed are painted again."""
        todos, shown = self.todos, self.rows_on_screen()
        before = [todos.todo_at(row) for row in shown]
        todos.snapshot = snapshot
        for row, earlier in zip(shown, before, strict=True):
            if todos.todo_at(row) != earlier:
                todos.dataChanged.emit(todos.index(row), todos.index(row))
        self._ask_for_missing_rows()

    def _landmarks(self) -> dict[int, int]:
        """Three todos on screen, with their rows, by which to keep the scroll position.

        One would not do, as it may be the very todo that an agent moved. `_shift_of` takes the
        median.
        """
        rows = [row for row in self.rows_on_screen() if self.todos.id_at(row)]
        sample = rows and (rows[0], rows[len(rows) // 2], rows[-1])
        return {todo_id: row for row in sample if (todo_id := self.todos.id_at(row))}

    def _shift_of(self, landmarks: dict[int, int]) -> int:
        found = ((self.todos.row_of(todo_id, row), row) for todo_id, row in landmarks.items())
        shifts = [now - before for now, before in found if now is not None]
        return sorted(shifts)[1] if len(shifts) == 3 else min(shifts, key=abs, default=0)

    def _follow_cursor(self) -> None:
        near = self.cursor_row if self._aimed_at is None else self._aimed_at
        row, self._aimed_at = self.todos.row_of(self.selection.cursor, near), None
        self.holds_cursor = row is not None
        if row is not None:
            self.cursor_row = row
            # A screen reader follows the current index.
            keep = QItemSelectionModel.SelectionFlag.NoUpdate
            self.selectionModel().setCurrentIndex(self.todos.index(row), keep)
        self.viewport().update()

    def _rows_nearby(self) -> range:
        seen = self.rows_on_screen()
        return range(seen.start - _READ_AHEAD, seen.stop + _READ_AHEAD)

    def _ask_for_missing_rows(self) -> None:
        nearby = self._rows_nearby()
        if any(self.todos.id_at(row) and not self.todos.todo_at(row) for row in nearby):
            self.pane.rows_wanted.emit()
