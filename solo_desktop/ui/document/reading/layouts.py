"""A block once it is laid out: its runs of text, its pictures and its buttons."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont

from solo_desktop.ui import theme
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.document.reading.blocks import QUOTE, Block
from solo_desktop.ui.document.reading.runs import Run
from solo_desktop.ui.document.reading.spans import TextLink

DIFF_GUTTER = 24
CELL_PADDING = 10
ABOVE_FOOTNOTES = 28


class Placement(NamedTuple):
    """A block, with the parts of its look that depend on its neighbours.

    `opens` and `closes` say whether it is the first and the last block of its code or table.
    """

    block: Block
    gap: int
    opens: bool
    closes: bool
    within_quote: bool


class PictureSource(NamedTuple):
    kind: Literal["image", "diagram"]
    text: str
    """An image's address, or a diagram's source."""


class Figure(NamedTuple):
    """A picture's place in a block. A click on it follows `link`."""

    source: PictureSource
    rect: QRectF
    link: TextLink


@dataclass
class BlockLayout:
    """Positions count through `text`, its runs joined by tabs."""

    placement: Placement
    frame: QRectF
    """The block without its gap and its indent."""
    font: QFont
    indents: list[float]
    runs: list[Run] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    captions: list[Run] = field(default_factory=list)
    """Words of our own, such as a diagram's buttons. They cannot be selected or found."""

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
        def distance(placed: tuple[int, Run]) -> tuple[float, float]:
            area = placed[1].area
            across = max(area.left() - point.x(), point.x() - area.right(), 0)
            return across, max(area.top() - point.y(), point.y() - area.bottom(), 0)

        nearest = min(self.placed_runs(), key=distance, default=None)
        return nearest[0] + nearest[1].position_at(point) if nearest else 0

    def rects(self, start: int, end: int) -> Iterator[QRectF]:
        for offset, run in self.placed_runs():
            if end > offset and start - offset < qt_length(run.text):
                yield from run.rects(max(0, start - offset), end - offset)


def placement_of(above: Block | None, block: Block, below: Block | None) -> Placement:
    opens, closes = not _joins(above, block), not _joins(block, below)
    within_quote = above is not None and QUOTE in above.nesting and not block.opens_quote
    if above is None or not opens or block.kind in ("same", "added", "removed", "skipped"):
        gap = 0
    elif block.kind == "heading":
        gap = 8 if above.kind == "heading" else 20
    elif above.kind == "heading":
        gap = 6
    elif above.kind == "callout" and within_quote:
        gap = 2
    elif block.footnote:
        gap = 4 if above.footnote else ABOVE_FOOTNOTES
    else:
        gap = 1 if block.tight and above.kind == block.kind == "text" else 10
    return Placement(block, gap, opens, closes, within_quote)


def _joins(above: Block | None, below: Block | None) -> bool:
    return above is not None and below is not None and below.continues and above.kind == below.kind
