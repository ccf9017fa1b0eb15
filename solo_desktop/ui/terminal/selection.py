"""Stretches of a terminal's text: what is selected, and the word, line or link at a spot."""

import re
from typing import NamedTuple

from solo_desktop.ui.terminal.emulator import Emulator

# A row's number, and a column.
Spot = tuple[int, int]

_WORD = re.compile(r"[\w./~:@%+=?&#-]+")
_URL = re.compile(r"""https?://[^\s<>"'`│]*[^\s<>"'`│.,;:!?)\]]""")
_LONGEST_LINE_ROWS = 100


class Span(NamedTuple):
    start: Spot
    end: Spot

    def joined(self, other: "Span") -> "Span":
        return Span(min(self.start, other.start), max(self.end, other.end))

    def columns_in(self, row: int, width: int) -> range:
        if not self.start[0] <= row <= self.end[0]:
            return range(0)
        first = self.start[1] if row == self.start[0] else 0
        return range(first, self.end[1] if row == self.end[0] else width)


def text_in(emulator: Emulator, span: Span) -> str:
    """Lines that the terminal wrapped come back whole."""
    pieces = []
    for number in range(max(span.start[0], emulator.first), span.end[0] + 1):
        row, columns = emulator.row(number), span.columns_in(number, emulator.columns)
        text = "".join(character for _, character in row.cells[columns.start : columns.stop])
        if row.wraps and text.endswith(" ") and _starts_wide(emulator, number + 1):
            text = text[:-1]  # The cell that a wide character did not fit in.
        pieces.append(text if row.wraps else text.rstrip(" ") + "\n")
    return "".join(pieces).removesuffix("\n")


def line_at(emulator: Emulator, spot: Spot) -> Span:
    first = last = spot[0]
    while spot[0] - first < _LONGEST_LINE_ROWS and emulator.row(first - 1).wraps:
        first -= 1
    while last - spot[0] < _LONGEST_LINE_ROWS and emulator.row(last).wraps:
        last += 1
    return Span((first, 0), (last, emulator.columns))


def word_at(emulator: Emulator, spot: Spot) -> Span:
    return _match_at(emulator, spot, _WORD) or Span(spot, (spot[0], spot[1] + 1))


def link_at(emulator: Emulator, spot: Spot) -> str | None:
    cells = emulator.row(spot[0]).cells
    if spot[1] < len(cells) and (target := cells[spot[1]][0].hyperlink):
        return str(target)
    span = _match_at(emulator, spot, _URL)
    return text_in(emulator, span) if span else None


def _match_at(emulator: Emulator, spot: Spot, pattern: re.Pattern[str]) -> Span | None:
    line = line_at(emulator, spot)
    spots: list[Spot] = []
    characters: list[str] = []
    for number in range(line.start[0], line.end[0] + 1):
        for column, (_, cell) in enumerate(emulator.row(number).cells):
            spots.append((number, column))
            # One character a cell; a wide character's second cell repeats the first.
            characters.append(cell[:1] or "".join(characters[-1:]) or " ")
    for match in pattern.finditer("".join(characters)):
        start, last = spots[match.start()], spots[match.end() - 1]
        if start <= spot <= last:
            return Span(start, (last[0], last[1] + 1))
    return None


def _starts_wide(emulator: Emulator, number: int) -> bool:
    cells = emulator.row(number).cells
    return len(cells) > 1 and not cells[1][1]
