"""A todo as a card, for the Board and the Graph."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QTextLayout, QTextOption

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import icons, theme
from solo_desktop.ui.todos.marks import Mark, is_dimmed, paint_marks
from solo_desktop.ui.todos.selection import Selection
from solo_desktop.ui.widgets.labels import one_line
from solo_desktop.ui.widgets.rows import draw_text

PADDING = 10
LINE = 18


def paint_frame(
    painter: QPainter, rect: QRect, todo_id: int, selection: Selection, border: QColor
) -> None:
    colors, is_cursor = theme.colors(), todo_id == selection.cursor
    is_marked = todo_id in selection.selected or (is_cursor and not selection.selected)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colors.accent if is_cursor else border, 1))
    painter.setBrush(colors.selection if is_marked else colors.raised)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def icon_area(rect: QRect) -> QRect:
    return QRect(rect.x() + PADDING, rect.y() + 8, theme.px(15), theme.px(LINE))


def paint_contents(
    painter: QPainter, rect: QRect, todo: TodoRow, marks: Sequence[Mark], is_selected: bool
) -> None:
    """The status and two lines of the title, over the number and the marks."""
    colors, line, spot = theme.colors(), theme.px(LINE), icon_area(rect)
    icon = ("selected", colors.accent) if is_selected else icons.status_icon(todo.status)
    icons.paint(painter, spot, *icon)
    left, right = spot.right() + 8, rect.right() - PADDING
    painter.setFont(theme.font())
    painter.setPen(colors.muted if is_dimmed(todo) else colors.text)
    for number, text in enumerate(_two_lines(todo.title, right - left, line)):
        area = QRect(left, spot.y() + number * line, right - left + PADDING, line)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
    foot = QRect(spot.x(), rect.bottom() - 7 - line, right - spot.x(), line)
    taken = draw_text(painter, foot, f"#{todo.id}", colors.muted, theme.font(12))
    paint_marks(painter, foot.adjusted(taken + 8, 0, 0, 0), marks)


@lru_cache(maxsize=512)
def _two_lines(title: str, width: int, _line_height: int) -> tuple[str, str]:
    """The line height stands for the text size, so that a new size is not served from the cache."""
    text, font, option = one_line(title), theme.font(), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    layout.beginLayout()
    first = layout.createLine()
    first.setLineWidth(width)
    # Qt counts UTF-16 units.
    head = text.encode("utf-16-le")[: 2 * first.textLength()].decode("utf-16-le", "ignore")
    layout.endLayout()
    rest = QFontMetrics(font).elidedText(text[len(head) :], Qt.TextElideMode.ElideRight, width)
    return head, rest
