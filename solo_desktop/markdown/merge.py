"""Three-way merge by lines, for a person and an agent who edit one text at once."""

from bisect import bisect_right
from typing import NamedTuple

from solo_desktop.markdown.diff import changes, split_lines


class _Edit(NamedTuple):
    start: int
    end: int
    lines: list[str]


def merge(base: str, ours: str, theirs: str) -> str | None:
    """Both sides' changes, or None where they changed the same lines differently.

    Lines that both added at one place are all kept, ours first.
    """
    merged, overlapped = _merge(base, ours, theirs)
    return None if overlapped else merged


def merge_keeping_ours(base: str, ours: str, theirs: str) -> str:
    """As `merge`, but where changes overlap, ours win."""
    return _merge(base, ours, theirs)[0]


def _merge(base: str, ours: str, theirs: str) -> tuple[str, bool]:
    if ours in (base, theirs):
        return theirs, False
    if theirs == base:
        return ours, False
    lines = split_lines(base)
    our_edits, their_edits = _edits(lines, ours), _edits(lines, theirs)
    fitting = [edit for edit in their_edits if not _overlaps(our_edits, edit)]
    merged = _applied(lines, sorted([*our_edits, *fitting], key=lambda edit: edit[:2]))
    ending = theirs if ours.endswith("\n") == base.endswith("\n") else ours
    text = "\n".join(merged) + ("\n" if merged and ending.endswith("\n") else "")
    return text, len(fitting) < len(their_edits)


def _edits(base: list[str], text: str) -> list[_Edit]:
    lines = split_lines(text)
    return [_Edit(start, end, lines[a:b]) for start, end, a, b in changes(base, lines)]


def _overlaps(edits: list[_Edit], other: _Edit) -> bool:
    index = bisect_right(edits, other.start, key=lambda edit: edit.end)
    return index < len(edits) and edits[index].start < other.end and edits[index] != other


def _applied(lines: list[str], edits: list[_Edit]) -> list[str]:
    merged: list[str] = []
    last = _Edit(0, 0, [])
    for edit in edits:
        merged += lines[last.end : edit.start] + _not_yet_added(last, edit)
        last = edit
    return merged + lines[last.end :]


def _not_yet_added(last: _Edit, edit: _Edit) -> list[str]:
    """If both sides added lines at one place, and one's begin with the other's, add those once."""
    shorter = min(len(last.lines), len(edit.lines))
    if last[:2] == edit[:2] and last.lines[:shorter] == edit.lines[:shorter]:
        return edit.lines[shorter:]
    return edit.lines
