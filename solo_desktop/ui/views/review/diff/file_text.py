"""A changed file's two texts, and the rows that show their difference."""

import re

from solo_desktop.markdown.diff import DiffLine, split_lines
from solo_desktop.ui.views.review.diff.remarks import notice_for, remarks_on_text
from solo_desktop.ui.views.review.diff.rows import (
    DiffRows,
    GapRow,
    NoticeRow,
    Row,
    Side,
    diff_rows,
    unchanged_rows,
)
from solo_desktop.workers.git.diffs import FileDiff

_MORE_LINES = 20
_SHORTEST_GAP = 3
_DEFINITION = re.compile(r"[A-Za-z_$]|\s+(?:async def|def|fn|pub fn|func|function|class) ")
_FARTHEST_DEFINITION = 400


class FileText:
    """Making one takes time in proportion to the file, so it is done off the GUI thread."""

    def __init__(self, diff: FileDiff) -> None:
        self.kind = diff.kind
        self.lines: dict[Side, list[str]] = {
            "old": split_lines(diff.old.text),
            "new": split_lines(diff.new.text),
        }
        self.remarks = remarks_on_text(diff)
        # Where every line ends in one, it is said once, above the file.
        self.hides_carriage_returns = "CRLF" in self.remarks
        self.rows = diff_rows(diff.lines, len(self.lines["new"]))
        if notice := notice_for(diff):
            self.rows = DiffRows(*([NoticeRow(notice), *rows] for rows in self.rows))
        elif short := [gap for gap in self.gaps() if gap.length < _SHORTEST_GAP]:
            self._reveal({gap: [range(gap.length)] for gap in short})

    def gaps(self) -> list[GapRow]:
        return [row for row in self.rows.unified if isinstance(row, GapRow)]

    def reveal_more(self, gap: GapRow) -> None:
        """Show more lines at each of the gap's ends that touches a change."""
        head = _MORE_LINES if gap.new_line else 0
        is_last = gap.new_line + gap.length == len(self.lines["new"])
        foot = 0 if is_last and head else _MORE_LINES
        # A gap of a few lines would save no room.
        is_short = gap.length <= head + foot + _MORE_LINES // 2
        shown = (
            [range(gap.length)]
            if is_short
            else [range(head), range(gap.length)[gap.length - foot :]]
        )
        self._reveal({gap: shown})

    def reveal_all(self) -> None:
        self._reveal({gap: [range(gap.length)] for gap in self.gaps()})

    def reveal_line(self, number: int) -> None:
        """`number` is in the new file."""
        for gap in self.gaps():
            if 0 <= (offset := number - gap.new_line) < gap.length:
                self._reveal({gap: [range(gap.length)[max(offset - 3, 0) : offset + 4]]})

    def heading_of(self, gap: GapRow) -> str:
        """The first line of the definition in which the gap ends."""
        lines, end = self.lines["new"], gap.new_line + gap.length
        if end == len(lines):
            return ""
        above = reversed(lines[max(end - _FARTHEST_DEFINITION, 0) : end])
        is_inside = not _DEFINITION.match(lines[end])
        return next((line.strip() for line in above if is_inside and _DEFINITION.match(line)), "")

    def _reveal(self, shown: dict[GapRow, list[range]]) -> None:
        """Each range counts lines from the start of its gap."""
        opened = {gap: self._opened(gap, parts) for gap, parts in shown.items()}

        def replaced(rows: list[Row]) -> list[Row]:
            result: list[Row] = []
            for row in rows:
                result += opened.get(row, [row]) if isinstance(row, GapRow) else [row]
            return result

        self.rows = DiffRows(*map(replaced, self.rows))

    def _opened(self, gap: GapRow, parts: list[range]) -> list[Row]:
        rows: list[Row] = []
        done = 0
        for part in [*filter(None, parts), range(gap.length, gap.length)]:
            if part.start > done:
                rows.append(GapRow(gap.old_line + done, gap.new_line + done, part.start - done))
            for offset in part:
                old, new = gap.old_line + offset, gap.new_line + offset
                rows += unchanged_rows(DiffLine("same", self.lines["new"][new], old, new))
            done = part.stop
        return rows
