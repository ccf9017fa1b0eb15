"""Laying out a block: wrapping its text, and measuring it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pygments.lexer import Lexer
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.document.reading.blocks import QUOTE, Block, TableColumn
from solo_desktop.ui.document.reading.code_colors import colored
from solo_desktop.ui.document.reading.figures import (
    SizeOf,
    diagram_size,
    lay_out_captions,
    lay_out_diagram,
    lay_out_flow,
)
from solo_desktop.ui.document.reading.layouts import (
    CELL_PADDING,
    DIFF_GUTTER,
    BlockLayout,
    Placement,
)
from solo_desktop.ui.document.reading.runs import lay_out_run
from solo_desktop.ui.document.reading.spans import Span, TextLink, footnote_span, spans

HEADING_GROWTH = (0, 6, 3, 1, 0, 0, 0)
_NARROWEST_TEXT = 120
_FOOTNOTE_INDENT = 24


@dataclass
class Typesetter:
    size: int
    lexer_for: Callable[[str], Lexer | None] = lambda _: None
    resolved: Callable[[Span], Span] = lambda span: span
    picture_size: SizeOf = lambda _: None
    shown_as_source: set[str] = field(default_factory=set)
    references: Mapping[str, Any] = field(default_factory=dict)

    def lay_out(self, placement: Placement, width: int) -> BlockLayout:
        block = placement.block
        indents = _indents(block, width)
        frame = QRectF(indents[-1], theme.px(placement.gap), width - indents[-1], 0)
        result = BlockLayout(placement, frame, theme.font(self.size), indents)
        if block.footnote:
            self._footnote(result)
        elif block.kind in ("text", "heading", "callout"):
            self._prose(result)
        elif block.diagram:
            self._diagram(result)
        elif block.kind == "code":
            self._code(result)
        elif block.kind == "row":
            self._row(result)
        elif block.kind == "rule":
            frame.setHeight(theme.px(16))
        else:
            self._diff_line(result)
        return result

    def _spans(self, source: str, *, in_cell: bool = False) -> list[Span]:
        return [self.resolved(span) for span in spans(source, self.references, in_cell=in_cell)]

    def _prose(self, result: BlockLayout) -> None:
        block, font, area = result.placement.block, result.font, QRectF(result.frame)
        content = self._spans(block.text)
        if block.kind == "heading":
            font = theme.font(self.size + HEADING_GROWTH[block.level], theme.BOLD)
        elif block.level:
            font = theme.font(self.size, theme.BOLD)
        elif block.kind == "callout":
            font = theme.font(self.size, theme.MEDIUM)
            area.setLeft(area.left() + font.pixelSize() + theme.px(8))
        if block.checked is not None and not _is_bulleted(block):
            area.setLeft(area.left() + font.pixelSize() + theme.px(9))
        pitch = round(font.pixelSize() * (1.35 if block.level else 1.55))
        result.frame.setBottom(lay_out_flow(result, content, font, area, pitch, self.picture_size))

    def _footnote(self, result: BlockLayout) -> None:
        block, font = result.placement.block, theme.font(self.size - 2)
        pitch, indent = round(font.pixelSize() * 1.55), theme.px(_FOOTNOTE_INDENT)
        number = Span(f"{footnote_span(block.footnote, self.references).text}.")
        result.captions.append(lay_out_run([number], font, result.frame, pitch))
        back = Span("↑", link=TextLink("back", block.footnote))
        content = [*self._spans(block.text), Span(" "), back]
        area = result.frame.adjusted(indent, 0, 0, 0)
        result.frame.setBottom(lay_out_flow(result, content, font, area, pitch, self.picture_size))

    def _diagram(self, result: BlockLayout) -> None:
        """Its source is shown instead if the person asks for it, or if it cannot be drawn."""
        source = result.placement.block.diagram
        size = diagram_size(source, self.picture_size)
        if not isinstance(size, SoloError) and source not in self.shown_as_source:
            lay_out_diagram(result, size)
        elif not result.placement.opens:
            self._code(result)
        elif isinstance(size, SoloError):
            reason = f"This diagram cannot be drawn. {size.message}"
            self._code(result, lay_out_captions(result, reason, [], "danger"))
        else:
            button = TextLink("source", source, "Diagram")
            self._code(result, lay_out_captions(result, "Mermaid", [button]))

    def _code(self, result: BlockLayout, top: float | None = None) -> None:
        block, _, opens, closes, _ = result.placement
        font, padding = theme.font(self.size - 2, mono=True), theme.px(10)
        area = result.frame.adjusted(padding + 4, padding if opens else 0, -padding - 4, 0)
        area.moveTop(top or area.top())
        lexer = self.lexer_for(block.language) if block.language and not block.diagram else None
        run = lay_out_run(colored(block.text, lexer), font, area, round(font.pixelSize() * 1.5))
        result.runs.append(run)
        result.frame.setBottom(run.area.bottom() + (padding if closes else 0))

    def _row(self, result: BlockLayout) -> None:
        block, frame = result.placement.block, result.frame
        font = theme.font(self.size - 1, theme.REGULAR if block.continues else theme.BOLD)
        widths = _column_widths(block.columns, theme.px(self.size - 1), frame.width())
        left, padding, pitch = frame.left(), theme.px(5), round(font.pixelSize() * 1.5)
        for cell, column, width in zip(block.cells, block.columns, widths, strict=True):
            area = QRectF(left + CELL_PADDING, frame.top() + padding, width - 2 * CELL_PADDING, 0)
            content = self._spans(cell, in_cell=True)
            lay_out_flow(result, content, font, area, pitch, self.picture_size, column.align)
            left += width
        frame.setRight(left)
        frame.setBottom(max(run.area.bottom() for run in result.runs) + padding)

    def _diff_line(self, result: BlockLayout) -> None:
        block, font = result.placement.block, theme.font(self.size - 2, mono=True)
        area = result.frame.adjusted(theme.px(DIFF_GUTTER), 0, -theme.px(8), 0)
        result.runs.append(
            lay_out_run([Span(block.text)], font, area, round(font.pixelSize() * 1.65))
        )
        result.frame.setHeight(result.runs[0].area.height())


def _is_bulleted(block: Block) -> bool:
    """A task box replaces a bullet, but is drawn next to a number."""
    return not block.markers[-1][1][0].isdigit()


def _indents(block: Block, width: int) -> list[float]:
    """Where each container starts, and then the content."""
    indents = [0.0]
    digits = {at: len(label) - 1 for at, label in block.markers}
    for at, mark in enumerate(block.nesting):
        step = 16 if mark == QUOTE else 24 + 10 * max(0, digits.get(at, 0) - 2)
        indents.append(min(indents[-1] + theme.px(step), max(0, width - _NARROWEST_TEXT)))
    return indents


@lru_cache(maxsize=16)
def _column_widths(columns: tuple[TableColumn, ...], pixel_size: int, room: float) -> list[int]:
    """Every column fits its longest word; what room is left goes to those that would wrap."""
    font = QFont(theme.font(weight=theme.BOLD))
    font.setPixelSize(pixel_size)
    metrics, padding = QFontMetricsF(font), 2 * CELL_PADDING + 4
    widest_word = theme.px(150)
    least = [min(metrics.horizontalAdvance(each.longest_word), widest_word) for each in columns]
    least = [max(width, theme.px(24)) + padding for width in least]
    wanted = [metrics.horizontalAdvance(each.longest_cell) * 1.05 + padding for each in columns]
    lacking = [max(0, full - width) for full, width in zip(wanted, least, strict=True)]
    share = max(0.0, min(1.0, (room - 1 - sum(least)) / max(sum(lacking), 1)))
    return [int(width + share * more) for width, more in zip(least, lacking, strict=True)]
