"""Three-way merge by words, for an editor whose text an agent changes while the person types.

It merges what a merge by lines does. Lines that both sides changed are then tried word by word.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solo_desktop.markdown.diff import changes, split_lines
from solo_desktop.markdown.merge import Edit, applied, joined, line_edits

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_WORD_OR_SPACE = re.compile(rf"[^\s{_UNSPACED}]+|[^\S\n]+|.", re.DOTALL)


class WordMerge(NamedTuple):
    text: str
    """Where changes conflict, it has our lines."""
    conflicts: list[range]
    """Those lines, as `ours` numbers them. A range is empty where we deleted them."""


class _Stretch(NamedTuple):
    """Lines of the base that are covered by one edit, or by edits that overlap."""

    start: int
    end: int
    ours: list[Edit]
    theirs: list[Edit]


def merge_words(base: str, ours: str, theirs: str) -> WordMerge:
    if ours in (base, theirs) or theirs == base:
        return WordMerge(theirs if ours == base else ours, [])
    lines, edits, conflicts, growth = split_lines(base), [], [], 0
    for stretch in _stretches(line_edits(base, ours), line_edits(base, theirs)):
        start, end = stretch.start, stretch.end
        our_lines, their_lines = (_after(lines, stretch, e) for e in (stretch.ours, stretch.theirs))
        merged = our_lines if stretch.ours else their_lines
        if stretch.ours and stretch.theirs:
            by_words = _merge_lines(lines[start:end], our_lines, their_lines)
            if by_words is None:
                conflicts.append(range(start + growth, start + growth + len(our_lines)))
            merged = our_lines if by_words is None else by_words
        edits.append(Edit(start, end, merged))
        growth += len(our_lines) - (end - start)
    return WordMerge(joined(applied(lines, edits), base, ours, theirs), conflicts)


def split_words(text: str) -> list[str]:
    """Words, line ends and runs of spaces. Together they make up the text."""
    return _WORD_OR_SPACE.findall(text)


def _stretches(ours: list[Edit], theirs: list[Edit]) -> list[_Stretch]:
    found: list[_Stretch] = []
    sided = [(edit, True) for edit in ours] + [(edit, False) for edit in theirs]
    for edit, is_ours in sorted(sided, key=lambda each: (each[0].start, each[0].end)):
        if found and edit.start < found[-1].end:
            found[-1] = found[-1]._replace(end=max(edit.end, found[-1].end))
        else:
            found.append(_Stretch(edit.start, edit.end, [], []))
        (found[-1].ours if is_ours else found[-1].theirs).append(edit)
    return found


def _after(lines: list[str], stretch: _Stretch, edits: list[Edit]) -> list[str]:
    shift = stretch.start
    within = [Edit(start - shift, end - shift, items) for start, end, items in edits]
    return applied(lines[stretch.start : stretch.end], within)


def _merge_lines(base: list[str], ours: list[str], theirs: list[str]) -> list[str] | None:
    """None if the two sides changed the same word, or text with no space between."""
    words = _words(base)
    our_edits = list(_word_edits(words, _words(ours)))
    edits = our_edits + [e for e in _word_edits(words, _words(theirs)) if e not in our_edits]
    edits.sort()
    if any(later.start <= earlier.end for earlier, later in pairwise(edits)):
        return None
    return split_lines("".join(applied(words, edits)))


def _words(lines: list[str]) -> list[str]:
    return split_words("".join(f"{line}\n" for line in lines))


def _word_edits(old: list[str], new: list[str]) -> Iterator[Edit]:
    """A rewritten phrase is one edit, although the spaces in it are unchanged."""
    hunks = changes(old, new)
    phrases = hunks[:1]
    for hunk in hunks[1:]:
        if "".join(old[phrases[-1].old_end : hunk.old_start]).strip(" "):
            phrases.append(hunk)
        else:
            phrases[-1] = phrases[-1]._replace(old_end=hunk.old_end, new_end=hunk.new_end)
    for start, end, first, last in phrases:
        if start == end and old[start : start + 1] == new[first : first + 1] == ["\n"]:
            # Lines added below a line do not touch what the other side typed at its end.
            yield Edit(start + 1, end + 1, new[first + 1 : last + 1])
        else:
            yield Edit(start, end, new[first:last])
