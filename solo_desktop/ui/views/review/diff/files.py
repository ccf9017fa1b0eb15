"""The files of a change as they are shown: read or not, folded or not, and their rows."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from solo_desktop.core.work.line_comments import LineComment
from solo_desktop.ui.document.reading.code_colors import ColorRun
from solo_desktop.ui.document.visible_text import visible_name
from solo_desktop.ui.views.review.diff.file_text import FileText
from solo_desktop.ui.views.review.diff.remarks import LINK_MODE, remarks_on_file
from solo_desktop.ui.views.review.diff.rows import LinePiece, NoticeRow, Row, Side, row_of
from solo_desktop.ui.views.review.diff.syntax import BlockColors, LineBlock, block_of
from solo_desktop.workers.git.changes import ChangedFile

# Roughly what context and gaps add to the changed lines of a file.
_CONTEXT_ROWS = 8
_MOST_UNREAD_ROWS = 100_000


class Spot(NamedTuple):
    """A row of a file. Spots compare in the order of the diff."""

    file: int
    row: int


class ShownFile:
    def __init__(self, changed: ChangedFile) -> None:
        self.changed = changed
        self.name = visible_name(changed.difference.path)
        self.text: FileText | None = None
        # Why it could not be read.
        self.problem = ""
        self.colors: dict[LineBlock, BlockColors] = {}
        self.is_folded = self.is_viewed = self.is_uncommitted = False
        self.comments: list[LineComment] = []
        self.rows: list[Row] = []

    @property
    def is_unread(self) -> bool:
        return self.text is None and not self.problem

    @property
    def remarks(self) -> list[str]:
        uncommitted = ["Not committed"] if self.is_uncommitted else []
        is_link = self.changed.difference.new_mode == LINK_MODE
        of_text = self.text.remarks if self.text and not is_link else []
        return [*remarks_on_file(self.changed), *of_text, *uncommitted]

    def lay_out(self, is_split: bool) -> None:
        body: list[Row]
        if self.is_folded:
            self.rows = ["title"]
            return
        if self.text:
            body = self.text.rows.split if self.splits(is_split) else self.text.rows.unified
        elif self.problem:
            body = [NoticeRow(self.problem)]
        else:
            count = (self.changed.added or 0) + (self.changed.removed or 0) + _CONTEXT_ROWS
            body = ["unread"] * min(count, _MOST_UNREAD_ROWS)
        self.rows = ["title", *body, "end"]

    def splits(self, is_split: bool) -> bool:
        """A new or deleted file has only one side, which takes the whole width."""
        return is_split and self.changed.status not in ("added", "deleted")

    def colors_of(self, piece: LinePiece) -> list[ColorRun]:
        block = block_of(piece)
        colors = self.colors.get(block)
        return colors[piece.number - block.first] if colors else []

    def last_line_of(self, comment: LineComment) -> int | None:
        """From 0. None for a comment on the whole file, or on code that is no longer there."""
        if self.text is None or not comment.line:
            return None
        last = comment.line - 1 + comment.code.count("\n")
        lines = self.text.lines[side_of(comment)]
        is_there = last < len(lines) and quoted(lines, comment.line - 1, last).startswith(
            comment.code
        )
        if is_there and comment.is_removed_line:
            is_there = row_of(self.text.rows.unified, "old", last) is not None
        return last if is_there else None

    def reveal_comments(self) -> None:
        """A comment may be on a line that a gap leaves out."""
        for comment in self.comments:
            line = self.last_line_of(comment)
            if self.text and line is not None and not comment.is_removed_line:
                self.text.reveal_line(line)


def side_of(comment: LineComment) -> Side:
    return "old" if comment.is_removed_line else "new"


def quoted(lines: list[str], first: int, last: int) -> str:
    return "\n".join(line.removesuffix("\r") for line in lines[first : last + 1])


class FileColumn:
    """The files, one below the other."""

    def __init__(self) -> None:
        self.files: list[ShownFile] = []
        self.is_split = False
        self._starts = [0]

    @property
    def last(self) -> Spot:
        return Spot(len(self.files) - 1, len(self.files[-1].rows) - 1)

    def count_rows(self) -> None:
        """Call it after any file's rows have changed."""
        self._starts = [0, *accumulate(len(file.rows) for file in self.files)]

    def row(self, spot: Spot) -> Row:
        return self.files[spot.file].rows[spot.row]

    def position_of(self, spot: Spot) -> int:
        return self._starts[spot.file] + spot.row

    def spot_at(self, position: int) -> Spot:
        position = min(max(position, 0), self._starts[-1] - 1)
        file = bisect_right(self._starts, position) - 1
        return Spot(file, position - self._starts[file])

    def spots_from(self, spot: Spot, direction: int = 1) -> Iterator[Spot]:
        """From this one on, up to either end."""
        end = self._starts[-1] if direction > 0 else -1
        return map(self.spot_at, range(self.position_of(spot), end, direction))

    def spots_after(self, spot: Spot, direction: int) -> Iterator[Spot]:
        return (each for each in self.spots_from(spot, direction) if each != spot)
