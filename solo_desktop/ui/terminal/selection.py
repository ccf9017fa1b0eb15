"""Stretches of a terminal's text: what is selected, and the word, line or link at a spot."""

import re
from typing import NamedTuple

from solo_desktop.ui.terminal.emulator import Emulator

# A row's number, and a column.
Spot = tuple[int, int]

_WORD = re.compile(r"[\w./~:@%+=?&#-]+")
_URL = re.compile(r"""https?://[^\s<>"'`│]*[^\s<>"'`│.,;:!?)\]]""")
_LONGEST_LINE_ROWS = 100


class CellRange(NamedTuple):
    start: Spot
    end: Spot

    def joined(self, other: "CellRange") -> "CellRange":
        return CellRange(min(self.start, other.start), max(self.end, other.end))

    def columns_in(self, row: int, width: int) -> range:
        if not self.start[0] <= row <= self.end[0]:
            return range(0)
        first = self.start[1] if row == self.start[0] else 0
        return range(first, self.end[1] if row == self.end[0] else width)


def text_in(emulator: Emulator, span: CellRange) -> str:
    """Lines that the terminal wrapped come back whole."""
    pieces = []
    for number in range(max(span.start[0], emulator.first), span.end[0] + 1):
        row, columns = emulator.row(number), span.columns_in(number, emulator.columns)
        text = "".join(row.characters[columns.start : columns.stop])
        if row.wraps and text.endswith(" ") and emulator.row(number + 1).is_wide_at(0):
            text = text[:-1]  # The cell that a wide character did not fit in.
        pieces.append(text if row.wraps else text.rstrip(" ") + "\n")
    return "".join(pieces).removesuffix("\n")


def line_at(emulator: Emulator, spot: Spot) -> CellRange:
    first = last = spot[0]
    while spot[0] - first < _LONGEST_LINE_ROWS and emulator.row(first - 1).wraps:
        first -= 1
    while last - spot[0] < _LONGEST_LINE_ROWS and emulator.row(last).wraps:
        last += 1
    return CellRange((first, 0), (last, emulator.columns))


def word_at(emulator: Emulator, spot: Spot) -> CellRange:
    return _match_at(emulator, spot, _WORD) or CellRange(spot, (spot[0], spot[1] + 1))


def link_at(emulator: Emulator, spot: Spot) -> str | None:
    number, column = spot
    styles = emulator.row(number).styles
    if column < len(styles) and (link := emulator.style(styles[column]).link):
        return link
    span = _match_at(emulator, spot, _URL)
    return text_in(emulator, span) if span else None


def _match_at(emulator: Emulator, spot: Spot, pattern: re.Pattern[str]) -> CellRange | None:
    line = line_at(emulator, spot)
    spots: list[Spot] = []
    characters: list[str] = []
    for number in range(line.start[0], line.end[0] + 1):
        for column, cell in enumerate(emulator.row(number).characters):
            spots.append((number, column))
            # One character a cell; a wide character's second cell repeats the first.
            characters.append(cell[:1] or "".join(characters[-1:]) or " ")
    for match in pattern.finditer("".join(characters)):
        start, last = spots[match.start()], spots[match.end() - 1]
        if start <= spot <= last:
            return CellRange(start, (last[0], last[1] + 1))
    return None
