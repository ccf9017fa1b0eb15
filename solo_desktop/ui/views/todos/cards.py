"""A todo as a card, for the Board and the Graph."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.views.todos.marks import (
    Mark,
    paint_marks,
    paint_status,
    shown_title,
    title_color,
)
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.labels import one_line
from solo_desktop.ui.widgets.painting import draw_text, wrap_text

_PADDING, _LINE = 10, 18


def paint_frame(
    painter: QPainter, rect: QRect, todo_id: int, selection: Selection, border: QColor
) -> None:
    colors, is_cursor = theme.colors(), todo_id == selection.cursor
    is_marked = todo_id in selection.selected or (is_cursor and not selection.selected)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # A pen of width 0 draws one pixel at any zoom.
    painter.setPen(QPen(colors.accent if is_cursor else border, 0))
    painter.setBrush(colors.selection if is_marked else colors.raised)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def icon_area(rect: QRect) -> QRect:
    return QRect(rect.x(), rect.y(), _PADDING + theme.px(20), _PADDING + theme.px(20))


def paint_contents(
    painter: QPainter, rect: QRect, todo: TodoRow, marks: Sequence[Mark], selected: bool
) -> None:
    """The status and two lines of the title, above the number and the marks.

    A subtask names its parent: by title if there is a line to spare, or else by number.
    """
    line = QRect(rect.x() + _PADDING, rect.y() + 8, rect.width() - 2 * _PADDING, theme.px(_LINE))
    paint_status(painter, line, todo, selected)
    title = line.adjusted(theme.px(23), 0, 0, 0)
    lines = wrap_text(one_line(shown_title(todo)), theme.font(), title.width() - 1, 2)
    for text in lines:
        draw_text(painter, title, text, title_color(todo), theme.font())
        title.translate(0, title.height())
    muted, small = theme.colors().muted, theme.font(12)
    has_line_for_parent = len(lines) == 1
    if todo.parent_id and has_line_for_parent:
        draw_text(painter, title, f"› {todo.parent_title}", muted, small)
    line.moveBottom(rect.bottom() - 8)
    parent = f" › #{todo.parent_id}" if todo.parent_id and not has_line_for_parent else ""
    taken = draw_text(painter, line, f"#{todo.id}{parent}", muted, small)
    paint_marks(painter, line.adjusted(taken + 8, 0, -1, 0), marks)
