"""A terminal's rows, and those that have scrolled off the top. They are kept in memory only."""

from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

MOST_ROWS = 5000


class Row(NamedTuple):
    characters: tuple[str, ...] = ()
    """One for each cell. A wide character takes two cells, and the second is empty."""
    styles: tuple[object, ...] = ()
    """One for each cell. Only `Emulator.style` can read them, as their colours follow the theme."""
    wraps: bool = False
    """Whether its line goes on in the next row."""

    def is_wide_at(self, column: int) -> bool:
        return self.characters[column + 1 : column + 2] == ("",)

    def part(self, start: int, stop: int, wraps: bool = False) -> "Row":
        return Row(self.characters[start:stop], self.styles[start:stop], wraps)


class Scrollback:
    """A row keeps its number when older ones are dropped, so a selection stays on its text."""

    def __init__(self) -> None:
        self.end = 0
        self._rows: deque[Row] = deque(maxlen=MOST_ROWS)

    @property
    def first(self) -> int:
        return self.end - len(self._rows)

    def row(self, number: int) -> Row:
        return self._rows[number - self.first]

    def append(self, row: Row) -> None:
        self._rows.append(row)
        self.end += 1

    def clear(self) -> None:
        self._rows.clear()

    def rewrap(self, columns: int) -> None:
        rows, self._rows = self._rows, deque(maxlen=MOST_ROWS)
        parts: list[Row] = []
        for number, row in enumerate(rows, 1):
            parts.append(row)
            if not row.wraps or number == len(rows):
                self._rows.extend(_wrapped(_joined(parts), columns))
                parts = []
        self.end = max(self.end, len(self._rows))


def _joined(parts: list[Row]) -> Row:
    if len(parts) == 1:
        return parts[0]
    characters = tuple(chain.from_iterable(part.characters for part in parts))
    styles = tuple(chain.from_iterable(part.styles for part in parts))
    return Row(characters, styles, parts[-1].wraps)


def _wrapped(line: Row, columns: int) -> Iterator[Row]:
    start = 0
    while len(line.characters) - start > columns:
        last = start + columns - 1
        stop = last if line.is_wide_at(last) else last + 1
        yield line.part(start, stop, wraps=True)
        start = stop
    yield line.part(start, len(line.characters), line.wraps)
