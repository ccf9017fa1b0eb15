"""BM25 over one project's entries.

The index first names the entries that hold the most of the rarer words. Only those are read and
scored, so the cost of a query hardly grows with the project.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

from solo_desktop.core.search.plain_words import is_plain
from solo_desktop.store.index.entries import IdRange, Kind, kinds_range
from solo_desktop.store.index.words import words_of
from solo_desktop.store.sqlite import Db

_MOST_WORDS = 40
_LEAST_COMMON = 1000
# BM25's constants: how soon repeats stop counting, and how much length counts against a text.
_SATURATION, _LENGTH_PENALTY = 1.2, 0.5
# What a word adds however long the text is (BM25+), so that short titles do not always win.
_FOR_OCCURRING = 0.25
_TITLE_WEIGHT = 2
PLAIN_WEIGHT, _PART_WEIGHT, _NEIGHBOURS_WEIGHT = 0.4, 0.5, 0.3
# Rarity is reckoned as if the project had this many more entries. In a project of five, a word
# that two of them hold would otherwise count for nothing.
_IMAGINED_ENTRIES = 30
_FEW_HOLDERS, _MOST_PARTS, _SHORTEST_PART = 5, 4, 4
_NEWEST_OF_COMMON, _TOGETHER = 100, 4


class Clue(NamedTuple):
    """What is counted in an entry's words: a stem between spaces, two such, or a part of one."""

    text: str
    weight: float


class Ranking:
    """The words of one query, weighed by how rare they are in one project's records.

    A word that `common` entries hold is not looked up to its end, and its rarity is estimated.
    """

    def __init__(
        self, db: Db, project_id: int, kinds: Sequence[Kind], text: str, common: int | None = None
    ) -> None:
        self._db, self._ids = db, kinds_range(project_id, kinds)
        sql = "SELECT entries, length FROM search_totals WHERE project_id = ?"
        entries, length = db.row(sql, (project_id,)) or (0, 0)
        self._entries: int = entries
        self._usual_length = max(length, 1) / max(self._entries, 1)
        self._common = common or max(_LEAST_COMMON, self._entries // 16)
        in_order = words_of(text).split()
        stems = sorted(dict.fromkeys(in_order), key=is_plain)[:_MOST_WORDS]
        self._holders = {stem: self._find("search_words", _all_of([stem])) for stem in stems}
        self.weights = {
            stem: self.rarity(len(holders)) * (PLAIN_WEIGHT if is_plain(stem) else 1)
            for stem, holders in self._holders.items()
        }
        self._held = held = {s: weight for s, weight in self.weights.items() if self._holders[s]}
        self._holders_of_parts: list[tuple[float, list[int]]] = []
        self.clues = [Clue(f" {stem} ", weight) for stem, weight in held.items()] + [
            Clue(f" {first} {second} ", _NEIGHBOURS_WEIGHT * min(held[first], held[second]))
            for first, second in dict.fromkeys(pairwise(in_order))
            if first in held and second in held
        ]

    def rarity(self, holders: int) -> float:
        estimate = holders if holders < self._common else sqrt(holders * self._entries)
        return log((self._entries + _IMAGINED_ENTRIES) / (estimate + 0.5))

    def count_literally(self, terms: Iterable[str]) -> None:
        """Let these tip the balance, for an exact match that is only a part of a word."""
        self.clues += [Clue(term, len(term) / 1000) for term in terms]

    def look_inside_words(self) -> None:
        """A stem that few entries hold may be part of a compound, or have an unknown ending."""
        rare = [
            stem
            for stem, holders in self._holders.items()
            if len(holders) < _FEW_HOLDERS and len(stem) >= _SHORTEST_PART and not is_plain(stem)
        ]
        for stem in rare[:_MOST_PARTS]:
            part = _root_of(stem)
            holders = self._find("search_trigrams", _all_of([part]))
            if len(holders) > len(self._holders[stem]):
                weight = _PART_WEIGHT * self.rarity(len(holders))
                self.clues.append(Clue(part, weight))
                self._holders_of_parts.append((weight, holders))

    def candidates(self) -> dict[int, float]:
        """Entries, each with the weight of the words that it is known to hold."""
        common = [stem for stem in self._held if len(self._holders[stem]) >= self._common]
        found = self._holders_of_parts + [
            (weight, self._holders[stem][: _NEWEST_OF_COMMON if stem in common else None])
            for stem, weight in self._held.items()
        ]
        if common and len(self._held) > 1:
            # Common words still lead to an older entry that holds several words together.
            rarest = sorted(self._held, key=lambda stem: -self._held[stem])
            for stems in {frozenset(rarest[:_TOGETHER]), frozenset(common[:_TOGETHER])}:
                weight = sum(self._held[stem] for stem in stems if stem in common)
                holders = self._find("search_words", _all_of(stems), most=_NEWEST_OF_COMMON)
                found.append((weight, holders))
        sums: dict[int, float] = defaultdict(float)
        for weight, holders in found:
            for entry_id in holders:
                sums[entry_id] += weight
        return sums

    def titled(self, ids: IdRange, most: int) -> list[int]:
        """The newest entries that hold every word in their title."""
        match = f"title : ({_all_of(self.weights)})"
        return self._find("search_words", match, ids, most) if self.weights else []

    def score(self, title_words: str, body_words: str, *, any_length: bool = False) -> float:
        length = 1 if any_length else (len(title_words) + len(body_words)) / self._usual_length
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * length)
        total = 0.0
        for text, weight in self.clues:
            if count := _TITLE_WEIGHT * title_words.count(text) + body_words.count(text):
                total += weight * (_FOR_OCCURRING + count / (count + damping))
        return total

    def _find(
        self, table: str, match: str, ids: IdRange | None = None, most: int | None = None
    ) -> list[int]:
        sql = f"SELECT rowid FROM {table}(?) WHERE rowid BETWEEN ? AND ? ORDER BY rowid DESC"
        values = (match, *(ids or self._ids), most or self._common)
        return self._db.numbers(f"{sql} LIMIT ?", values)[0]


def _root_of(stem: str) -> str:
    """Without two more letters. Latin words keep six, since shorter ones are in too many others."""
    if not stem.isalpha() and stem.isascii():
        return stem
    return stem[: max(len(stem) - 2, 6 if stem.isascii() else _SHORTEST_PART)]


def _all_of(stems: Iterable[str]) -> str:
    return " ".join(f'"{stem}"' for stem in stems)
