"""Cutting a note into pieces that each parse in a few milliseconds, and are reused after edits."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.lines import line_start
from solo_desktop.ui.document.offsets import common_ends
from solo_desktop.ui.document.reading.blocks import Block, estimated_height, shared
from solo_desktop.ui.document.reading.parsing import Context, Parsed, parse

LONGEST_WINDOW = 4096
_LONG_LINE_PART = 1024
_MOST_WORK = 300
_WORK = {"\n": 5, "- ": 2, "* ": 2, "+ ": 2, ". ": 1, ") ": 1, "\t": 1, ">": 2, "|": 1}


class Piece(NamedTuple):
    length: int
    line_count: int
    before: Context
    after: Context
    blocks: tuple[Block, ...]
    lines: tuple[int, ...]
    heights: tuple[int, ...]
    references: dict[str, Any]


class Page:
    """A note as blocks. It fills as `read` is iterated."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks: list[Block] = []
        self.heights: list[int] = []
        self.references: dict[str, Any] = {}
        self._pieces: list[Piece] = []
        self._starts = [0]
        self._first_lines = [0]
        self._first_blocks = [0]

    @property
    def is_read(self) -> bool:
        return self._starts[-1] == len(self.text)

    def read(self, earlier: "Page") -> Iterator[None]:
        """Parse step by step, taking from `earlier` every piece that cannot have changed."""
        head, tail = common_ends(earlier.text, self.text)
        if _front_matter(earlier.text) != _front_matter(self.text):
            head = tail = 0
        growth = len(self.text) - len(earlier.text)
        reusable = {}
        for start, piece in zip(earlier._starts, earlier._pieces, strict=False):
            if start == self._starts[-1] and start + LONGEST_WINDOW < head:
                self._add(piece)
            elif start and start >= len(earlier.text) - tail and start + growth:
                reusable[start + growth] = piece
        while not self.is_read:
            start = self._starts[-1]
            context = self._pieces[-1].after if self._pieces else Context()
            known = reusable.get(start)
            if known and known.before == context:
                self._add(known)
            else:
                self._add(_next_piece(self.text, start, context, reusable))
                yield

    def line_of(self, index: int) -> int:
        """The source line on which a block starts."""
        at = bisect_right(self._first_blocks, index) - 1
        return self._first_lines[at] + self._pieces[at].lines[index - self._first_blocks[at]]

    def block_at(self, line: int) -> int | None:
        """The block that shows a source line, or None while that part is unread."""
        if not self.blocks or (line >= self._first_lines[-1] and not self.is_read):
            return None
        index = bisect_left(range(len(self.blocks)), line, key=self.line_of)
        is_exact = index < len(self.blocks) and self.line_of(index) == line
        return index if is_exact else max(0, index - 1)

    def _add(self, piece: Piece) -> None:
        self._pieces.append(piece)
        self.blocks += piece.blocks
        self.heights += piece.heights
        self._starts.append(self._starts[-1] + piece.length)
        self._first_lines.append(self._first_lines[-1] + piece.line_count)
        self._first_blocks.append(len(self.blocks))
        for label, reference in piece.references.items():
            self.references.setdefault(label, reference)


def _front_matter(text: str) -> str:
    return split_front_matter(text[:LONGEST_WINDOW])[0]


def _next_piece(text: str, start: int, context: Context, welcome_cuts: Container[int]) -> Piece:
    if context.unfinished:
        return _rest_of_line(text, start, context, context.unfinished)
    if start == 0 and (front := _front_matter(text)):
        block = Block("code", "\n".join(front.rstrip("\n").split("\n")[1:-1]), language="yaml")
        return _piece(front, context, context, [Parsed(block, 0, 0, context)], {})
    window = _window(text, start)
    environment: dict[str, Any] = {}
    parsed = parse(window, context, environment)
    taken, ends_text = window, start + len(window) == len(text)
    if len(parsed) > 1 and not ends_text and window.endswith("\n"):
        parsed, taken = _whole_blocks(parsed, window, start, welcome_cuts)
    elif parsed and parsed[0].line and not ends_text:
        parsed, taken = [], window[: line_start(window, parsed[0].line)]
    after = parsed[-1].after if parsed else context
    ends_blank = taken.count("\n") > (parsed[-1].end_line if parsed else 0)
    if ends_blank and after.lead_in[-1:] != ("",):
        after = after._replace(lead_in=(*after.lead_in, ""))
    if not ends_text and not taken.endswith("\n"):
        after = after._replace(unfinished=_continuation(parsed))
    return _piece(taken, context, after, parsed, environment.get("references", {}))


def _window(text: str, start: int) -> str:
    """Whole lines, as many as parse quickly; or the beginning of one very long line."""
    window = text[start : start + LONGEST_WINDOW]
    if start + len(window) < len(text):
        window = window[: window.rfind("\n") + 1] or _up_to_a_space(window)
    while sum(window.count(mark) * work for mark, work in _WORK.items()) > _MOST_WORK:
        end = window.rfind("\n", 0, len(window) * 3 // 4) + 1
        # A table needs its first two lines together.
        least = window.find("\n", window.find("\n") + 1) + 1 or len(window)
        if end <= least:
            return window[:least]
        window = window[:end]
    return window


def _whole_blocks(
    parsed: list[Parsed], window: str, start: int, welcome_cuts: Container[int]
) -> tuple[list[Parsed], str]:
    """The window's last block may go on beyond it, so it is left for the next piece."""
    ends = [0]
    for line in window.split("\n"):
        ends.append(ends[-1] + len(line) + 1)
    counts = range(len(parsed) - 1, 0, -1)
    welcome = (n for n in counts if start + ends[parsed[n - 1].end_line] in welcome_cuts)
    # Column widths come from a table's first piece, so a table starts a piece where it can.
    outside_tables = (n for n in counts if not _is_later_row(parsed[n].block))
    count = next(welcome, None) or next(outside_tables, len(parsed) - 1)
    return parsed[:count], window[: ends[parsed[count - 1].end_line]]


def _is_later_row(block: Block | None) -> bool:
    return block is not None and block.kind == "row" and block.continues


def _continuation(parsed: list[Parsed]) -> Block:
    last = (parsed[-1].block if parsed else None) or Block("text")
    kind = last.kind if last.kind == "code" else "text"
    return Block(kind, nesting=last.nesting, tight=True, continues=True, mid_line=True)


def _rest_of_line(text: str, start: int, context: Context, like: Block) -> Piece:
    part = text[start : start + _LONG_LINE_PART]
    line, line_end, _ = part.partition("\n")
    taken = line + line_end if line_end else _up_to_a_space(part)
    after = context._replace(unfinished=None) if line_end else context
    block = like._replace(text=taken.removesuffix("\n")) if line else None
    return _piece(taken, context, after, [Parsed(block, 0, 0, after)], {})


def _up_to_a_space(text: str) -> str:
    return text[: text.rfind(" ", _LONG_LINE_PART * 3 // 4) + 1] or text


def _piece(
    taken: str,
    before: Context,
    after: Context,
    parsed: list[Parsed],
    references: dict[str, Any],
) -> Piece:
    blocks = tuple(shared(each.block) for each in parsed if each.block)
    lines = tuple(each.line for each in parsed if each.block)
    heights = tuple(map(estimated_height, blocks))
    return Piece(len(taken), taken.count("\n"), before, after, blocks, lines, heights, references)
