"""The selected text of a diff. Side by side, it keeps to one side."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from solo_desktop.ui.views.review.diff.files import FileColumn, Spot
from solo_desktop.ui.views.review.diff.rows import PIECE_LENGTH, CodeRow, LinePiece, Side


class TextPoint(NamedTuple):
    spot: Spot
    character: int


class TextRange(NamedTuple):
    start: TextPoint
    end: TextPoint

    def within(self, spot: Spot) -> list[tuple[int, int]]:
        """The part of a row that it covers, if any."""
        if not self.start.spot <= spot <= self.end.spot:
            return []
        start = self.start.character if spot == self.start.spot else 0
        return [(start, self.end.character if spot == self.end.spot else PIECE_LENGTH)]


def range_between(one: TextPoint, other: TextPoint) -> TextRange | None:
    return TextRange(min(one, other), max(one, other)) if one != other else None


def whole_rows(one: Spot, other: Spot) -> TextRange:
    return TextRange(TextPoint(min(one, other), 0), TextPoint(max(one, other), PIECE_LENGTH))


def piece_at(column: FileColumn, spot: Spot, side: Side) -> LinePiece | None:
    row = column.row(spot)
    if not isinstance(row, CodeRow):
        return None
    if column.files[spot.file].splits(column.is_split):
        return row.old if side == "old" else row.new
    return row.nearest(side)


def pieces_in(column: FileColumn, span: TextRange, side: Side) -> Iterator[tuple[Spot, LinePiece]]:
    for spot in takewhile(lambda each: each <= span.end.spot, column.spots_from(span.start.spot)):
        if piece := piece_at(column, spot, side):
            yield spot, piece


def text_in(column: FileColumn, span: TextRange, side: Side) -> str:
    """As it is in the file: without numbers and signs, and with nothing spelled out."""
    parts = []
    for spot, piece in pieces_in(column, span, side):
        ((start, end),) = span.within(spot)
        text = piece.text[start:end]
        parts.append(text.removesuffix("\r") + "\n" if piece.ends_line else text)
    return "".join(parts).removesuffix("\n")
