"""The List: one line a todo, under a heading for each status."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from solo_desktop.core.todos.groups import TodoGroup
from solo_desktop.core.todos.model import STATUS_LABELS, STATUSES, Status, TodoRow
from solo_desktop.ui.shell.state import WindowState
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.ink import Ink, current_ink
from solo_desktop.ui.views.todos.list.table import TodoTable
from solo_desktop.ui.views.todos.marks import marks_of, paint_marks, paint_status, title_tone
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.pictures import Pictures
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.painting import fill_rounded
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
        self._table, self._pictures = table, Pictures()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        ink, rect, row = current_ink(), option.rect, index.row()
        colors, hovered = ink.colors, QStyle.StateFlag.State_MouseOver in option.state
        if group := self._table.todos.heading_at(row):
            _paint_heading(painter, ink, rect, group, hovered)
        elif todo := self._table.todos.todo_at(row):
            selection = self._table.selection
            is_cursor, is_selected = todo.id == selection.cursor, todo.id in selection.selected
            ground = colors.hover if hovered or is_cursor else colors.window
            if is_selected or (is_cursor and not selection.selected):
                ground = colors.selection
            look = is_selected, ago(todo.completed_at or todo.updated_at)
            self._pictures.paint(
                painter, rect, todo, ground, look, partial(_paint_todo, todo, *look)
            )
            if is_cursor and selection.selected:
                painter.fillRect(rect.x(), rect.y(), 2, rect.height(), colors.accent)
        else:
            unread = QRect(_MARGIN, rect.center().y() - 4, rect.width() // 3, 8)
            fill_rounded(painter, unread, colors.surface, 4)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)


def _paint_heading(
    painter: QPainter, ink: Ink, rect: QRect, group: TodoGroup, hovered: bool
) -> None:
    painter.fillRect(rect, ink.colors.sidebar)
    x, y, label = _MARGIN + ink.px(24), rect.center().y(), STATUS_LABELS[group.status]
    ink.icon(painter, _MARGIN, y, "chevron-down" if group.ids else "chevron-right", "muted", 16)
    ink.write(painter, x, y, label, "text", ink.bold)
    ink.write(painter, x + ink.bold.width(label) + 8, y, f"{group.size:,}", "muted", ink.plain)
    if hovered and group.status != "completed":
        ink.icon(painter, rect.width() - _MARGIN - ink.px(16), y, "plus", "muted", 16)


def _paint_todo(todo: TodoRow, selected: bool, when: str, painter: QPainter, rect: QRect) -> None:
    ink = current_ink()
    left, right, y = _MARGIN + ink.px(24), rect.width() - _MARGIN, rect.center().y()
    paint_status(painter, ink, _MARGIN, y, todo, selected)
    if right > ink.px(_ROOM_FOR_TIMES):
        ink.write(painter, right - ink.small.width(when), y, when, "muted", ink.small)
        right -= max(ink.small.width(when) + ink.px(10), ink.px(36))
    number = f"#{todo.id}"
    ink.write(painter, left, y, number, "muted", ink.small)
    # By digits rather than by measure, so that titles line up.
    left += ink.px(12 + 8 * max(len(number), 3))
    room = right - left
    title_share = max(room * 11 // 20, min(ink.px(190), room - ink.px(24)))
    kept = min(ink.plain.width(todo.title) + 12, title_share)
    room -= paint_marks(painter, ink, range(left + kept, right), y, marks_of(todo))
    ink.write(painter, left, y, ink.plain.fitted(todo.title, room), title_tone(todo), ink.plain)
