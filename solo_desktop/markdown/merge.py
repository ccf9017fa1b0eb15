"""Three-way merge by lines. An undo uses it, to keep any line that someone has edited since."""

from bisect import bisect_right
from typing import NamedTuple

from solo_desktop.markdown.diff import changes, split_lines


class Edit(NamedTuple):
    """`items` take the place of the lines, or the words, from `start` to `end`."""

    start: int
    end: int
    items: list[str]


def merge(base: str, ours: str, theirs: str) -> str | None:
    """Both sides' changes, or None where they changed the same lines differently.

    Lines that both added at one place are all kept, ours first.
    """
    if ours in (base, theirs) or theirs == base:
        return theirs if ours == base else ours
    our_edits, their_edits = line_edits(base, ours), line_edits(base, theirs)
    if any(_overlaps(our_edits, edit) for edit in their_edits):
        return None
    edits = sorted([*our_edits, *their_edits], key=lambda edit: (edit.start, edit.end))
    return joined(applied(split_lines(base), edits), base, ours, theirs)


def line_edits(base: str, text: str) -> list[Edit]:
    lines = split_lines(text)
    return [Edit(start, end, lines[a:b]) for start, end, a, b in changes(split_lines(base), lines)]


def applied(items: list[str], edits: list[Edit]) -> list[str]:
    """The edits must be in order."""
    merged: list[str] = []
    last = Edit(0, 0, [])
    for edit in edits:
        merged += items[last.end : edit.start] + _not_yet_added(last, edit)
        last = edit
    return merged + items[last.end :]


def joined(lines: list[str], base: str, ours: str, theirs: str) -> str:
    """Merged lines as a text. Whichever side added or removed the last line end has its way."""
    ending = theirs if ours.endswith("\n") == base.endswith("\n") else ours
    return "\n".join(lines) + ("\n" if lines and ending.endswith("\n") else "")


def _overlaps(edits: list[Edit], other: Edit) -> bool:
    index = bisect_right(edits, other.start, key=lambda edit: edit.end)
    return index < len(edits) and edits[index].start < other.end and edits[index] != other


def _not_yet_added(last: Edit, edit: Edit) -> list[str]:
    """If both sides added lines at one place, and one's begin with the other's, add those once."""
    shorter = min(len(last.items), len(edit.items))
    is_same_place = (last.start, last.end) == (edit.start, edit.end)
    if is_same_place and last.items[:shorter] == edit.items[:shorter]:
        return edit.items[shorter:]
    return edit.items
