"""The List: one line a todo, under a heading for each status."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QPoint, QRect, QSettings, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from solo_desktop.core.todos.model import STATUS_LABELS, STATUSES, Status, TodoRow
from solo_desktop.ui import icons, theme
from solo_desktop.ui.todos.feed import Snapshot, Span
from solo_desktop.ui.todos.marks import is_dimmed, marks_of, paint_marks
from solo_desktop.ui.todos.model import Group
from solo_desktop.ui.todos.pane import Pane
from solo_desktop.ui.todos.selection import Selection
from solo_desktop.ui.todos.table import TodoTable
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.rows import Index, draw_text, fill_rounded
from solo_desktop.ui.widgets.times import ago

_COLLAPSED = "todos/collapsed"
_ADD_WIDTH = 44
_ROOM_FOR_TIMES = 420


class GroupedList(Pane):
    def __init__(self, selection: Selection, state: QSettings) -> None:
        super().__init__(selection)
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
        self._state.setValue(_COLLAPSED, " ".join(self._collapsed))
        self.statuses_changed.emit()

    def spans(self) -> list[Span]:
        return self.table.spans()

    def take(self, snapshot: Snapshot) -> None:
        self.table.take(snapshot)

    def shown_ids(self) -> Sequence[int]:
        return list(chain.from_iterable(group.ids for group in self.table.todos.groups))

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
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        if group := self._table.todos.heading_at(row):
            _paint_heading(painter, rect, group, hovered)
        elif todo := self._table.todos.todo_at(row):
            selection = self._table.selection
            is_cursor, is_selected = todo.id == selection.cursor, todo.id in selection.selected
            if is_selected or (is_cursor and not selection.selected):
                painter.fillRect(rect, colors.selection)
            elif hovered or is_cursor:
                painter.fillRect(rect, colors.hover)
            if is_cursor and selection.selected:
                painter.fillRect(rect.x(), rect.y(), 2, rect.height(), colors.accent)
            _paint_todo(painter, rect.adjusted(16, 0, -16, -1), todo, is_selected)
        else:
            unread = QRect(rect.x() + 16, rect.center().y() - 4, rect.width() // 3, 8)
            fill_rounded(painter, unread, colors.surface, 4)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)


def _paint_heading(painter: QPainter, rect: QRect, group: Group, hovered: bool) -> None:
    colors, size = theme.colors(), theme.px(icons.SIZE)
    painter.fillRect(rect, colors.sidebar)
    area = rect.adjusted(16, 0, -16, -1)
    chevron = "chevron-down" if group.ids else "chevron-right"
    icons.paint(painter, QRect(area.x(), area.y(), size, area.height()), chevron, colors.muted)
    if hovered and group.status != "completed":
        icons.paint(painter, area.adjusted(area.width() - size, 0, 0, 0), "plus", colors.muted)
    area.setLeft(area.x() + size + 8)
    label, font = STATUS_LABELS[group.status], theme.font(13, theme.BOLD)
    area.setLeft(area.x() + draw_text(painter, area, label, colors.text, font) + 8)
    draw_text(painter, area, f"{group.size:,}", colors.muted, theme.font())


def _paint_todo(painter: QPainter, area: QRect, todo: TodoRow, is_selected: bool) -> None:
    colors, size, small, font = theme.colors(), theme.px(icons.SIZE), theme.font(12), theme.font()
    icon = ("selected", colors.accent) if is_selected else icons.status_icon(todo.status)
    icons.paint(painter, QRect(area.x(), area.y(), size, area.height()), *icon)
    if area.width() > theme.px(_ROOM_FOR_TIMES):
        when, right = ago(todo.completed_at or todo.updated_at), Qt.AlignmentFlag.AlignRight
        taken = draw_text(painter, area, when, colors.muted, small, right)
        area.setRight(area.right() - max(taken + theme.px(10), theme.px(36)))
    area.setLeft(area.x() + size + 8)
    number = f"#{todo.id}"
    draw_text(painter, area, number, colors.muted, small)
    # By digits rather than by measure, so that titles line up.
    area.setLeft(area.x() + theme.px(12 + 8 * max(len(number), 3)))
    if marks := marks_of(todo):
        title_width = QFontMetrics(font).horizontalAdvance(todo.title[:120]) + 12
        kept = min(title_width, max(area.width() * 9 // 20, min(theme.px(190), area.width() - 24)))
        taken = paint_marks(painter, area.adjusted(kept, 0, 0, 0), marks)
        area.setRight(area.right() - taken)
    draw_text(painter, area, todo.title, colors.muted if is_dimmed(todo) else colors.text, font)
