"""One piece of a line, wrapped to a width and ready to paint."""

import re
from collections.abc import Iterable
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from solo_desktop.ui import theme
from solo_desktop.ui.document.visible_text import visible_text
from solo_desktop.ui.views.review.diff.files import ShownFile
from solo_desktop.ui.views.review.diff.geometry import LINE_HEIGHT, code_font
from solo_desktop.ui.views.review.diff.rows import LinePiece

_TAB_COLUMNS, _NARROW_COLUMNS = 4, 60


class CodeLayout:
    """Its methods count characters from the start of the piece."""

    def __init__(self, file: ShownFile, piece: LinePiece, width: int) -> None:
        self.source = piece.text
        if file.text and file.text.hides_carriage_returns and piece.ends_line:
            self.source = self.source.removesuffix("\r")
        self.changed = piece.changed_words()
        self._visible = visible_text(self.source)
        self._layout = QTextLayout(self._visible.text, code_font())
        self._layout.setCacheEnabled(True)
        self._layout.setFormats(self._formats(file, piece))
        self.height = self._wrap(width)

    def index_at(self, point: QPointF) -> int:
        number = min(max(int(point.y() // theme.px(LINE_HEIGHT)), 0), self._layout.lineCount() - 1)
        return self._visible.index_at(self._layout.lineAt(number).xToCursor(point.x()))

    def fill(self, painter: QPainter, stretches: Iterable[tuple[int, int]], color: QColor) -> None:
        for start, end in stretches:
            for rect in self._rects(start, end):
                painter.fillRect(rect, color)

    def paint(self, painter: QPainter) -> None:
        colors = theme.colors()
        spelled_out = ((index, index + 1) for index in self._visible.spelled_out)
        self.fill(painter, spelled_out, colors.warning_ground)
        painter.setFont(code_font())
        painter.setPen(tinted(colors.faint, 130))
        for tab in re.finditer("\t", self.source):
            for rect in self._rects(*tab.span()):
                painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, "→")
        painter.setPen(colors.text)
        self._layout.draw(painter, QPointF())

    def _rects(self, start: int, end: int) -> Iterable[QRectF]:
        first, last = (self._position(index) for index in (start, end))
        height = theme.px(LINE_HEIGHT)
        for number in range(self._layout.lineCount()):
            line = self._layout.lineAt(number)
            ends = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
            if ends[0] < ends[1]:
                left, right = sorted(line.cursorToX(end)[0] for end in ends)  # type: ignore[index]
                yield QRectF(left, number * height, right - left, height)

    def _position(self, index: int) -> int:
        return self._visible.positions[min(max(index, 0), len(self.source))]

    def _formats(self, file: ShownFile, piece: LinePiece) -> list[QTextLayout.FormatRange]:
        colors = theme.colors()
        runs = [
            (start, end, getattr(colors.syntax, name, colors.danger))
            for start, end, name in file.colors_of(piece)
        ]
        runs += [(index, index + 1, colors.warning) for index in self._visible.spelled_out]
        formats = []
        for start, end, color in runs:
            span, look = QTextLayout.FormatRange(), QTextCharFormat()
            look.setForeground(color)
            span.start = self._position(start)
            span.length, span.format = self._position(end) - span.start, look
            formats.append(span)
        return formats

    def _wrap(self, width: int) -> int:
        metrics, height = QFontMetricsF(code_font()), theme.px(LINE_HEIGHT)
        option = QTextOption()
        # In a narrow column, keeping words whole would leave rows half empty.
        is_narrow = width < _NARROW_COLUMNS * metrics.horizontalAdvance(" ")
        modes = QTextOption.WrapMode
        option.setWrapMode(modes.WrapAnywhere if is_narrow else modes.WrapAtWordBoundaryOrAnywhere)
        option.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setTabStopDistance(_TAB_COLUMNS * metrics.horizontalAdvance(" "))
        self._layout.setTextOption(option)
        # The rest of a wrapped line is indented a little further than its start.
        indentation = self.source[: len(self.source) - len(self.source.lstrip(" \t"))]
        columns = len(indentation.expandtabs(_TAB_COLUMNS)) + 2 if indentation else 0
        hanging = min(columns * metrics.horizontalAdvance(" "), width / 4)
        baseline = ceil((height - metrics.height()) / 2 + metrics.ascent())
        count = 0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            left = hanging if count else 0
            line.setLineWidth(width - left)
            line.setPosition(QPointF(left, count * height + baseline - line.ascent()))
            count += 1
        self._layout.endLayout()
        return count * height


def tinted(color: QColor, alpha: int) -> QColor:
    return QColor(color.red(), color.green(), color.blue(), alpha)
