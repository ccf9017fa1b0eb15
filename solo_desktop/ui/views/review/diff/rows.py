"""The rows of one file's diff, unified and side by side."""

from itertools import groupby, starmap, zip_longest
from typing import Literal, NamedTuple

from solo_desktop.markdown.diff import DiffLine
from solo_desktop.markdown.word_diff import Stretches, changed_words, paired_lines

Side = Literal["old", "new"]
# A longer line takes several rows, so that only its visible part has to be laid out.
PIECE_LENGTH = 1000


class LinePiece(NamedTuple):
    line: DiffLine
    start: int = 0
    # The line that this one replaces, or is replaced by.
    counterpart: str | None = None

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.start + PIECE_LENGTH]

    @property
    def ends_line(self) -> bool:
        return self.start + PIECE_LENGTH >= len(self.line.text)

    @property
    def side(self) -> Side:
        """An unchanged line counts as the new file's."""
        return "old" if self.line.kind == "removed" else "new"

    @property
    def number(self) -> int:
        """In the file of its side, from 0."""
        return (self.line.old_line if self.side == "old" else self.line.new_line) or 0

    def changed_words(self) -> Stretches:
        """Those of its whole line, counted from the start of this piece."""
        if self.counterpart is None:
            return []
        if self.side == "old":
            words, _ = changed_words(self.line.text, self.counterpart)
        else:
            _, words = changed_words(self.counterpart, self.line.text)
        return [(start - self.start, end - self.start) for start, end in words]


class CodeRow(NamedTuple):
    old: LinePiece | None
    new: LinePiece | None

    @property
    def is_change(self) -> bool:
        return self.old is not self.new

    def nearest(self, side: Side) -> LinePiece:
        """The piece on that side, or else the other."""
        piece = (self.old or self.new) if side == "old" else (self.new or self.old)
        assert piece is not None
        return piece


class GapRow(NamedTuple):
    """Unchanged lines that are left out."""

    old_line: int
    new_line: int
    length: int


class NoticeRow(NamedTuple):
    """In place of lines, as for a binary file."""

    text: str


Row = CodeRow | GapRow | NoticeRow | Literal["title", "unread", "end"]


class DiffRows(NamedTuple):
    unified: list[Row]
    split: list[Row]


def diff_rows(lines: list[DiffLine], new_length: int) -> DiffRows:
    rows = DiffRows([], [])
    old_line = new_line = 0
    shown = (line for line in lines if line.kind != "gap")
    for is_same, group in groupby(shown, lambda line: line.kind == "same"):
        stretch = list(group)
        if not is_same:
            _add_change(rows, stretch)
            old_line += sum(line.kind == "removed" for line in stretch)
            new_line += sum(line.kind == "added" for line in stretch)
            continue
        for line in stretch:
            skipped = (line.new_line or 0) - new_line
            gap = [GapRow(old_line, new_line, skipped)] if skipped else []
            _add_to_both(rows, [*gap, *unchanged_rows(line)])
            old_line, new_line = old_line + skipped + 1, new_line + skipped + 1
    if new_line < new_length:
        _add_to_both(rows, [GapRow(old_line, new_line, new_length - new_line)])
    return rows


def unchanged_rows(line: DiffLine) -> list[Row]:
    return [CodeRow(piece, piece) for piece in _pieces(line)]


def row_of(rows: list[Row], side: Side, number: int) -> int | None:
    """The first row of a line, if that is among them."""
    for index, row in enumerate(rows):
        if isinstance(row, CodeRow):
            piece = row.nearest(side)
            if piece.number == number and piece.side == side:
                return index
    return None


def _add_to_both(rows: DiffRows, added: list[Row]) -> None:
    rows.unified.extend(added)
    rows.split.extend(added)


def _add_change(rows: DiffRows, lines: list[DiffLine]) -> None:
    removed = [line for line in lines if line.kind == "removed"]
    added = lines[len(removed) :]
    split = _side_by_side(removed, added)
    rows.split.extend(split)
    rows.unified.extend([CodeRow(old, None) for old, _ in split if old])
    rows.unified.extend([CodeRow(None, new) for _, new in split if new])


def _side_by_side(removed: list[DiffLine], added: list[DiffLine]) -> list[CodeRow]:
    """Each changed line stands beside what it became."""
    rows: list[CodeRow] = []
    next_old = next_new = 0
    for old, new in paired_lines([each.text for each in removed], [each.text for each in added]):
        if old > next_old or new > next_new:
            rows += _unpaired(removed[next_old:old], added[next_new:new])
        before, after = removed[old], added[new]
        rows += starmap(
            CodeRow, zip_longest(_pieces(before, after.text), _pieces(after, before.text))
        )
        next_old, next_new = old + 1, new + 1
    return rows + _unpaired(removed[next_old:], added[next_new:])


def _unpaired(removed: list[DiffLine], added: list[DiffLine]) -> list[CodeRow]:
    old, new = ([piece for line in lines for piece in _pieces(line)] for lines in (removed, added))
    return list(starmap(CodeRow, zip_longest(old, new)))


def _pieces(line: DiffLine, counterpart: str | None = None) -> list[LinePiece]:
    if len(line.text) <= PIECE_LENGTH:
        return [LinePiece(line, 0, counterpart)]
    return [LinePiece(line, start, counterpart) for start in range(0, len(line.text), PIECE_LENGTH)]
