"""Two texts compared line by line."""

from collections.abc import Iterator
from itertools import groupby

from solo_desktop.markdown.diff import DiffLine, line_diff
from solo_desktop.markdown.word_diff import Stretches, changed_words, paired_lines
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.document.reading.block_view import BlockView
from solo_desktop.ui.document.reading.blocks import Block, estimated_height
from solo_desktop.ui.document.reading.typesetting import Typesetter
from solo_desktop.ui.views.context import ViewContext

_LONGEST_PART = 1000
_MOST_PAIRED = 200


class DiffView(BlockView):
    def __init__(self, context: ViewContext, fit: bool = False) -> None:
        super().__init__(Typesetter(14), fit)
        self._context = context
        self._texts = ("", "")
        self.placeholder_indent = 10
        self.setAccessibleName("Differences")

    def clear(self) -> None:
        self._texts, self.placeholder = ("", ""), ""
        self.start_over([], [])

    def compare(self, old: str, new: str, *, whole: bool = False) -> None:
        """Unless `whole`, long stretches without a change are left out."""
        self._texts = texts = old, new

        def work() -> tuple[list[Block], list[int]]:
            blocks = diff_blocks(old, new, whole=whole)
            return blocks, [estimated_height(block) for block in blocks]

        def show(result: tuple[list[Block], list[int]]) -> None:
            if texts is self._texts:
                self.placeholder = "The text is the same."
                self.start_over(*result)

        self._context.read(self, work, show)


def diff_blocks(old: str, new: str, *, whole: bool = False) -> list[Block]:
    rows = line_diff(old, new, None if whole else 3)
    blocks: list[Block] = []
    for is_change, group in groupby(rows, lambda row: row.kind in ("added", "removed")):
        lines = list(group)
        marked = _marked(lines) if is_change else {}
        for index, row in enumerate(lines):
            blocks += _blocks(row, marked.get(index, []))
    return [] if all(row.kind == "gap" for row in rows) else blocks


def _marked(change: list[DiffLine]) -> dict[int, Stretches]:
    """By each line's index, its words that differ from those of the line that it is paired with."""
    removed = [row.text for row in change if row.kind == "removed"]
    added = [row.text for row in change if row.kind == "added"]
    marked: dict[int, Stretches] = {}
    for old, new in paired_lines(removed, added) if len(change) <= _MOST_PAIRED else ():
        marked[old], marked[len(removed) + new] = changed_words(removed[old], added[new])
    return marked


def _blocks(row: DiffLine, marked: Stretches) -> Iterator[Block]:
    if row.kind == "gap":
        yield Block("skipped", "⋯", tight=True)
        return
    for start in range(0, len(row.text) or 1, _LONGEST_PART):
        part, is_rest = row.text[start : start + _LONGEST_PART], start > 0
        here = tuple(
            (qt_length(part[: max(0, low - start)]), qt_length(part[: high - start]))
            for low, high in marked
            if high > start and low < start + _LONGEST_PART
        )
        yield Block(row.kind, part, tight=True, continues=is_rest, mid_line=is_rest, marked=here)
