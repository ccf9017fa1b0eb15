"""Paints a terminal's rows on a grid of equal cells."""

import math
from itertools import groupby

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGlyphRun, QPainter, QTextLayout

from solo_desktop.ui import theme
from solo_desktop.ui.terminal.emulator import CellStyle, Emulator, Rgb
from solo_desktop.ui.terminal.palette import mixed, readable, rgb_of
from solo_desktop.ui.terminal.scrollback import Row
from solo_desktop.ui.terminal.shapes import SHAPES, paint_shape

MARGIN = 8
_LINE_SPACING = 1.1
_DIMMING = 0.4
# Symbols that Claude Code draws and few fonts have, and look-alikes that every font has.
_STAND_INS = {"⏵": "▸", "⏺": "●", "⏸": "‖", "⎿": "└"}
_PLAIN = frozenset(map(chr, range(0x20, 0x7F)))

_Typeset = tuple[QPointF, list[QGlyphRun]]


class Grid:
    """Made afresh when the theme or the text size changes."""

    def __init__(self, emulator: Emulator, text_size: int) -> None:
        self._emulator = emulator
        self._font = QFont(theme.font(text_size, mono=True))
        self._font.setKerning(False)
        for ligatures in ("liga", "calt"):
            self._font.setFeature(QFont.Tag(ligatures), 0)
        self._fonts: dict[tuple[bool, ...], QFont] = {}
        self._glyphs: dict[str, dict[str, _Typeset]] = {}
        metrics = QFontMetricsF(self._font)
        self.cell_width = max(round(metrics.horizontalAdvance("M")), 1)
        self.cell_height = max(math.ceil(metrics.height() * _LINE_SPACING), 1)
        self._baseline = round((self.cell_height - metrics.height()) / 2 + metrics.ascent())
        self._text, self._background = rgb_of(theme.colors().text), rgb_of(theme.colors().window)

    def area(self, y: int, column: int, count: int = 1) -> QRect:
        left, top = MARGIN + column * self.cell_width, MARGIN + y * self.cell_height
        return QRect(left, top, count * self.cell_width, self.cell_height)

    def paint_row(self, painter: QPainter, y: int, row: Row, selected: range) -> None:
        runs, column = [], 0
        for of_cells, run in groupby(row.styles):
            characters = list(row.characters[column : column + len(list(run))])
            style = self._emulator.style(of_cells)
            text, background = self._colors(style)
            if background != self._background:
                painter.fillRect(self.area(y, column, len(characters)), QColor(*background))
            runs.append((column, characters, style, text, background))
            column += len(characters)
        if selected:
            area = self.area(y, selected.start, len(selected))
            painter.fillRect(area, theme.colors().text_selection)
        for column, characters, style, text, background in runs:
            if not style.conceal:
                is_selected = column < selected.stop and selected.start < column + len(characters)
                under = rgb_of(theme.colors().text_selection) if is_selected else background
                painter.setPen(QColor(*readable(text, under)))
                self._paint_run(painter, self.area(y, column), characters, style, QColor(*text))

    def paint_cursor(self, painter: QPainter, y: int, column: int, shape: str, row: Row) -> None:
        """`shape` is block, underline, bar or outline."""
        area = self.area(y, column, 2 if row.is_wide_at(column) else 1)
        color = theme.colors().accent
        if shape == "outline":
            painter.setPen(color)
            painter.drawRect(area.adjusted(0, 0, -1, -1))
        elif shape == "bar":
            painter.fillRect(area.x(), area.y(), 2, area.height(), color)
        elif shape == "underline":
            painter.fillRect(area.x(), area.bottom() - 1, area.width(), 2, color)
        else:
            painter.fillRect(area, color)
            painter.setPen(on_color := theme.colors().on_accent)
            if column < len(row.characters):
                characters = list(row.characters[column : column + area.width() // self.cell_width])
                style = self._emulator.style(row.styles[column])
                self._paint_run(painter, self.area(y, column), characters, style, on_color)

    def paint_composing(self, painter: QPainter, y: int, column: int, text: str) -> None:
        """The unfinished text of an input method, drawn over the cursor."""
        painter.setFont(self._font_for(CellStyle(underline=True)))
        area = self.area(y, column)
        area.setWidth(painter.fontMetrics().horizontalAdvance(text))
        painter.fillRect(area, theme.colors().selection)
        painter.setPen(theme.colors().text)
        painter.drawText(QPointF(area.x(), area.y() + self._baseline), text)

    def _paint_run(
        self,
        painter: QPainter,
        first: QRect,
        characters: list[str],
        style: CellStyle,
        color: QColor,
    ) -> None:
        painter.setFont(self._font_for(style))
        x, baseline = first.x(), first.y() + self._baseline
        for is_plain, group in groupby(characters, _PLAIN.__contains__):
            glyphs = list(group)
            if is_plain:
                text = "".join(glyphs)
                if text := text if style.underline or style.strike else text.rstrip():
                    painter.drawText(QPointF(x, baseline), text)
            else:
                self._paint_singly(painter, first.translated(x - first.x(), 0), glyphs, color)
            x += len(glyphs) * self.cell_width

    def _paint_singly(
        self, painter: QPainter, cell: QRect, glyphs: list[str], color: QColor
    ) -> None:
        """Glyphs from other fonts have other widths, and would drift off the grid in a run."""
        font = painter.font()
        typeset = self._glyphs.setdefault(font.key(), {})
        for index, glyph in enumerate(glyphs):
            if glyph in SHAPES:
                paint_shape(painter, cell, glyph, color)
            elif glyph:
                if glyph not in typeset:
                    is_wide = glyphs[index + 1 : index + 2] == [""]
                    typeset[glyph] = self._typeset(glyph, font, 2 if is_wide else 1)
                offset, runs = typeset[glyph]
                for run in runs:
                    painter.drawGlyphRun(offset + QPointF(cell.topLeft()), run)
            cell.translate(self.cell_width, 0)

    def _typeset(self, glyph: str, font: QFont, cells: int) -> _Typeset:
        """Done once for each glyph: finding its font takes far longer than drawing it."""
        layout = QTextLayout(_STAND_INS.get(glyph, glyph), font)
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        spare = max(self.cell_width * cells - line.naturalTextWidth(), 0)
        return QPointF(spare // 2, self._baseline - line.ascent()), layout.glyphRuns()

    def _colors(self, style: CellStyle) -> tuple[Rgb, Rgb]:
        text = style.text or self._text
        background = style.background or self._background
        if style.reverse:
            text, background = background, text
        return mixed(text, background, _DIMMING) if style.dim else text, background

    def _font_for(self, style: CellStyle) -> QFont:
        key = style.bold, style.italic, style.underline, style.strike
        if key not in self._fonts:
            font = self._fonts[key] = QFont(self._font)
            font.setBold(style.bold)
            font.setItalic(style.italic)
            font.setUnderline(style.underline)
            font.setStrikeOut(style.strike)
            slack = self.cell_width - QFontMetricsF(font).horizontalAdvance("M")
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, slack)
        return self._fonts[key]
