"""Painting words and icons quickly. A screenful of rows asks for the theme thousands of times."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.labels import one_line

_REMEMBERED = 1024


class Face:
    """A font that remembers its measurements."""

    def __init__(self, font: QFont) -> None:
        self.font, self._metrics = font, QFontMetrics(font)
        self.baseline = (self._metrics.ascent() - self._metrics.descent()) // 2
        self.width = lru_cache(_REMEMBERED)(self._width)
        self.fitted = lru_cache(_REMEMBERED)(self._fitted)
        self.two_lines = lru_cache(_REMEMBERED)(self._two_lines)

    def _width(self, text: str) -> int:
        return self._metrics.horizontalAdvance(text)

    def _fitted(self, text: str, room: int) -> str:
        line = one_line(text)
        fits = self.width(line) <= room
        return line if fits else self._metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)

    def _two_lines(self, text: str, room: int) -> tuple[str, str]:
        text = one_line(text)
        if self.width(text) <= room:
            return text, ""
        layout, option = QTextLayout(text, self.font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        first = layout.createLine()
        first.setLineWidth(room)
        # Qt counts UTF-16 units.
        head = text.encode("utf-16-le")[: 2 * first.textLength()].decode("utf-16-le", "ignore")
        layout.endLayout()
        return head, self.fitted(text[len(head) :], room)


class Ink:
    """The theme as it is now. Colours go by their names, and `y` is the middle of a line."""

    def __init__(self) -> None:
        self.colors = theme.colors()
        # See-through, so that it shows on a selected row too.
        self.chip = QColor(self.colors.muted)
        self.chip.setAlphaF(0.16 if self.colors.dark else 0.1)
        self.plain, self.small = Face(theme.font()), Face(theme.font(12))
        self.bold, self.large = Face(theme.font(weight=theme.BOLD)), Face(theme.font(28))
        self.px = lru_cache(theme.px)

    def write(self, painter: QPainter, x: int, y: int, text: str, tone: str, face: Face) -> None:
        painter.setFont(face.font)
        painter.setPen(getattr(self.colors, tone))
        painter.drawText(x, y + face.baseline, text)

    def icon(self, painter: QPainter, x: int, y: int, name: str, tone: str, size: int) -> None:
        side = self.px(size)
        icons.paint(painter, QRect(x, y - side // 2, side, side), name, getattr(self.colors, tone))


def current_ink() -> Ink:
    return _ink_for(theme.colors().dark, theme.px(100))


@lru_cache(1)
def _ink_for(_dark: bool, _percent: int) -> Ink:
    return Ink()
