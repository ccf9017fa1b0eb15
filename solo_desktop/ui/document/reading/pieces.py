"""Cutting a note into pieces that each parse in a few milliseconds, and are reused after edits."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from solo_desktop.markdown.blocks import SourceLine, read_lines
from solo_desktop.markdown.front_matter import split_front_matter
from solo_desktop.markdown.lines import common_ends
from solo_desktop.ui.document.reading.blocks import (
    LONGEST_DIAGRAM,
    MERMAID,
    MOST_DIAGRAM_LINES,
    Block,
    estimated_height,
)
from solo_desktop.ui.document.reading.inline_parser import References, footnote_key
from solo_desktop.ui.document.reading.parsing import (
    BlockParser,
    ParserState,
    fills_item,
    starts_block,
)

# Qt lays out a block in one step, so these also bound the time that a block takes to show.
MOST_CHARACTERS = 4096
MOST_LINES = 60
_PART_LENGTH = 1024


class Piece(NamedTuple):
    length: int
    examined: int
    """How much text was read to decide where it ends. An edit further on cannot change it."""
    line_count: int
    before: ParserState
    after: ParserState
    blocks: tuple[Block, ...]
    lines: tuple[int, ...]
    heights: tuple[int, ...]
    references: References


class ParsedNote:
    """A note as blocks. It fills as `read` is iterated."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks: list[Block] = []
        self.heights: list[int] = []
        self.references: References = {}
        self._front_matter = split_front_matter(text)[0]
        self._footnotes = 0
        self._pieces: list[Piece] = []
        self._starts = [0]
        self._first_lines = [0]
        self._first_blocks = [0]

    @property
    def is_read(self) -> bool:
        return self._starts[-1] == len(self.text)

    def read(self, earlier: "ParsedNote") -> Iterator[None]:
        """Parse step by step, taking from `earlier` every piece that cannot have changed."""
        head, tail = common_ends(earlier.text, self.text)
        if earlier._front_matter != self._front_matter:
            head = tail = 0
        growth = len(self.text) - len(earlier.text)
        reusable = {}
        for start, piece in zip(earlier._starts, earlier._pieces, strict=False):
            if start == self._starts[-1] and start + piece.examined < head:
                self._add(piece)
            elif start and start >= len(earlier.text) - tail:
                reusable[start + growth] = piece
        if self._front_matter and not self._pieces:
            self._add(_front_matter_piece(self._front_matter))
        while not self.is_read:
            start = self._starts[-1]
            state = self._pieces[-1].after if self._pieces else ParserState()
            known = reusable.get(start)
            if known and known.before == state:
                self._add(known)
            else:
                self._add(_next_piece(self.text, start, state, reusable))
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
            if label not in self.references:
                if label.startswith(footnote_key("")):
                    self._footnotes += 1
                self.references[label] = reference | {"number": self._footnotes}


def _front_matter_piece(source: str) -> Piece:
    block = Block("code", "\n".join(source.rstrip("\n").split("\n")[1:-1]), language="yaml")
    return _piece(source, len(source), ParserState(), BlockParser(ParserState()), [(0, block)])


def _next_piece(text: str, start: int, state: ParserState, old_cuts: Container[int]) -> Piece:
    sources = _next_lines(text, start)
    lines = read_lines(sources, state.above)
    if _is_one_diagram(lines):
        _read_to_its_end(text, start, sources, lines)
    ends = list(accumulate((len(source) + 1 for source in sources), initial=start))
    count = len(lines)
    if ends[-1] < len(text):
        # Ending where a piece of the earlier version began lets the pieces below be reused.
        choices = _possible_cuts(lines)
        count = next((count for count in choices if ends[count] in old_cuts), choices[0])
    parser = BlockParser(state)
    parsed = list(parser.parse(lines[:count]))
    return _piece(text[start : ends[count]], ends[-1] - start, state, parser, parsed)


def _next_lines(text: str, start: int) -> list[str]:
    """At least three, however long: a title, its underline, and the line that follows them."""
    lines: list[str] = []
    limit = start + MOST_CHARACTERS
    while start < len(text) and (len(lines) < 3 or (len(lines) < MOST_LINES and start < limit)):
        end = found if (found := text.find("\n", start)) >= 0 else len(text)
        lines.append(text[start:end])
        start = end + 1
    return lines


def _is_one_diagram(lines: list[SourceLine]) -> bool:
    """Whether a diagram begins in these lines, goes on below them, and no cut can avoid it."""
    fence, opens = lines[-1].fence, any(line.kind == "fence" for line in lines)
    return bool(fence and fence.language == MERMAID and opens and not _cuts_between_blocks(lines))


def _read_to_its_end(text: str, start: int, sources: list[str], lines: list[SourceLine]) -> None:
    """Add the diagram's other lines, and the one after. It is drawn from all of its source."""
    position = start + sum(len(source) + 1 for source in sources)
    # A little more than a diagram may have, so that one that is too long is seen to be.
    most_lines, limit = MOST_DIAGRAM_LINES + 4, start + 2 * LONGEST_DIAGRAM
    while lines[-1].continues and position < min(len(text), limit) and len(lines) < most_lines:
        end = found if (found := text.find("\n", position)) >= 0 else len(text)
        sources.append(text[position:end])
        lines += read_lines(sources[-1:], lines[-1])
        position = end + 1


def _cuts_between_blocks(lines: list[SourceLine]) -> list[int]:
    counts = range(len(lines) - 1, 0, -1)
    return [n for n in counts if starts_block(lines, n) and not fills_item(lines, n)]


def _possible_cuts(lines: list[SourceLine]) -> list[int]:
    """How many of the lines a piece may take, most first. Their last block may go on below them.

    A cut falls inside a block only if that fills all the lines. Even then a title stays with its
    underline, and a table's header with its delimiter.
    """
    counts = range(len(lines) - 1, 0, -1)
    inside = [count for count in counts if lines[count].kind not in ("underline", "delimiter")]
    # Indented code drops the blank lines at its end, so it is best cut after a line of code.
    after_text = [count for count in inside if lines[count - 1].text]
    return _cuts_between_blocks(lines) or after_text or inside


def _piece(
    source: str,
    examined: int,
    before: ParserState,
    parser: BlockParser,
    parsed: Iterable[tuple[int, Block]],
) -> Piece:
    parts = [(line, part) for line, block in parsed for part in _in_parts(block)]
    return Piece(
        length=len(source),
        examined=examined,
        line_count=source.count("\n"),
        before=before,
        after=parser.state,
        blocks=tuple(block for _, block in parts),
        lines=tuple(line for line, _ in parts),
        heights=tuple(estimated_height(block) for _, block in parts),
        references=parser.references,
    )


def _in_parts(block: Block) -> Iterator[Block]:
    """A block that is too long to lay out at once, cut at line ends or else at spaces."""
    text, start = block.text, 0
    if len(text) <= MOST_CHARACTERS:
        yield block
        return
    if block.kind == "row":
        block = block._replace(kind="text", cells=(), columns=(), continues=False)
    rest = Block("code" if block.kind == "code" else "text", nesting=block.nesting, tight=True)
    rest = rest._replace(callouts=block.callouts, diagram=block.diagram)
    while start < len(text):
        part = text[start : start + _PART_LENGTH]
        if start + len(part) < len(text):
            end = part.rfind("\n") + 1 or part.rfind(" ", _PART_LENGTH * 3 // 4) + 1
            part = part[:end] or part
        yield block._replace(text=part.removesuffix("\n"))
        block = rest._replace(continues=True, mid_line=not part.endswith("\n"))
        start += len(part)
