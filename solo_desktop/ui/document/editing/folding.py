"""The text as Qt is given it.

Qt lays out a whole paragraph for each keystroke, so a very long line is folded into several. Stored
text has no carriage returns, which leaves that character free to mark a fold. Qt also reads a few
characters as line ends, or drops them; each is shown by a stand-in of the same length.
"""

import re

from solo_desktop.markdown.diff import Hunk, changes
from solo_desktop.markdown.word_merge import split_words
from solo_desktop.ui.document.editing.replacement import Replacement

FOLD = "\r"
LONGEST_UNFOLDED = 4000
_FOLDED_LENGTH = 1000
_LONG_LINE = re.compile(f"^[^\n]{{{LONGEST_UNFOLDED + 1},}}", re.MULTILINE)
_STAND_INS = {
    FOLD: "\n",
    "\u2028": "↵",
    "\u2029": "¶",
    "\ufdd0": "\ufffd",
    "\ufdd1": "\ufffd",
    "\ufeff": "\u2060",
}
_MOST_COMPARED_LINES = 4000
_MOST_EDITS = 40
_MOST_WORD_EDITS = 6


def folded(text: str) -> str:
    return _LONG_LINE.sub(_fold_line, text) if len(text) > LONGEST_UNFOLDED else text


def unfolded(text: str) -> str:
    return text.replace(FOLD, "")


def shown(folded_text: str) -> str:
    for character, stand_in in _STAND_INS.items():
        folded_text = folded_text.replace(character, stand_in)
    return folded_text


def source_index(folded_text: str, index: int) -> int:
    return index - folded_text.count(FOLD, 0, index)


def folded_index(folded_text: str, index: int) -> int:
    fold = folded_text.find(FOLD)
    while 0 <= fold < index:
        index += 1
        fold = folded_text.find(FOLD, fold + 1)
    return index


def small_edits(old: str, new: str) -> list[Replacement]:
    """Edits that turn one text into the other. The last comes first, so none shifts another."""
    whole = Replacement.between(old, new)
    if not whole.removed or not whole.added:
        return [whole]
    start = old.rfind("\n", 0, whole.start) + 1
    end = old.find("\n", whole.end) + 1 or len(old)
    before, after = _lines(old[start:end]), _lines(new[start : end + whole.growth])
    found = changes(before, after) if len(before) + len(after) < _MOST_COMPARED_LINES else None
    if found is None:
        return _halved(whole)
    if len(found) > _MOST_EDITS:
        return [whole]
    edits = [edit for lines in _edits(before, after, found, start) for edit in _by_words(lines)]
    return [Replacement.between(edit.removed, edit.added, edit.start) for edit in edits]


def _edits(before: list[str], after: list[str], hunks: list[Hunk], start: int) -> list[Replacement]:
    return [
        Replacement(
            start + sum(map(len, before[: hunk.old_start])),
            "".join(before[hunk.old_start : hunk.old_end]),
            "".join(after[hunk.new_start : hunk.new_end]),
        )
        for hunk in reversed(hunks)
    ]


def _by_words(lines: Replacement) -> list[Replacement]:
    """An agent may change words on both sides of the cursor, which must stay where it is."""
    if len(lines.removed) + len(lines.added) > 2 * LONGEST_UNFOLDED:
        return [lines]
    before, after = split_words(lines.removed), split_words(lines.added)
    found = changes(before, after)
    return _edits(before, after, found, lines.start) if len(found) <= _MOST_WORD_EDITS else [lines]


def _halved(whole: Replacement) -> list[Replacement]:
    """Split an edit that is too long to compare by lines, at a stretch that both texts share.

    Two changes far apart then leave the cursor and the undo steps between them alone.
    """
    middle = len(whole.removed) // 2
    landmark = whole.removed[middle : middle + 200]
    found = whole.added.find(landmark)
    if found < 0 or len(landmark) < 200 or whole.added.find(landmark, found + 1) >= 0:
        return [whole]
    halves = [
        (whole.start + middle, whole.removed[middle:], whole.added[found:]),
        (whole.start, whole.removed[:middle], whole.added[:found]),
    ]
    return [Replacement.between(old, new, start) for start, old, new in halves if old != new]


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _fold_line(found: re.Match[str]) -> str:
    line, parts, start = found[0], [], 0
    while start < len(line):
        end = start + _FOLDED_LENGTH
        if end < len(line):
            end = line.rfind(" ", end - 80, end) + 1 or end
        parts.append(line[start:end])
        start = end
    return FOLD.join(parts)
