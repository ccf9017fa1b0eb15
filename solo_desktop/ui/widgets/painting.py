"""Drawing text and shapes, for the widgets and rows that paint themselves."""

from itertools import pairwise

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from solo_desktop.ui.widgets.labels import one_line

# No row is wide enough to show more characters, so the rest need not be measured.
LONGEST_LINE = 600


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    color: QColor,
    font: QFont,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Draw one line, cut with an ellipsis to fit, and return the width that it took."""
    painter.setFont(font)
    painter.setPen(color)
    metrics, line = painter.fontMetrics(), one_line(text[:LONGEST_LINE])
    width = metrics.horizontalAdvance(line)
    if width > rect.width():
        line = metrics.elidedText(line, Qt.TextElideMode.ElideRight, rect.width())
        width = metrics.horizontalAdvance(line)
    painter.drawText(rect, align | Qt.AlignmentFlag.AlignVCenter, line)
    return width


def text_width(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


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
