"""Line differences in near-linear time. difflib alone takes minutes on a large, repetitive note."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from solo_desktop.markdown.lines import common_ends

_SMALL = 10_000  # The product of two lengths up to which difflib is quick.
_DEEPEST = 8  # How often the lines between anchors are searched for anchors of their own.


class Hunk(NamedTuple):
    """Lines `old_start` to `old_end` became `new_start` to `new_end`. Ends are exclusive."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


class DiffLine(NamedTuple):
    """A row of a diff. A `gap` stands for unchanged lines that are left out."""

    kind: Literal["same", "removed", "added", "gap"]
    text: str
    old_line: int | None
    new_line: int | None


def split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def changes(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    """The stretches that differ, in order. At least one unchanged line lies between any two."""
    return list(_changes(old, new, Hunk(0, len(old), 0, len(new)), _DEEPEST))


def line_diff(old: str, new: str, context: int | None = 3) -> list[DiffLine]:
    """Changed lines with `context` unchanged ones around them (None: all). Lines count from 0."""
    before, after = split_lines(old), split_lines(new)
    rows: list[DiffLine] = []
    position = 0
    for change in [*changes(before, after), None]:
        end, new_end = (change.old_start, change.new_start) if change else (len(before), len(after))
        same = [DiffLine("same", before[n], n, n + new_end - end) for n in range(position, end)]
        if context is not None:
            head, foot = context if rows else 0, context if change else 0
            if len(same) > head + foot:
                same[head : len(same) - foot] = [DiffLine("gap", "", None, None)]
        rows += same
        if change:
            rows += [DiffLine("removed", before[n], n, None) for n in range(end, change.old_end)]
            rows += [DiffLine("added", after[n], None, n) for n in range(new_end, change.new_end)]
            position = change.old_end
    return rows


def _changes(old: Sequence[str], new: Sequence[str], span: Hunk, depth: int) -> Iterator[Hunk]:
    """Patience diff: lines that occur equally often on both sides anchor the rest."""
    head, tail = common_ends(old[span.old_start : span.old_end], new[span.new_start : span.new_end])
    left, right = span.old_start + head, span.new_start + head
    old_end, new_end = span.old_end - tail, span.new_end - tail
    before, after = old[left:old_end], new[right:new_end]
    anchors = _anchors(before, after) if depth and before and after else []
    if anchors:
        old_start, new_start = left, right
        for old_line, new_line in [*anchors, (len(before), len(after))]:
            between = Hunk(old_start, left + old_line, new_start, right + new_line)
            if between.old_end > old_start or between.new_end > new_start:
                yield from _changes(old, new, between, depth - 1)
            old_start, new_start = between.old_end + 1, between.new_end + 1
    elif 1 < len(before) * len(after) <= _SMALL:
        for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if tag != "equal":
                yield Hunk(left + a, left + b, right + c, right + d)
    elif before or after:
        yield Hunk(left, old_end, right, new_end)


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Pairs of an old and a new line number, for lines that are taken to be unchanged.

    Only the rarest shared lines are paired. Of those pairs, the most that are in the same order
    on both sides are kept.
    """
    in_new = Counter(new)
    shared = {line: count for line, count in Counter(old).items() if in_new[line] == count}
    rarest = min(shared.values(), default=0)
    places: dict[str, list[int]] = {line: [] for line in shared if shared[line] == rarest}
    for number in reversed(range(len(new))):
        if new[number] in places:
            places[new[number]].append(number)
    pairs = [(number, places[line].pop()) for number, line in enumerate(old) if line in places]
    return _longest_rising(pairs)


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest subsequence whose second numbers increase."""
    tops: list[int] = []
    lengths = []
    for _, number in pairs:
        length = bisect_left(tops, number)
        tops[length : length + 1] = [number]
        lengths.append(length)
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tops) - len(run) - 1:
            run.append(pair)
    return run[::-1]
