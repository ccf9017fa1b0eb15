"""Paints a terminal's rows on a grid of equal cells."""

import math
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from bittty.style import Style
from bittty.video import Cell, WideHead
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGlyphRun, QPainter, QTextLayout

from solo_desktop.ui import theme
from solo_desktop.ui.terminal.emulator import Emulator, Rgb
from solo_desktop.ui.terminal.palette import mixed, readable, rgb_of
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
        self._font = theme.font(text_size, mono=True)
        self._font.setKerning(False)
        for ligatures in ("liga", "calt"):
            self._font.setFeature(QFont.Tag(ligatures), 0)
        self._fonts: dict[tuple[bool, ...], QFont] = {}
        self._glyphs: dict[str, dict[str, _Typeset]] = {}
        metrics = QFontMetricsF(self._font)
        self.cell_width = max(round(metrics.horizontalAdvance("M")), 1)
        self.cell_height = max(math.ceil(metrics.height() * _LINE_SPACING), 1)
        self._baseline = round((self.cell_height - metrics.height()) / 2 + metrics.ascent())
        self._text, self._ground = rgb_of(theme.colors().text), rgb_of(theme.colors().window)

    def area(self, y: int, column: int, count: int = 1) -> QRect:
        left, top = MARGIN + column * self.cell_width, MARGIN + y * self.cell_height
        return QRect(left, top, count * self.cell_width, self.cell_height)

    def paint_row(self, painter: QPainter, y: int, cells: Sequence[Cell], selected: range) -> None:
        runs, column = [], 0
        for style, run in groupby(cells, itemgetter(0)):
            characters = list(map(itemgetter(1), run))
            text, ground = self._colors(style)
            if ground != self._ground:
                painter.fillRect(self.area(y, column, len(characters)), QColor(*ground))
            runs.append((column, characters, style, text, ground))
            column += len(characters)
        if selected:
            area = self.area(y, selected.start, len(selected))
            painter.fillRect(area, theme.colors().text_selection)
        for column, characters, style, text, ground in runs:
            if not style.conceal:
                is_selected = column < selected.stop and selected.start < column + len(characters)
                under = rgb_of(theme.colors().text_selection) if is_selected else ground
                painter.setPen(QColor(*readable(text, under)))
                self._paint_run(painter, self.area(y, column), characters, style, QColor(*text))

    def paint_cursor(self, painter: QPainter, y: int, column: int, shape: str, cell: Cell) -> None:
        """`shape` is block, underline, bar or outline."""
        area = self.area(y, column, 2 if isinstance(cell[1], WideHead) else 1)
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
            self._paint_run(painter, self.area(y, column), [cell[1]], cell[0], on_color)

    def paint_composing(self, painter: QPainter, y: int, column: int, text: str) -> None:
        """What an input method has so far, over the cursor."""
        painter.setFont(self._font_for(Style(underline=True)))
        area = self.area(y, column)
        area.setWidth(painter.fontMetrics().horizontalAdvance(text))
        painter.fillRect(area, theme.colors().selection)
        painter.setPen(theme.colors().text)
        painter.drawText(QPointF(area.x(), area.y() + self._baseline), text)

    def _paint_run(
        self, painter: QPainter, first: QRect, characters: list[str], style: Style, color: QColor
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
        for glyph in glyphs:
            if glyph in SHAPES:
                paint_shape(painter, cell, glyph, color)
            elif glyph:
                if glyph not in typeset:
                    typeset[glyph] = self._typeset(glyph, font)
                offset, runs = typeset[glyph]
                for run in runs:
                    painter.drawGlyphRun(offset + QPointF(cell.topLeft()), run)
            cell.translate(self.cell_width, 0)

    def _typeset(self, glyph: str, font: QFont) -> _Typeset:
        """Done once a glyph: finding its font takes far longer than drawing it."""
        layout = QTextLayout(_STAND_INS.get(glyph, glyph), font)
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        room = self.cell_width * (2 if isinstance(glyph, WideHead) else 1)
        spare = max(room - line.naturalTextWidth(), 0)
        return QPointF(spare // 2, self._baseline - line.ascent()), layout.glyphRuns()

    def _colors(self, style: Style) -> tuple[Rgb, Rgb]:
        text = self._emulator.rgb(style.fg) or self._text
        ground = self._emulator.rgb(style.bg) or self._ground
        if style.reverse:
            text, ground = ground, text
        return mixed(text, ground, _DIMMING) if style.dim else text, ground

    def _font_for(self, style: Style) -> QFont:
        key = tuple(map(bool, (style.bold, style.italic, style.underline, style.strike)))
        if key not in self._fonts:
            font = self._fonts[key] = QFont(self._font)
            font.setBold(key[0])
            font.setItalic(key[1])
            font.setUnderline(key[2])
            font.setStrikeOut(key[3])
            slack = self.cell_width - QFontMetricsF(font).horizontalAdvance("M")
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, slack)
        return self._fonts[key]
