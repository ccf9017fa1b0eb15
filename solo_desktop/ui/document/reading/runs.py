"""Spans wrapped into lines: the text of one paragraph, one cell or one run of code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption

from solo_desktop.ui import theme
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.document.reading.spans import Span

STATUS_ROOM = 18
_LINE_SEPARATOR = "\u2028"
_ALIGNMENTS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}


@dataclass
class Run:
    """Positions count UTF-16 units. Rectangles are relative to the block."""

    layout: QTextLayout
    text: str
    area: QRectF
    pitch: float
    notable: list[tuple[int, int, Span]] = field(default_factory=list)
    """Links, todos and inline code, each with its start and end."""

    def position_at(self, point: QPointF) -> int:
        row = int((point.y() - self.area.top()) // self.pitch)
        if row < 0:
            return 0
        if row >= self.layout.lineCount():
            return qt_length(self.text)
        return self.layout.lineAt(row).xToCursor(point.x() - self.area.left())

    def rects(self, start: int, end: int) -> Iterator[QRectF]:
        """One rectangle for each line that a stretch touches."""
        first = self.layout.lineForTextPosition(start)
        for row in range(first.lineNumber() if first.isValid() else 0, self.layout.lineCount()):
            line = self.layout.lineAt(row)
            low, high = line.textStart(), line.textStart() + line.textLength()
            if low >= end:
                return
            edges = [line.cursorToX(at)[0] for at in (max(start, low), min(end, high))]  # type: ignore[index]
            left, top = self.area.left() + min(edges), self.area.top() + row * self.pitch
            yield QRectF(left, top, max(edges) - min(edges), self.pitch)


def lay_out_run(
    spans: Sequence[Span], font: QFont, area: QRectF, pitch: float, align: str = ""
) -> Run:
    """Wrap spans to the width of `area`. The run's own area is as tall as its lines."""
    text = "".join(span.text for span in spans)
    layout = QTextLayout(text.replace("\n", _LINE_SEPARATOR).replace("\ufeff", "\u2060"), font)
    run = Run(layout, text, QRectF(area), pitch)
    option = QTextOption(_ALIGNMENTS.get(align, Qt.AlignmentFlag.AlignLeft))
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(font.pixelSize() * 2.4)
    metrics = QFontMetricsF(font)
    baseline = round((pitch + metrics.ascent() - metrics.descent()) / 2)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if formats := list(_formats(spans, font, run)):
        layout.setFormats(formats)
    layout.beginLayout()
    rows = 0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(area.width())
        line.setPosition(QPointF(0, rows * pitch + baseline - line.ascent()))
        rows += 1
    layout.endLayout()
    run.area.setHeight(max(rows, 1) * pitch)
    return run


def format_range(start: int, length: int, look: QTextCharFormat) -> QTextLayout.FormatRange:
    stretch = QTextLayout.FormatRange()
    stretch.start, stretch.length, stretch.format = start, length, look
    return stretch


def _formats(spans: Sequence[Span], font: QFont, run: Run) -> Iterator[QTextLayout.FormatRange]:
    looks: dict[tuple[frozenset[str], bool], QTextCharFormat] = {}
    end = 0
    for index, span in enumerate(spans):
        start, end = end, end + qt_length(span.text)
        is_link = span.link is not None
        if is_link or "code" in span.styles:
            run.notable.append((start, end, span))
        if span.styles or is_link:
            key = span.styles, is_link
            looks[key] = looks.get(key) or char_format(span.styles, font, is_link=is_link)
            yield format_range(start, end - start, looks[key])
        if span.has_status:
            yield format_range(end - 1, 1, _room_after(theme.px(STATUS_ROOM)))
        elif "code" in span.styles:
            # Its background is a little wider than its text, so the spaces around it are widened.
            before, after = spans[max(0, index - 1)].text, spans[(index + 1) % len(spans)].text
            for at, is_space in ((start - 1, before[-1:] == " "), (end, after[:1] == " ")):
                if is_space and at >= 0:
                    yield format_range(at, 1, _room_after(2))


def char_format(styles: frozenset[str], font: QFont, *, is_link: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    if "bold" in styles:
        look.setFontWeight(theme.BOLD)
    if "italic" in styles:
        look.setFontItalic(True)
    if "struck" in styles:
        look.setFontStrikeOut(True)
    if "code" in styles:
        look.setFontFamilies([theme.mono_family()])
        look.setProperty(QTextCharFormat.Property.FontPixelSize, round(font.pixelSize() * 0.87))
    if "superscript" in styles:
        look.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    if color := _color(styles) or (theme.colors().accent if is_link else None):
        look.setForeground(color)
    return look


def _color(styles: frozenset[str]) -> QColor | None:
    return next(filter(None, map(named_color, styles)), None)


def named_color(name: str) -> QColor | None:
    colors = theme.colors()
    return getattr(colors.syntax, name, None) or getattr(colors, name, None)


def _room_after(width: int) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    look.setFontLetterSpacing(width)
    return look
