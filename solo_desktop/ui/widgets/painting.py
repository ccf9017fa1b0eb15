"""Drawing text and shapes, for the widgets and rows that paint themselves."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from solo_desktop.ui.widgets.labels import one_line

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
    shown, width = _elided(text[:LONGEST_LINE], QFont(font), rect.width())
    painter.drawText(rect, align | Qt.AlignmentFlag.AlignVCenter, shown)
    return width


@lru_cache(1024)
def _elided(text: str, font: QFont, room: int) -> tuple[str, int]:
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, room)
    return shown, metrics.horizontalAdvance(shown)


def fill_rounded(painter: QPainter, rect: QRect, color: QColor, radius: float = 6) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, radius, radius)
    painter.restore()
