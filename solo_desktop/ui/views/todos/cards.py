"""A todo as a card, for the Board and the Graph."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.views.todos.ink import Ink
from solo_desktop.ui.views.todos.marks import Mark, paint_marks, paint_status, title_tone
from solo_desktop.ui.views.todos.selection import Selection

_PADDING, _LINE = 10, 18


def paint_frame(
    painter: QPainter, ink: Ink, rect: QRect, todo_id: int, selection: Selection, border: QColor
) -> None:
    colors, is_cursor = ink.colors, todo_id == selection.cursor
    is_marked = todo_id in selection.selected or (is_cursor and not selection.selected)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # A width of 0 is one pixel at any zoom.
    painter.setPen(QPen(colors.accent if is_cursor else border, 0))
    painter.setBrush(colors.selection if is_marked else colors.raised)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def icon_area(ink: Ink, rect: QRect) -> QRect:
    return QRect(rect.x(), rect.y(), _PADDING + ink.px(20), _PADDING + ink.px(20))


def paint_contents(
    painter: QPainter, ink: Ink, rect: QRect, todo: TodoRow, marks: Sequence[Mark], selected: bool
) -> None:
    """The status and two lines of the title, over the number and the marks."""
    left, right, line = rect.x() + _PADDING, rect.right() - _PADDING, ink.px(_LINE)
    top, bottom = rect.y() + 8 + line // 2, rect.bottom() - 7 - line // 2
    paint_status(painter, ink, left, top, todo, selected)
    x, number = left + ink.px(23), f"#{todo.id}"
    for y, text in zip((top, top + line), ink.plain.two_lines(todo.title, right - x), strict=True):
        ink.write(painter, x, y, text, title_tone(todo), ink.plain)
    ink.write(painter, left, bottom, number, "muted", ink.small)
    paint_marks(painter, ink, range(left + ink.small.width(number) + 8, right), bottom, marks)
