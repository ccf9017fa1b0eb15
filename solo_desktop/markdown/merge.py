"""Three-way merge by lines, for a person and an agent who edit one text at once."""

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
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    lines = split_lines(base)
    edits = sorted([*_edits(lines, ours), *_edits(lines, theirs)], key=lambda edit: edit[:2])
    merged: list[str] = []
    last = _Edit(0, 0, [])
    for edit in edits:
        if edit == last:
            continue
        if edit.start < last.end:
            return None
        merged += lines[last.end : edit.start] + _not_yet_added(last, edit)
        last = edit
    merged += lines[last.end :]
    ending = theirs if ours.endswith("\n") == base.endswith("\n") else ours
    return "\n".join(merged) + ("\n" if merged and ending.endswith("\n") else "")


def _edits(base: list[str], text: str) -> list[_Edit]:
    lines = split_lines(text)
    return [
        _Edit(start, end, lines[first:last]) for start, end, first, last in changes(base, lines)
    ]


def _not_yet_added(last: _Edit, edit: _Edit) -> list[str]:
    """Where one side's insertion begins with all of the other's, those lines go in once."""
    shorter = min(len(last.lines), len(edit.lines))
    if last[:2] == edit[:2] and last.lines[:shorter] == edit.lines[:shorter]:
        return edit.lines[shorter:]
    return edit.lines
