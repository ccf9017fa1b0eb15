"""The rows that have scrolled off the top. They are kept in memory only."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bittty.terminals.scrollback import ScrollbackLine
from bittty.video import Cell

MOST_ROWS = 5000
# In a line's shape, which counts code points, the second cell of a wide character.
_SECOND_HALF = 0


class Row(NamedTuple):
    cells: Sequence[Cell]
    # Whether its line goes on in the next row.
    wraps: bool


class History:
    """Rows are numbered for good, so a selection stays on its text as old rows are dropped."""

    def __init__(self) -> None:
        self.end = 0
        self._rows: deque[tuple[ScrollbackLine, bool]] = deque(maxlen=MOST_ROWS)

    @property
    def first(self) -> int:
        return self.end - len(self._rows)

    def row(self, number: int) -> Row:
        line, wraps = self._rows[number - self.first]
        return Row(line.cells(0, len(line)), wraps)

    def append(self, cells: Sequence[Cell], wraps: bool) -> None:
        self._rows.append((ScrollbackLine.of(cells, trim=not wraps), wraps))
        self.end += 1

    def clear(self) -> None:
        self._rows.clear()

    def rewrap(self, columns: int) -> None:
        rows, self._rows = self._rows, deque(maxlen=MOST_ROWS)
        parts: list[ScrollbackLine] = []
        for part, wraps in rows:
            parts.append(part)
            if not wraps:
                self._rows.extend(_wrapped(parts, columns, goes_on=False))
                parts = []
        if parts:
            self._rows.extend(_wrapped(parts, columns, goes_on=True))
        self.end = max(self.end, len(self._rows))


def _wrapped(
    parts: list[ScrollbackLine], columns: int, goes_on: bool
) -> Iterator[tuple[ScrollbackLine, bool]]:
    if len(parts) == 1 and len(parts[0]) <= columns:
        yield parts[0], goes_on
        return
    line = ScrollbackLine.join(parts)
    shape, start, offset = line.shape, 0, 0
    while start < len(line):
        stop = min(start + columns, len(line))
        if shape and stop < len(line) and shape[stop] == _SECOND_HALF:
            stop -= 1
        widths = shape[start:stop] if shape else None
        length = sum(widths) if widths else stop - start
        piece = ScrollbackLine(line.text[offset : offset + length], line.styles[start:stop], widths)
        yield piece, goes_on or stop < len(line)
        start, offset = stop, offset + length
