"""Finding the person's place again after the rows have changed."""

from typing import NamedTuple

from solo_desktop.ui.views.review.diff.files import FileColumn, Spot
from solo_desktop.ui.views.review.diff.rows import PIECE_LENGTH, CodeRow, Row, row_of


class Bookmark(NamedTuple):
    spot: Spot
    path: str
    # Its file's rows at the time.
    rows: list[Row]


def bookmark(column: FileColumn, spot: Spot) -> Bookmark | None:
    if not column.files:
        return None
    file = column.files[spot.file]
    return Bookmark(spot, file.changed.difference.path, file.rows)


def find_bookmark(column: FileColumn, mark: Bookmark | None) -> Spot:
    """The same line of the same file, or else the nearest thing to it."""
    if mark is None or not column.files:
        return Spot(0, 0)
    paths = [file.changed.difference.path for file in column.files]
    if mark.path not in paths:
        return Spot(min(mark.spot.file, len(paths) - 1), 0)
    index = paths.index(mark.path)
    file, number = column.files[index], mark.spot.row
    row = mark.rows[number]
    if file.rows is mark.rows:
        return Spot(index, number)
    if isinstance(row, CodeRow):
        piece = row.nearest("new")
        if (first := row_of(file.rows, piece.side, piece.number)) is not None:
            number = first + piece.start // PIECE_LENGTH
    elif row in ("unread", "end"):
        number = number * (len(file.rows) - 1) // (len(mark.rows) - 1)
    return Spot(index, min(number, len(file.rows) - 1))
