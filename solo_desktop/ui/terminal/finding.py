"""Finding text on a terminal's screen and in its scrollback."""

import re
from bisect import bisect_right
from itertools import accumulate, islice

from solo_desktop.ui.terminal.emulator import Emulator
from solo_desktop.ui.terminal.selection import CellRange, Spot

_MOST_MATCHES = 20_000


class RowsText:
    """Some rows as one text, in which a line that the terminal wrapped is whole again."""

    def __init__(self, emulator: Emulator, numbers: range) -> None:
        self._first = numbers.start
        self._rows = [emulator.row(number) for number in numbers]
        texts = ["".join(row.characters) + ("" if row.wraps else "\n") for row in self._rows]
        self._starts = list(accumulate(map(len, texts), initial=0))
        self._text = "".join(texts)

    def matches(self, sought: re.Pattern[str]) -> list[tuple[int, int]]:
        """Each one's start and end, as offsets."""
        return [match.span() for match in islice(sought.finditer(self._text), _MOST_MATCHES)]

    def cells(self, match: tuple[int, int]) -> CellRange:
        start, end = match
        number, column = self._spot(end - 1)
        width = 2 if self._rows[number - self._first].is_wide_at(column) else 1
        return CellRange(self._spot(start), (number, column + width))

    def offset(self, spot: Spot) -> int:
        number, column = spot
        index = min(max(number - self._first, 0), len(self._rows) - 1)
        return self._starts[index] + len("".join(self._rows[index].characters[:column]))

    def _spot(self, offset: int) -> Spot:
        """A cell can hold several characters, or none."""
        index = bisect_right(self._starts, offset) - 1
        ends = list(accumulate(map(len, self._rows[index].characters)))
        return self._first + index, bisect_right(ends, offset - self._starts[index])
