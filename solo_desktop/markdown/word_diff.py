"""Which removed line became which added line, and the words in which the two differ."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from solo_desktop.markdown.diff import changes
from solo_desktop.markdown.lines import common_ends

# The start and the end of each, in characters.
Stretches = list[tuple[int, int]]

_WORD_OR_SIGN = re.compile(r"[A-Za-z0-9_]+|.", re.DOTALL)
_WORD = re.compile(r"\w+|\S")
_LONGEST_BY_WORDS = 5000
_MOST_MARKS = 40
_MOST_COMPARISONS = 2500
_ALIKE = 0.5


def paired_lines(removed: Sequence[str], added: Sequence[str]) -> list[tuple[int, int]]:
    """Pairs of indexes, in order. Where the counts are equal, each line keeps its place."""
    if len(removed) == len(added):
        return [(index, index) for index in range(len(added))]
    if not 0 < len(removed) * len(added) <= _MOST_COMPARISONS:
        return []
    candidates = [_words(line) for line in added]
    pairs, first = [], 0
    for index, words in enumerate(map(_words, removed)):
        scores = [_likeness(words, other) for other in candidates[first:]]
        if (best := max(scores, default=0)) >= _ALIKE:
            first += scores.index(best) + 1
            pairs.append((index, first - 1))
    return pairs


@lru_cache(maxsize=128)
def changed_words(old: str, new: str) -> tuple[Stretches, Stretches]:
    """Those of each line. Lines with little in common get none, as marks would only be noise."""
    if max(len(old), len(new)) > _LONGEST_BY_WORDS:
        head, tail = common_ends(old, new)
        return [(head, len(old) - tail)], [(head, len(new) - tail)]
    before, after = _WORD_OR_SIGN.findall(old), _WORD_OR_SIGN.findall(new)
    found = changes(before, after)
    in_old = _stretches(before, [(each.old_start, each.old_end) for each in found])
    in_new = _stretches(after, [(each.new_start, each.new_end) for each in found])
    kept = len(old.strip()) - sum(len(old[start:end].strip()) for start, end in in_old)
    if len(found) > _MOST_MARKS or kept < min(len(old.strip()), len(new.strip())) / 3:
        return [], []
    return in_old, in_new


def _words(line: str) -> set[str]:
    return set(_WORD.findall(line[:_LONGEST_BY_WORDS]))


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _stretches(words: list[str], ranges: Stretches) -> Stretches:
    """Two that only a space keeps apart become one."""
    starts = [0, *accumulate(map(len, words))]
    joined: Stretches = []
    for first, end in ranges:
        if first == end:
            continue
        if joined and words[joined[-1][1] : first] == [" "]:
            first = joined.pop()[0]
        joined.append((first, end))
    return [(starts[first], starts[end]) for first, end in joined]
