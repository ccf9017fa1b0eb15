"""The List: one line a todo, in groups, with subtasks under their parents."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.arranging.model import Arrangement, Folds, Grouping
from solo_desktop.ui import theme
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.list.painting import ADDS_TO, INDENT, MARGIN, RowPainter
from solo_desktop.ui.views.todos.list.reordering import Reordering
from solo_desktop.ui.views.todos.list.table import TodoTable
from solo_desktop.ui.views.todos.memory import ViewMemory
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.layout import column

_ADD_WIDTH = 44


class ListTable(TodoTable):
    heading_clicked = Signal(str, QPoint)
    fold_clicked = Signal(int)

    def status_area(self, row: int) -> QRect:
        rect, indent = self.row_rect(row), self.todos.depth_at(row) * theme.px(INDENT)
        return QRect(MARGIN + indent, rect.y(), theme.px(16) + 6, rect.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """If the viewport paints its own ground, Qt scrolls by moving what is already painted.

        The style sheet takes that attribute away each time that it is applied.
        """
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colors().window)
        super().paintEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row, is_left = self.rowAt(point.y()), event.button() == Qt.MouseButton.LeftButton
        if is_left and (group := self.todos.heading_at(row)):
            self.heading_clicked.emit(group.key, point)
        elif is_left and self.todos.can_fold(row) and point.x() < self.status_area(row).left():
            self.fold_clicked.emit(self.todos.id_at(row))
        else:
            super().mousePressEvent(event)


class ListPane(TodoPane):
    def __init__(self, parent: QWidget, selection: Selection, memory: ViewMemory) -> None:
        super().__init__(parent, selection)
        self._memory, self._arrangement = memory, memory.arrangement()
        self.table = ListTable(self, None, 36, "Todos")
        self.table.setItemDelegate(RowPainter(self.table))
        self._reordering = Reordering(self.table)
        self.table.heading_clicked.connect(self._heading_clicked)
        self.table.fold_clicked.connect(self._toggle_fold)
        self.table.sideways.connect(self._step_sideways)
        self.setLayout(column(self.table))
        self.setFocusProxy(self.table)

    def arrangement(self) -> Arrangement:
        return self._arrangement

    def group_by(self, grouping: Grouping) -> None:
        self.table.scrollToTop()
        self._rearrange(self._arrangement._replace(grouping=grouping))

    def toggle_group(self, key: str) -> None:
        self._rearrange(self._arrangement._replace(collapsed=self._arrangement.collapsed ^ {key}))

    def toggle_all_folds(self) -> None:
        folds = Folds(all_folded=not self._arrangement.folds.all_folded)
        todos, row = self.table.todos, self.table.cursor_row
        if folds.all_folded and self.table.holds_cursor:
            # The cursor goes to the top of its family, which stays in sight.
            top = next(each for each in range(row, -1, -1) if not todos.depth_at(each))
            self.selection.move_to(todos.id_at(top))
        self._rearrange(self._arrangement._replace(folds=folds))

    def positions_on_screen(self) -> dict[str, range]:
        return self.table.positions_on_screen()

    def take(self, snapshot: Snapshot) -> None:
        self.table.take(snapshot)

    def shown_ids(self) -> Sequence[int]:
        return self.table.todos.ids()

    def shows(self, todo_id: int) -> bool:
        return self.table.todos.row_of(todo_id, self.table.cursor_row) is not None

    def neighbour(self, distance: int) -> int | None:
        return self.table.neighbour(distance)

    def reveal(self, todo_id: int) -> None:
        self.table.reveal(todo_id)

    def shift(self, direction: int) -> bool:
        return self._reordering.shift(direction)

    def corner_of(self, todo_id: int | None) -> QPoint:
        return self.table.corner_of(todo_id) or super().corner_of(todo_id)

    def _rearrange(self, arrangement: Arrangement) -> None:
        self._arrangement = arrangement
        self._memory.keep_arrangement(arrangement)
        self.arrangement_changed.emit()

    def _toggle_fold(self, todo_id: int) -> None:
        self._rearrange(self._arrangement._replace(folds=self._arrangement.folds.toggled(todo_id)))

    def _step_sideways(self, direction: int) -> None:
        """As in any tree: Right unfolds and then goes in, and Left folds and then goes out."""
        todos, row = self.table.todos, self.table.cursor_row
        todo = todos.todo_at(row) if self.table.holds_cursor else None
        if todo is None:
            return
        if todos.can_fold(row) and todos.is_folded(row) == (direction > 0):
            self._toggle_fold(todo.id)
        elif direction > 0 and todos.can_fold(row):
            self.step(1)
        elif direction < 0 and todo.parent_id and todos.depth_at(row):
            self.go_to(todo.parent_id)

    def _heading_clicked(self, key: str, point: QPoint) -> None:
        if key in ADDS_TO and point.x() > self.table.viewport().width() - _ADD_WIDTH:
            self.add_asked.emit(key)
        else:
            self.toggle_group(key)
