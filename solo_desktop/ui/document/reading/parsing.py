"""Turning lines, as `markdown.blocks` has read them, into the blocks that the reader draws."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solo_desktop.markdown import blocks as source
from solo_desktop.markdown.blocks import SourceLine
from solo_desktop.markdown.inline import plain
from solo_desktop.markdown.syntax import cells
from solo_desktop.ui.document.reading.blocks import BULLET, ITEM, MERMAID, QUOTE, Block, TableColumn
from solo_desktop.ui.document.reading.callouts import Callout, read_callout
from solo_desktop.ui.document.reading.inline_parser import (
    FOOTNOTE,
    References,
    footnote_key,
    without_definitions,
)

MOST_COLUMNS = 24
_CODE = ("fence", "fenced code", "indented code")
_LINK_ADDRESS_OR_MARK = re.compile(r"\]\([^()]*\)|[*`\[]")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\((?!https?:)[^()]*\)")
_FOOTNOTE = re.compile(f"{FOOTNOTE}:")


class ParserState(NamedTuple):
    """All that the lines above a point decide about the blocks below it."""

    above: SourceLine = SourceLine()
    markers: tuple[str, ...] = ()
    """At each depth, the marker of the last quote or item. A list counts on from its number."""
    columns: tuple[TableColumn, ...] = ()
    """Of the table that is open. Empty if that is too wide, and so shown as its source."""
    callouts: tuple[tuple[int, Callout], ...] = ()
    """Those that are open, each with its depth."""


def starts_block(lines: Sequence[SourceLine], index: int) -> bool:
    is_header = index + 1 < len(lines) and lines[index + 1].kind == "delimiter"
    return is_header or not lines[index].continues


def fills_item(lines: Sequence[SourceLine], index: int) -> bool:
    """Whether a line begins an item whose marker stands alone on the line above."""
    if index == len(lines) or lines[index - 1].kind != "blank" or not lines[index - 1].opens_item:
        return False
    line = lines[index]
    return len(line.containers) - len(line.markers) == len(lines[index - 1].containers)


class BlockParser:
    def __init__(self, state: ParserState) -> None:
        self._above, self._markers, self._columns, self._callouts = state
        self.references: References = {}

    @property
    def state(self) -> ParserState:
        return ParserState(self._above, self._markers, self._columns, self._callouts)

    def parse(self, lines: Sequence[SourceLine]) -> Iterator[tuple[int, Block]]:
        """Each block, with the index of its first line."""
        starts = [0, *(at for at in range(1, len(lines)) if starts_block(lines, at)), len(lines)]
        markers: tuple[tuple[int, str], ...] = ()
        for start, end in pairwise(starts):
            first, group = lines[start], lines[start:end]
            nesting = "".join(QUOTE if each == source.QUOTE else ITEM for each in first.containers)
            markers += self._list_markers(first)
            kept = len(first.containers) - len(first.markers)
            self._callouts = tuple(each for each in self._callouts if each[0] < kept)
            if fills_item(lines, end):
                continue
            tight = not _is_blank(self._above)
            found = self._blocks(group) or ([(0, Block("text"))] if markers else [])
            for offset, block in found:
                if offset == 0:
                    opens = nesting.find(QUOTE) >= kept
                    block = block._replace(
                        markers=markers, checked=first.checked, opens_quote=opens
                    )
                block = block._replace(nesting=nesting, callouts=self._callouts)
                yield start + offset, block._replace(tight=tight or offset > 0)
            self._above, markers = group[-1], ()

    def _list_markers(self, line: SourceLine) -> tuple[tuple[int, str], ...]:
        """The bullets and numbers to draw for the items that open on a line."""
        if line.kind == "blank" and not line.markers:
            return ()
        depth, opened = len(line.containers) - len(line.markers), list(line.markers)
        if opened and depth < len(self._markers):
            previous = self._markers[depth]
            if previous[0].isdigit() and previous[-1] == opened[0][-1]:
                opened[0] = f"{int(previous[:-1]) + 1}{previous[-1]}"
        self._markers = (*self._markers[:depth], *opened)
        return tuple(
            (at, f"{int(marker[:-1])}." if marker[0].isdigit() else BULLET)
            for at, marker in enumerate(opened, depth)
            if marker != ">"
        )

    def _blocks(self, group: Sequence[SourceLine]) -> list[tuple[int, Block]]:
        """What the lines of one block show, each with its offset in them. A table shows several."""
        if group[-1].kind in ("delimiter", "row"):
            return self._table(group)
        self._columns = ()
        if group[0].kind in _CODE:
            return [(0, code)] if (code := _code(group)) else []
        if group[-1].kind not in ("paragraph", "definition"):
            return [(0, block)] if (block := self._prose(group)) else []
        # A callout's title and each footnote are blocks here, though one paragraph holds them.
        found: list[tuple[int, Block | None]] = []
        starts = {0, len(group), *(at for at, line in enumerate(group) if _is_footnote(line))}
        if group[0].markers[-1:] == (">",) and (callout := read_callout(group[0].text)):
            self._callouts += ((len(group[0].containers) - 1, callout[0]),)
            found, starts = [(0, Block("callout", callout[1]))], starts - {0} | {1}
        for start, end in pairwise(sorted(starts)):
            part = self._footnote if _is_footnote(group[start]) else self._prose
            found.append((start, part(group[start:end])))
        return [(offset, block) for offset, block in found if block]

    def _footnote(self, group: Sequence[SourceLine]) -> Block:
        label, _, text = "\n".join(line.text for line in group).removeprefix("[^").partition("]:")
        self.references.setdefault(footnote_key(label), {"text": plain(text)})
        return Block("text", text.strip(), footnote=label)

    def _prose(self, group: Sequence[SourceLine]) -> Block | None:
        last = group[-1]
        if last.kind == "rule":
            return Block("rule")
        if last.kind == "html":
            return Block("text", last.text)
        text = "\n".join(line.label for line in group if line.kind != "underline").strip()
        if last.level:
            return Block("heading" if last.is_section_heading else "text", text, level=last.level)
        if group[0].checked is None:
            text = without_definitions(text, self.references)
        return Block("text", text) if text else None

    def _table(self, group: Sequence[SourceLine]) -> list[tuple[int, Block]]:
        rows = {at: cells(line.label) for at, line in enumerate(group) if line.kind != "delimiter"}
        if group[0].kind != "row":
            self._columns = _columns(cells(group[1].text), list(rows.values()))
        if not (columns := self._columns):
            return [(0, Block("text", "\n".join(line.label for line in group)))]
        found = []
        for at, row in rows.items():
            fitted = tuple(_cell(row, index) for index in range(len(columns)))
            block = Block("row", "\t".join(fitted), cells=fitted, columns=columns)
            found.append((at, block._replace(continues=group[at].kind == "row")))
        return found


def _is_footnote(line: SourceLine) -> bool:
    return line.text.startswith("[^") and _FOOTNOTE.match(line.text) is not None


def _is_blank(line: SourceLine) -> bool:
    return not line.text.strip() and not line.opens_item and not line.level


def _code(group: Sequence[SourceLine]) -> Block | None:
    first, rows = group[0], [line.text for line in group if line.kind != "fence"]
    while first.kind == "indented code" and rows and not rows[-1].strip():
        rows.pop()
    if not rows and (first.continues or group[-1].fence):
        return None
    language = first.fence.language if first.fence else ""
    block = Block("code", "\n".join(rows), language=language, continues=first.continues)
    if first.kind != "fence":
        return block
    return block._replace(is_below_fence=True, diagram=block.text if language == MERMAID else "")


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _columns(delimiters: list[str], rows: list[list[str]]) -> tuple[TableColumn, ...]:
    if len(delimiters) > MOST_COLUMNS:
        return ()
    return tuple(
        _column(delimiter, [_cell(row, index) for row in rows])
        for index, delimiter in enumerate(delimiters)
    )


def _column(delimiter: str, texts: list[str]) -> TableColumn:
    """The samples from which its width is measured are cut short, to bound the cost of that."""
    # An image asks for the room of a long line.
    shown = [_LINK_ADDRESS_OR_MARK.sub("", _IMAGE.sub("image " * 12, text[:400])) for text in texts]
    longest_word = max(" ".join(shown).split(), key=len, default="")
    align = "left" if delimiter[-1] != ":" else "center" if delimiter[0] == ":" else "right"
    return TableColumn(align, max(shown, key=len)[:120], longest_word[:24])
