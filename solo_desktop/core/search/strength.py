"""Whether a match is strong enough to offer unasked. Its rank cannot say."""

from math import sqrt

from solo_desktop.core.search.plain_words import is_plain
from solo_desktop.core.search.ranking import PLAIN_WEIGHT, Ranking
from solo_desktop.store.index.words import is_unspaced, words_of

# Nobody waits for what is offered unasked, so only the rarer words are looked up to their end.
COMMON = 200
# The more entries there are, the more words one of them shares with any text by chance.
_NEEDED, _NEEDED_FOR_SIZE = 0.55, 0.045
# A subject that this many entries discuss is still a particular one.
_FEW = 3
# A word of Chinese or Japanese makes more than one pair of characters.
_PAIR_WORTH = 0.6
# A title says what a text is about. Other words may be mentioned only in passing.
_OUTSIDE_TITLE = 0.85


class Subject:
    """A query, or one of its sentences, and what a text must share with it.

    That is two telling words at least, and more as the subject grows: with its square root.
    """

    def __init__(self, ranking: Ranking, text: str, strictness: float = 1) -> None:
        self._worth = _worth_of_words(ranking, text)
        needed = strictness * (_NEEDED + _NEEDED_FOR_SIZE * ranking.rarity(1))
        self._needed = needed * sqrt(sum(self._worth.values()))

    def is_met_by(self, title_words: str, body_words: str) -> bool:
        shared = {
            stem: worth if f" {stem} " in title_words else worth * _OUTSIDE_TITLE
            for stem, worth in self._worth.items()
            if f" {stem} " in title_words or f" {stem} " in body_words
        }
        telling = [stem for stem in shared if not is_plain(stem)]
        return len(telling) >= 2 and sum(shared.values()) >= self._needed


def _worth_of_words(ranking: Ranking, text: str) -> dict[str, float]:
    """Each stem, from 1 for a telling word that few entries hold, down to 0."""
    worth, full = {}, ranking.rarity(_FEW)
    for written in text.split():
        stems = words_of(written).split()
        spaced = [stem for stem in stems if not is_unspaced(stem)]
        for stem in (stem for stem in stems if stem in ranking.weights):
            # The parts of one identifier or path prove less than as many separate words.
            share = 1 / sqrt(len(spaced)) if stem in spaced else _PAIR_WORTH
            most = PLAIN_WEIGHT if is_plain(stem) else 1
            worth[stem] = share * min(most, ranking.weights[stem] / full)
    return worth
