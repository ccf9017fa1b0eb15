"""Finding text in the lines of a diff."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.ui.views.review.diff import moving
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.diff.files import Spot
from solo_desktop.ui.views.review.diff.rows import PIECE_LENGTH, CodeRow, LinePiece, row_of
from solo_desktop.ui.views.review.diff.selection import TextPoint, range_between


class DiffMatch(NamedTuple):
    file: int
    piece: LinePiece
    span: tuple[int, int]


class DiffFinder:
    """It searches folded files too, but only those that have been read."""

    def __init__(self, canvas: DiffCanvas) -> None:
        self._canvas = canvas
        self._index = 0

    def mark_matches(self, sought: re.Pattern[str] | None) -> None:
        self._canvas.sought = sought
        self._canvas.viewport().update()

    def find_next(self, sought: re.Pattern[str], step: int) -> tuple[int, int]:
        canvas, matches = self._canvas, list(self._matches(sought))
        if not matches:
            return 0, 0
        here = canvas.current.file
        first_from_here = next((n for n, match in enumerate(matches) if match.file >= here), 0)
        self._index = (self._index + step) % len(matches) if step else first_from_here
        index, piece, span = matches[self._index]
        file = canvas.column.files[index]
        moving.fold(canvas, file, False)
        row = (row_of(file.rows, piece.side, piece.number) or 0) + piece.start // PIECE_LENGTH
        spot, canvas.side = Spot(index, row), piece.side
        moving.go_to(canvas, spot)
        canvas.put_cursor(spot, range_between(*(TextPoint(spot, end) for end in span)))
        return self._index + 1, len(matches)

    def _matches(self, sought: re.Pattern[str]) -> Iterator[DiffMatch]:
        for index, file in enumerate(self._canvas.column.files):
            for row in file.text.rows.unified if file.text else ():
                if isinstance(row, CodeRow):
                    piece = row.nearest("new")
                    for match in sought.finditer(piece.text):
                        yield DiffMatch(index, piece, match.span())
