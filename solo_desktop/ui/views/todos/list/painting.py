"""Painting the List's rows: a group's heading, or a todo on one line."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from solo_desktop.core.todos.arranging.model import ShownGroup
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.todos.list.table import TodoTable
from solo_desktop.ui.views.todos.marks import (
    Mark,
    marks_of,
    paint_marks,
    paint_status,
    shown_title,
    title_color,
)
from solo_desktop.ui.views.todos.row_pictures import paint_kept
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded, text_width
from solo_desktop.ui.widgets.rows import Index
from solo_desktop.ui.wording import ago

MARGIN, INDENT = 16, 22
# The groups whose heading offers to add a todo.
ADDS_TO = ("in_progress", "open", "backlog")
_ROOM_FOR_TIMES, _ROOM_FOR_PARENT = 420, 70


class RowPainter(QStyledItemDelegate):
    def __init__(self, table: TodoTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, rect, row = theme.colors(), option.rect, index.row()
        hovered = QStyle.StateFlag.State_MouseOver in option.state
        line = rect.adjusted(MARGIN, 0, -MARGIN, -2)
        if group := self._table.todos.heading_at(row):
            painter.fillRect(rect, colors.sidebar)
            _paint_heading(painter, line, group, hovered)
        elif todo := self._table.todos.todo_at(row):
            selection = self._table.selection
            is_cursor, is_selected = todo.id == selection.cursor, todo.id in selection.selected
            ground = colors.hover if hovered or is_cursor else colors.window
            if is_selected or (is_cursor and not selection.selected):
                ground = colors.selection
            painter.fillRect(rect, ground)
            if is_cursor and selection.selected:
                painter.fillRect(rect.x(), rect.y(), 2, rect.height(), colors.accent)
            depth = self._table.todos.depth_at(row)
            line.setLeft(line.left() + depth * theme.px(INDENT))
            self._paint_family(painter, rect, row, depth)
            is_grouped = self._table.todos.group_of(row).key == f"parent:{todo.parent_id}"
            has_room = line.right() >= theme.px(_ROOM_FOR_TIMES)
            when = ago(todo.completed_at or todo.updated_at) if has_room else ""
            shown = todo, tuple(marks_of(todo)), when, is_selected, not (depth or is_grouped)
            paint_kept(painter, line, ground, _paint_todo, *shown)
        else:
            placeholder = QRect(MARGIN, rect.center().y() - 4, rect.width() // 3, 8)
            fill_rounded(painter, placeholder, colors.surface, 4)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)

    def _paint_family(self, painter: QPainter, rect: QRect, row: int, depth: int) -> None:
        """A line under each ancestor's status, and an arrow to fold the todo's own subtasks."""
        todos, indent = self._table.todos, theme.px(INDENT)
        for level in range(depth - 1 if todos.can_fold(row) else depth):
            x = MARGIN + level * indent + theme.px(icons.SIZE) // 2
            painter.fillRect(x, rect.y(), 1, rect.height(), theme.colors().border)
        if todos.can_fold(row):
            spot = rect.adjusted(MARGIN + depth * indent - theme.px(14), 0, 0, -2)
            arrow = "chevron-right" if todos.is_folded(row) else "chevron-down"
            icons.paint_at_left(painter, spot, arrow, "muted", 12)


def _paint_heading(painter: QPainter, line: QRect, group: ShownGroup, hovered: bool) -> None:
    colors, bold = theme.colors(), theme.font(weight=theme.BOLD)
    icons.paint_at_left(painter, line, "chevron-down" if group.ids else "chevron-right", "muted")
    words = line.adjusted(theme.px(24), 0, 0, 0)
    taken = draw_text(
        painter, words.adjusted(0, 0, -theme.px(72), 0), group.label, colors.text, bold
    )
    words.setLeft(words.left() + taken + 8)
    draw_text(painter, words, f"{group.size:,}", colors.muted, theme.font())
    if hovered and group.key in ADDS_TO:
        words.setLeft(line.right() + 1 - theme.px(icons.SIZE))
        icons.paint_at_left(painter, words, "plus", "muted")


def _paint_todo(
    painter: QPainter,
    line: QRect,
    todo: TodoRow,
    marks: tuple[Mark, ...],
    when: str,
    selected: bool,
    names_parent: bool,
) -> None:
    muted, small, px = theme.colors().muted, theme.font(12), theme.px
    paint_status(painter, line, todo, selected)
    room = line.adjusted(px(24), 0, 0, 0)
    if when:
        taken = draw_text(painter, room, when, muted, small, Qt.AlignmentFlag.AlignRight)
        room.setRight(room.right() - max(taken + px(10), px(36)))
    number = f"#{todo.id}"
    draw_text(painter, room, number, muted, small)
    # The number's room goes by its count of digits, not by its width, so that titles line up.
    room.setLeft(room.left() + px(12 + 8 * max(len(number), 3)))
    # The marks may take whatever the title leaves, and up to 45% of the room in any case.
    title_share = max(room.width() * 11 // 20, min(px(190), room.width() - px(24)))
    title = shown_title(todo)
    kept = min(text_width(title, theme.font()) + 12, title_share)
    taken = paint_marks(painter, room.adjusted(kept, 0, 0, 0), marks)
    room.setRight(room.right() - taken)
    taken = draw_text(painter, room, title, title_color(todo), theme.font())
    room.setLeft(room.left() + taken + px(8))
    if names_parent and todo.parent_id and room.width() >= px(_ROOM_FOR_PARENT):
        draw_text(painter, room, f"› {todo.parent_title}", muted, small)
