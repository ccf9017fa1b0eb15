"""Parsing a few lines of Markdown into blocks, from any point of a note.

To start in the middle of a list, table or code fence, the parser is first given a lead-in: the
lines that opened whatever is still open there. Blocks from the lead-in are dropped.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.token import Token

from solo_desktop.ui.document.reading.blocks import BULLET, ITEM, QUOTE, Block, Column

DEEPEST_LEVEL = 24
MOST_COLUMNS = 24
_MOST_PADDING = 200
_CONTAINER_MARKS = re.compile(r"(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$))){0,24}[ \t]*")
_TASK_BOX = re.compile(r"\[([ xX])\](?:[ \t]+|$)")
_UNSEEN = re.compile(r"\]\([^()]*\)|[*`\[]")


class Context(NamedTuple):
    """What is open at a point of the note."""

    lead_in: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    columns: tuple[Column, ...] = ()
    unfinished: Block | None = None
    """The block whose line was too long to take whole."""


class Parsed(NamedTuple):
    block: Block | None
    line: int
    end_line: int
    after: Context


def parse(source: str, context: Context, environment: dict[str, Any]) -> list[Parsed]:
    """The blocks of `source`, with lines counted from its start."""
    lines = [*context.lead_in, *source.split("\n")]
    # The parser would read a carriage return as a line end, and count lines differently.
    tokens = _parser().parse("\n".join(lines).replace("\r", " "), environment)
    return list(_Walk(lines, context).over(tokens))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
    parser.enable("table").disable(["inline", "text_join"])
    parser.block.ruler.at("table", _narrow_table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.before("table", "too_deep", _too_deep)
    return parser


def _narrow_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are padded with cells, so a table can cost far more than its size suggests."""
    bars = _bars(state, start)
    if not 0 < bars <= MOST_COLUMNS + 1 or not table(state, start, end, True):
        return False
    padding, last = 0, start + 2
    while last < end and padding < _MOST_PADDING and not state.isEmpty(last):
        padding += max(0, bars - 2 - _bars(state, last))
        last += 1
    return table(state, start, last, silent)


def _bars(state: StateBlock, line: int) -> int:
    return state.src.count("|", state.bMarks[line], state.eMarks[line])


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Beyond its own limit the parser drops text. Well before that, show it as it stands."""
    return state.level >= DEEPEST_LEVEL and paragraph(state, start, end, silent)


@dataclass
class _Container:
    mark: str
    line: int
    number: int = 0
    label: str = ""
    """A list item's bullet or number, until a block has shown it."""


class _Walk:
    def __init__(self, lines: list[str], context: Context) -> None:
        self._lines = lines
        self._context = context
        self._skipped = len(context.lead_in)
        self._carried_numbers = list(context.numbers)
        self._open: list[_Container] = []
        self._next_numbers: list[int] = []

    def over(self, tokens: list[Token]) -> Iterator[Parsed]:
        for index, token in enumerate(tokens):
            if token.type == "table_open":
                inside = takewhile(lambda each: each.type != "table_close", tokens[index:])
                yield from self._table(token, list(inside))
            elif token.type in ("paragraph_open", "heading_open"):
                yield from self._prose(token, tokens[index + 1].content)
            elif token.type in ("fence", "code_block"):
                yield from self._code(token)
            elif token.type == "hr":
                yield from self._emit(Block("rule"), *_span(token))
            else:
                yield from self._container(token)

    def _container(self, token: Token) -> Iterator[Parsed]:
        if token.type.endswith("_list_open"):
            self._next_numbers.append(int(token.attrs.get("start", 1)))
        elif token.type.endswith("_list_close"):
            self._next_numbers.pop()
        elif token.type == "blockquote_open":
            self._open.append(_Container(QUOTE, _span(token)[0]))
        elif token.type == "list_item_open":
            self._open_item(token)
        elif token.type in ("list_item_close", "blockquote_close"):
            if self._open[-1].label:
                line = self._open[-1].line
                yield from self._emit(Block("text"), line, line + 1)
            self._open.pop()

    def _open_item(self, token: Token) -> None:
        line, number = _span(token)[0], self._next_numbers[-1]
        label = f"{number}." if token.info else BULLET
        if line < self._skipped:
            label = ""
            number = self._carried_numbers.pop(0) if self._carried_numbers else number
        self._next_numbers[-1] = number + 1
        self._open.append(_Container(ITEM, line, number if token.info else 0, label))

    def _prose(self, token: Token, text: str) -> Iterator[Parsed]:
        if token.type == "heading_open":
            block = Block("heading", text, rank=int(token.tag[1]))
        elif self._open and self._open[-1].label and (box := _TASK_BOX.match(text)):
            block = Block("text", text[box.end() :], checked=box[1] != " ")
        else:
            block = Block("text", text)
        return self._emit(block, *_span(token))

    def _code(self, token: Token) -> Iterator[Parsed]:
        start, end = _span(token)
        rows = token.content.count("\n") + (token.content[-1:] not in ("", "\n"))
        still_open = token.type == "fence" and start + 1 + rows == end
        continues = start < self._skipped
        language = next(iter(token.info.split()), "").lower()
        code = token.content.removesuffix("\n")
        block = Block("code", code, language=language, continues=continues)
        is_nothing = rows == 0 and (continues or still_open)
        return self._emit(None if is_nothing else block, start, end, (start,) if still_open else ())

    def _table(self, opening: Token, tokens: list[Token]) -> Iterator[Parsed]:
        top = _span(opening)[0]
        aligns = [str(each.attrs.get("style", "")) for each in tokens if each.type == "th_open"]
        cells = [each.content for each in tokens if each.type == "inline"]
        rows = [tuple(cells[at : at + len(aligns)]) for at in range(0, len(cells), len(aligns))]
        columns = self._context.columns
        if top >= self._skipped or len(columns) != len(aligns):
            columns = tuple(map(_column, aligns, zip(*rows, strict=True)))
        for index, row in enumerate(rows):
            block = Block("row", "\t".join(row), cells=row, columns=columns, continues=index > 0)
            start = top + index + 1 if index else top
            yield from self._emit(block, start, top + index + 2, (top, top + 1))

    def _emit(
        self, block: Block | None, start: int, end: int, opened_by: tuple[int, ...] = ()
    ) -> Iterator[Parsed]:
        if end <= self._skipped:
            return
        after = self._context_here(opened_by, block.columns if block else ())
        placed = self._placed(block, start) if block else None
        yield Parsed(placed, max(0, start - self._skipped), end - self._skipped, after)

    def _placed(self, block: Block, line: int) -> Block:
        markers = tuple((at, each.label) for at, each in enumerate(self._open) if each.label)
        for container in self._open:
            container.label = ""
        return block._replace(
            nesting="".join(each.mark for each in self._open),
            markers=markers,
            tight=line < max(1, self._skipped) or bool(self._lines[line - 1].strip(" \t>")),
        )

    def _context_here(self, opened_by: tuple[int, ...], columns: tuple[Column, ...]) -> Context:
        items = [each for each in self._open if each.mark == ITEM]
        lead_in = {item.line: _item_opener(self._lines[item.line]) for item in items}
        lead_in.update((line, self._lines[line]) for line in opened_by)
        numbers = tuple(item.number for item in items)
        return Context(tuple(lead_in.values()), numbers, columns)


def _span(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start, end


def _item_opener(line: str) -> str:
    """The line's markers around an empty heading, which no later line can continue."""
    marks = found[0] if (found := _CONTAINER_MARKS.match(line)) else ""
    return f"{marks}#" if marks.endswith((" ", "\t")) and marks != line else f"{marks.rstrip()} #"


def _column(style: str, cells: tuple[str, ...]) -> Column:
    seen = [_UNSEEN.sub("", cell[:400]) for cell in cells]
    longest_word = max(" ".join(seen).split(), key=len, default="")
    return Column(style.removeprefix("text-align:"), max(seen, key=len)[:120], longest_word[:24])
