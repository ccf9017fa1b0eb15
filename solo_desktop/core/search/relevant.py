"""Passages that bear on a text, such as a todo or a prompt. Most often there are none."""

import re
from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.matches import best_of_each_thread, near_matches, searchable_kinds
from solo_desktop.core.search.ranking import Ranking
from solo_desktop.core.search.strength import COMMON, Subject
from solo_desktop.store.index.entries import KINDS, Kind, Record
from solo_desktop.store.index.words import words_of

if TYPE_CHECKING:
    from solo_desktop.core.search.hits import Hit

_LONGEST_TEXT, _MOST_SENTENCES = 2000, 3
_CANDIDATES, _READ = 30, 5
# Each sentence is one more chance of a match by accident.
_SENTENCE_STRICTNESS = 1.15


def bearing_on(
    scope: Scope, text: str, kinds: Sequence[Kind] = KINDS, apart_from: Container[Record] = ()
) -> list["Hit"]:
    """Best first. A todo in `apart_from` stands for its comments too."""
    text = text[:_LONGEST_TEXT]
    with scope.read() as db:
        ranking = Ranking(db, scope.project_id, searchable_kinds(scope, kinds), text, COMMON)
        subjects = _subjects(ranking, text)
        matches = near_matches(scope, db, ranking, _CANDIDATES)
        strong = [
            match
            for match in matches
            if match.standing == 1
            and any(each.is_met_by(match.title_words, match.body_words) for each in subjects)
        ]
        threads = best_of_each_thread(db, strong)
        records = [match.record for thread, match in threads.items() if thread not in apart_from]
        if not records:
            return []
        # A hook that has nothing to say should not wait for the Markdown parser to load.
        from solo_desktop.core.search.hits import hits_of

        hits = hits_of(scope, db, ranking, records[:_READ])
    # Words that are scattered over a long text do not count.
    return [hit for hit in hits if any(each.is_met_by(*_words_shown(hit)) for each in subjects)]


def _words_shown(hit: "Hit") -> tuple[str, str]:
    title, body = f"{hit.title} {hit.section or ''}", f"{hit.passage} {hit.outcome or ''}"
    return words_of(title), words_of(body)


def _subjects(ranking: Ranking, text: str) -> list[Subject]:
    """The whole text, and its first sentences, whose point the rest may only dilute."""
    sentences = re.split(r"(?<=[.?!])\s+|\n+", text.strip())[:_MOST_SENTENCES]
    return [Subject(ranking, text)] + [
        Subject(ranking, sentence, _SENTENCE_STRICTNESS) for sentence in sentences
    ]
