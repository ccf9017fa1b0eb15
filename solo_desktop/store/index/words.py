"""Cutting text into the words by which it is ranked."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from solo_desktop.store.index.folding import without_accents
from solo_desktop.store.index.stems import stem_of

_FUNCTION_WORDS = """
    a about after again all already also am an and any anybody anyone anything are aren as at be
    because been being both but by can cannot could couldn did didn do does doesn doing don each
    ever for from had has hasn have haven having he her here him his how i if in into is isn it its
    just let ll may me might more most much must my no nor not now of on only or other our own
    please re same shall she should shouldn so some someone something still such than that the their
    them then there these they this those to too us ve very was wasn we were what when where whether
    which while who whom whose why will with won would yet you your
"""
_STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
# Where each script without spaces begins, and where the next one does. Korean has spaces, but joins
# its particles to the word.
_UNSPACED = (
    *("\u0e00", "\u0f00"),  # Thai and Lao
    *("\u1000", "\u10a0"),  # Burmese
    *("\u1780", "\u1800"),  # Khmer
    *("\u3040", "\u30a0"),  # Hiragana
    *("\u30a1", "\u3100"),  # Katakana
    *("\u3400", "\ua000"),  # Chinese characters
    *("\uac00", "\ud7b0"),  # Korean
    *("\U00020000", "\U00032400"),  # Rare Chinese characters
)
_LONGEST_WORD = 64
_LONGEST_CACHED = 40
_LATIN_RUN = re.compile(r"\d+(?:\.\d+)+|\w+")
# The parts of refreshToken, HTTPServer, max_retries or utf8.
_IDENTIFIER_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")


def words_of(text: str) -> str:
    """The stems in order, each with a space on both sides, so that `" stem " in words` finds one.

    An identifier counts whole and by its parts. Where a script has no spaces to show its words,
    each two neighbouring characters count as one.
    """
    chunks = text.split()
    return " " + "".join([_cached(c) if len(c) <= _LONGEST_CACHED else _words(c) for c in chunks])


def is_unspaced(word: str) -> bool:
    return not word.isascii() and _unspaced_script(word[0]) > 0


def _words(chunk: str) -> str:
    words = []
    for run in _runs(without_accents(chunk)):
        if is_unspaced(run):
            words += [run[at : at + 2] for at in range(max(1, len(run) - 1))]
        else:
            words += [stem_of(word) for word in _whole_and_parts(run) if _is_telling(word)]
    return "".join(f"{word} " for word in words)


_cached = lru_cache(maxsize=30_000)(_words)


def _runs(chunk: str) -> Iterator[str]:
    if chunk.isascii():
        yield from _LATIN_RUN.findall(chunk)
    else:
        for _, characters in groupby(chunk, _unspaced_script):
            yield from _any_run().findall("".join(characters))


def _whole_and_parts(run: str) -> list[str]:
    parts = _IDENTIFIER_PART.findall(run) if run.isascii() and "." not in run else []
    whole = run.replace("_", "").replace(".", "v").casefold()
    return [whole, *(part.lower() for part in parts if len(part) > 1 and len(parts) > 1)]


def _is_telling(word: str) -> bool:
    return (1 < len(word) <= _LONGEST_WORD or word.isdigit()) and word not in _STOP_WORDS


def _unspaced_script(character: str) -> int:
    """A number for its script, or 0 if that has spaces. A pattern would be slow to compile."""
    place = bisect_right(_UNSPACED, "\u4e00" if character == "々" else character)
    return place if place % 2 else 0


@cache
def _any_run() -> re.Pattern[str]:
    """`\\w` alone would cut words at the vowel signs of Hebrew, Arabic, Indic and Thai scripts."""
    return re.compile(
        r"\d+(?:\.\d+)+|[\w\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u1049\u1780-\u17d3]+"
    )
