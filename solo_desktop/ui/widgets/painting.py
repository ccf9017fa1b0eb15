"""Drawing text and shapes, for the widgets and rows that paint themselves."""

from functools import lru_cache
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QFontMetricsF,
    QPainter,
    QTextLayout,
    QTextOption,
)

from solo_desktop.ui.widgets.labels import one_line

# No row is wide enough to show more characters, so the rest need not be measured.
LONGEST_LINE = 600
# Most lines are painted again and again, and measuring one costs nearly as much as drawing it.
_LINES_KEPT = 1000


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    color: QColor,
    font: QFont,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Draw one line, cut with an ellipsis to fit, and return the width that it took."""
    line, x, room = one_line(text[:LONGEST_LINE]), rect.x(), rect.width()
    if text_width(line, font) > room:
        line = QFontMetrics(font).elidedText(line, Qt.TextElideMode.ElideRight, room)
    width = text_width(line, font)
    if align == Qt.AlignmentFlag.AlignRight:
        x += room - width
    elif align == Qt.AlignmentFlag.AlignHCenter:
        x += (room - width) // 2
    painter.setFont(font)
    painter.setPen(color)
    # Drawing into `rect` would return a QRect, and PySide hands Python's interpreter lock to
    # the other threads whenever it frees such an object.
    painter.drawText(x, rect.y() + _baseline(font, rect.height()), line)
    return width


@lru_cache(_LINES_KEPT)
def text_width(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


@lru_cache
def _baseline(font: QFont, height: int) -> int:
    """Of a line in the middle of that height."""
    metrics = QFontMetricsF(font)
    return round((height - ceil(metrics.height())) / 2 + metrics.ascent())


def wrap_text(text: str, font: QFont, width: int, most_lines: int) -> list[str]:
    """Break text into lines. The last one holds all the rest, for `draw_text` to cut."""
    # Qt gives positions in UTF-16 code units.
    layout, units = QTextLayout(text, font), text.encode("utf-16-le")
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    starts: list[int] = []
    layout.beginLayout()
    while text and len(starts) < most_lines and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(2 * line.textStart())
    layout.endLayout()
    return [units[a:b].decode("utf-16-le", "ignore") for a, b in pairwise([*starts, len(units)])]


def fill_rounded(painter: QPainter, rect: QRect, color: QColor, radius: float = 6) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, radius, radius)
    painter.restore()
