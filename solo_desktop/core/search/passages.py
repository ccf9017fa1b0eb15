"""The part of a text that answers a query best."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from solo_desktop.core.limits import shortened
from solo_desktop.core.search.ranking import Ranking
from solo_desktop.markdown.headings import Heading, outline
from solo_desktop.store.index.folding import fold
from solo_desktop.store.index.words import words_of

PASSAGE = 600
_SNIPPET, _BEFORE = 120, 40
_ROUGH_CLUES, _READ_CLOSELY = 10, 4


class Passage(NamedTuple):
    text: str
    heading: Heading | None = None


def best_text(text: str, ranking: Ranking) -> str:
    """For a todo's notes or a comment, which most often fit whole."""
    return text.strip() if len(text) <= PASSAGE else best_passage(text, ranking).text


def best_passage(text: str, ranking: Ranking, *, by_section: bool = False) -> Passage:
    """The first, if none holds a word of the query."""

    def closely(passage: Passage) -> float:
        body = words_of(passage.text) + fold(passage.text)
        return ranking.score(words_of(_title(passage)), body, any_length=True)

    # Cutting all of a long text into words would be slow, so a rough look comes first.
    passages, folded = _passages_and_folded(text, by_section=by_section)
    likely = [passages[number] for number in _roughly_best(folded, ranking)]
    # A bare heading is the best only where nothing else matches, as it answers nothing.
    return max(
        likely, key=lambda each: closely(each) * (1 if each.text else 0.1), default=Passage("")
    )


def snippet_of(text: str, sought: Sequence[str]) -> str:
    """One short line, around the first of `sought` that the text holds."""
    if len(text) <= _SNIPPET:
        return shortened(text, _SNIPPET)
    folded = fold(text)
    at = _first_found(folded, sought)
    start = max(folded.rfind("\n", 0, at) + 1, at - _BEFORE)
    is_inside_line = start > 0 and folded[start - 1] != "\n"
    if start and len(folded) != len(text):
        # Folding has changed the length of what stands before it.
        start = bisect_left(range(len(text)), start, key=lambda end: len(fold(text[:end])))
    return ("…" if is_inside_line else "") + shortened(text[start:], _SNIPPET)


def _roughly_best(folded: Sequence[str], ranking: Ranking) -> list[int]:
    """The numbers of the few passages that hold the most, and of equal ones the first."""
    clues, whole = (
        nlargest(_ROUGH_CLUES, ranking.clues, key=attrgetter("weight")),
        "\n".join(folded),
    )
    weights, complete = [], 0
    parts = [(clue.text.strip(), clue.weight) for clue in clues if clue.text.strip() in whole]
    for passage in folded:
        held = [weight for part, weight in parts if part in passage]
        weights.append(sum(held))
        complete += len(held) == len(parts)
        # No later one can do better than these.
        if complete == _READ_CLOSELY:
            break
    return nlargest(_READ_CLOSELY, range(len(weights)), key=weights.__getitem__)


def _first_found(text: str, sought: Sequence[str]) -> int:
    for part in sought:
        if (at := text.find(part)) >= 0:
            return at
    return 0


def _title(passage: Passage) -> str:
    return passage.heading.title if passage.heading else ""


@lru_cache(maxsize=8)
def _passages_and_folded(text: str, *, by_section: bool) -> tuple[list[Passage], list[str]]:
    """Kept, since one long report often bears on todo after todo."""
    passages = list(_passages(text, outline(text) if by_section else ()))
    return passages, [fold(f"{_title(each)} {each.text}") for each in passages]


def _passages(text: str, headings: Sequence[Heading]) -> Iterator[Passage]:
    lines = text.split("\n")
    ends = [heading.line for heading in headings] + [len(lines)]
    for heading, end in zip([None, *headings], ends, strict=True):
        section = "\n".join(lines[heading.body_line if heading else 0 : end]).strip()
        if heading and not section:
            yield Passage("", heading)
        yield from (Passage(part.strip(), heading) for part in _cut(section))


def _cut(text: str) -> Iterator[str]:
    """After a paragraph where that can be done, else after a line, a sentence or a word."""
    start = 0
    while len(text) - start > PASSAGE:
        earliest, latest = start + PASSAGE // 3, start + PASSAGE
        found = (text.rfind(mark, earliest, latest) for mark in ("\n\n", "\n", ". ", "。", " "))
        end = next((at + 1 for at in found if at >= 0), latest)
        yield text[start:end]
        start = end
    if start < len(text):
        yield text[start:]
