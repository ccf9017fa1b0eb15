"""The List: one line a todo, under a heading for each status."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from solo_desktop.core.todos.groups import TodoGroup
from solo_desktop.core.todos.model import STATUS_LABELS, STATUSES, Status, TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.shell.state import WindowState
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.list.table import TodoTable
from solo_desktop.ui.views.todos.marks import marks_of, paint_marks, paint_status, title_color
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded, text_width
from solo_desktop.ui.widgets.rows import Index
from solo_desktop.ui.wording import ago

_COLLAPSED = "todos/collapsed"
_MARGIN, _ADD_WIDTH = 16, 44
_ROOM_FOR_TIMES = 420


class ListPane(TodoPane):
    def __init__(self, parent: QWidget, selection: Selection, state: WindowState) -> None:
        super().__init__(parent, selection)
        self._state = state
        self._collapsed = set(str(state.value(_COLLAPSED, "completed")).split())
        self.table = TodoTable(self, STATUSES, 36, "Todos")
        self.table.setItemDelegate(_RowPainter(self.table))
        self.table.heading_clicked.connect(self._heading_clicked)
        self.setLayout(column(self.table))
        self.setFocusProxy(self.table)

    def statuses(self) -> tuple[Status, ...]:
        return tuple(status for status in STATUSES if status not in self._collapsed)

    def toggle_group(self, status: Status) -> None:
        self._collapsed ^= {status}
        self._state.set_value(_COLLAPSED, " ".join(self._collapsed))
        self.statuses_changed.emit()

    def positions_on_screen(self) -> dict[Status, range]:
        return self.table.positions_on_screen()

    def take(self, snapshot: Snapshot) -> None:
        self.table.take(snapshot)

    def shown_ids(self) -> Sequence[int]:
        return self.table.todos.ids()

    def shows(self, todo_id: int) -> bool:
        return self.table.todos.row_of(todo_id) is not None

    def neighbour(self, distance: int) -> int | None:
        return self.table.neighbour(distance)

    def reveal(self, todo_id: int) -> None:
        self.table.reveal(todo_id)

    def corner_of(self, todo_id: int | None) -> QPoint:
        return self.table.corner_of(todo_id) or super().corner_of(todo_id)

    def _heading_clicked(self, status: Status, point: QPoint) -> None:
        if status != "completed" and point.x() > self.table.viewport().width() - _ADD_WIDTH:
            self.add_asked.emit(status)
        else:
            self.toggle_group(status)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, table: TodoTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, rect, row = theme.colors(), option.rect, index.row()
        hovered = QStyle.StateFlag.State_MouseOver in option.state
        line = rect.adjusted(_MARGIN, 0, -_MARGIN, -2)
        if group := self._table.todos.heading_at(row):
            painter.fillRect(rect, colors.sidebar)
            _paint_heading(painter, line, group, hovered)
        elif todo := self._table.todos.todo_at(row):
            selection = self._table.selection
            is_cursor, is_selected = todo.id == selection.cursor, todo.id in selection.selected
            if is_selected or (is_cursor and not selection.selected):
                painter.fillRect(rect, colors.selection)
            elif hovered or is_cursor:
                painter.fillRect(rect, colors.hover)
            if is_cursor and selection.selected:
                painter.fillRect(rect.x(), rect.y(), 2, rect.height(), colors.accent)
            _paint_todo(painter, line, todo, is_selected)
        else:
            placeholder = QRect(_MARGIN, rect.center().y() - 4, rect.width() // 3, 8)
            fill_rounded(painter, placeholder, colors.surface, 4)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)


def _paint_heading(painter: QPainter, line: QRect, group: TodoGroup, hovered: bool) -> None:
    colors, bold = theme.colors(), theme.font(weight=theme.BOLD)
    icons.paint_at_left(painter, line, "chevron-down" if group.ids else "chevron-right", "muted")
    words = line.adjusted(theme.px(24), 0, 0, 0)
    taken = draw_text(painter, words, STATUS_LABELS[group.status], colors.text, bold)
    words.setLeft(words.left() + taken + 8)
    draw_text(painter, words, f"{group.size:,}", colors.muted, theme.font())
    if hovered and group.status != "completed":
        words.setLeft(line.right() + 1 - theme.px(icons.SIZE))
        icons.paint_at_left(painter, words, "plus", "muted")


def _paint_todo(painter: QPainter, line: QRect, todo: TodoRow, selected: bool) -> None:
    muted, small, px = theme.colors().muted, theme.font(12), theme.px
    paint_status(painter, line, todo, selected)
    room = line.adjusted(px(24), 0, 0, 0)
    if line.right() >= px(_ROOM_FOR_TIMES):
        when = ago(todo.completed_at or todo.updated_at)
        taken = draw_text(painter, room, when, muted, small, Qt.AlignmentFlag.AlignRight)
        room.setRight(room.right() - max(taken + px(10), px(36)))
    number = f"#{todo.id}"
    draw_text(painter, room, number, muted, small)
    # The number's room goes by its count of digits, not by its width, so that titles line up.
    room.setLeft(room.left() + px(12 + 8 * max(len(number), 3)))
    # The marks may take whatever the title leaves, and up to 45% of the room in any case.
    title_share = max(room.width() * 11 // 20, min(px(190), room.width() - px(24)))
    kept = min(text_width(todo.title, theme.font()) + 12, title_share)
    taken = paint_marks(painter, room.adjusted(kept, 0, 0, 0), marks_of(todo))
    draw_text(painter, room.adjusted(0, 0, -taken, 0), todo.title, title_color(todo), theme.font())
