"""Laying out a block: wrapping its text, and measuring it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from solo_desktop.ui import theme
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.document.reading.blocks import QUOTE, Block, TableColumn
from solo_desktop.ui.document.reading.code_colors import colored
from solo_desktop.ui.document.reading.runs import Run, lay_out_run
from solo_desktop.ui.document.reading.spans import Span, spans

DIFF_GUTTER = 24
CELL_PADDING = 10
HEADING_GROWTH = (0, 6, 3, 1, 0, 0, 0)
_NARROWEST_TEXT = 120


class Placement(NamedTuple):
    """A block, with the parts of its look that depend on its neighbours.

    `opens` and `closes` say whether it is the first and the last block of its code or table.
    """

    block: Block
    gap: int
    opens: bool
    closes: bool
    within_quote: bool


@dataclass
class BlockLayout:
    """A block that is laid out. Positions count through `text`, its runs joined by tabs."""

    placement: Placement
    frame: QRectF
    """The block without its gap and its indent."""
    font: QFont
    indents: list[float]
    runs: list[Run] = field(default_factory=list)

    @property
    def height(self) -> int:
        return round(self.frame.bottom())

    @property
    def text(self) -> str:
        return "\t".join(run.text for run in self.runs)

    @property
    def box(self) -> QRectF | None:
        """Where its task box is."""
        if self.placement.block.checked is None:
            return None
        side, first = self.font.pixelSize(), self.runs[0]
        top = first.area.top() + round((first.pitch - side) / 2)
        return QRectF(first.area.left() - side - theme.px(7), top, side, side)

    def placed_runs(self) -> Iterator[tuple[int, Run]]:
        start = 0
        for run in self.runs:
            yield start, run
            start += qt_length(run.text) + 1

    def position_at(self, point: QPointF) -> int:
        placed = list(self.placed_runs())
        reached = [each for each in placed if each[1].area.left() - CELL_PADDING <= point.x()]
        return next((start + run.position_at(point) for start, run in reached[-1:] or placed), 0)

    def rects(self, start: int, end: int) -> Iterator[QRectF]:
        for offset, run in self.placed_runs():
            if end > offset and start - offset < qt_length(run.text):
                yield from run.rects(max(0, start - offset), end - offset)


def placement_of(above: Block | None, block: Block, below: Block | None) -> Placement:
    opens, closes = not _joins(above, block), not _joins(block, below)
    if above is None or not opens or block.kind in ("same", "added", "removed", "skipped"):
        gap = 0
    elif block.kind == "heading":
        gap = 8 if above.kind == "heading" else 20
    elif above.kind == "heading":
        gap = 6
    else:
        gap = 1 if block.tight and above.kind == block.kind == "text" else 10
    within_quote = above is not None and QUOTE in above.nesting
    return Placement(block, gap, opens, closes, within_quote)


def _joins(above: Block | None, below: Block | None) -> bool:
    return above is not None and below is not None and below.continues and above.kind == below.kind


@dataclass
class Typesetter:
    size: int
    lexer_for: Callable[[str], Lexer | None] = lambda _: None
    may_be_todo: Callable[[int], bool] = lambda _: False
    references: Mapping[str, Any] = field(default_factory=dict)

    def lay_out(self, placement: Placement, width: int) -> BlockLayout:
        block = placement.block
        indents = _indents(block, width)
        frame = QRectF(indents[-1], theme.px(placement.gap), width - indents[-1], 0)
        result = BlockLayout(placement, frame, theme.font(self.size), indents)
        if block.kind in ("text", "heading"):
            self._prose(result)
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
        return [
            span._replace(todo_id=None)
            if span.todo_id and not self.may_be_todo(span.todo_id)
            else span
            for span in spans(source, self.references, in_cell=in_cell)
        ]

    def _prose(self, result: BlockLayout) -> None:
        block, font, area = result.placement.block, result.font, QRectF(result.frame)
        if block.kind == "heading":
            font = theme.font(self.size + HEADING_GROWTH[block.level], theme.BOLD)
        elif block.level:
            font = theme.font(self.size, theme.BOLD)
        if block.checked is not None and not _is_bulleted(block):
            area.setLeft(area.left() + font.pixelSize() + theme.px(9))
        pitch = round(font.pixelSize() * (1.35 if block.level else 1.55))
        result.runs.append(lay_out_run(self._spans(block.text), font, area, pitch))
        result.frame.setHeight(result.runs[0].area.height())

    def _code(self, result: BlockLayout) -> None:
        block, _, opens, closes, _ = result.placement
        font, padding = theme.font(self.size - 2, mono=True), theme.px(10)
        area = result.frame.adjusted(padding + 4, padding if opens else 0, -padding - 4, 0)
        lexer = self.lexer_for(block.language) if block.language else None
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
            result.runs.append(lay_out_run(content, font, area, pitch, column.align))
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
    font = theme.font(weight=theme.BOLD)
    font.setPixelSize(pixel_size)
    metrics, padding = QFontMetricsF(font), 2 * CELL_PADDING + 4
    widest_word = theme.px(150)
    least = [min(metrics.horizontalAdvance(each.longest_word), widest_word) for each in columns]
    least = [max(width, theme.px(24)) + padding for width in least]
    wanted = [metrics.horizontalAdvance(each.longest_cell) * 1.05 + padding for each in columns]
    lacking = [max(0, full - width) for full, width in zip(wanted, least, strict=True)]
    share = max(0.0, min(1.0, (room - 1 - sum(least)) / max(sum(lacking), 1)))
    return [int(width + share * more) for width, more in zip(least, lacking, strict=True)]
