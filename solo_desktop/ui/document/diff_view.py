"""Two texts compared line by line."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby

from solo_desktop.markdown.diff import DiffLine, changes, line_diff
from solo_desktop.ui.document.offsets import qt_length
from solo_desktop.ui.document.reading.block_view import BlockView
from solo_desktop.ui.document.reading.blocks import Block, estimated_height
from solo_desktop.ui.document.reading.typesetting import Typesetter
from solo_desktop.ui.views.context import ViewContext

_LONGEST_PART = 1000
_MOST_PAIRED = 200
_MOST_MARKS = 40
_WORDS = re.compile(r"[A-Za-z0-9_]+|.", re.DOTALL)
Stretches = list[tuple[int, int]]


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
    """Where lines were changed one for one, the words of each that differ."""
    count, marked = sum(row.kind == "removed" for row in change), {}
    for index in range(count if len(change) == 2 * count <= _MOST_PAIRED else 0):
        old, new = (_WORDS.findall(change[at].text) for at in (index, index + count))
        found = changes(old, new)
        if len(found) <= _MOST_MARKS:
            marked[index] = _stretches(old, [each[:2] for each in found])
            marked[index + count] = _stretches(new, [each[2:] for each in found])
    return marked


def _stretches(words: list[str], ranges: Stretches) -> Stretches:
    starts = [0, *accumulate(map(len, words))]
    return [(starts[first], starts[end]) for first, end in ranges if first < end]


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
