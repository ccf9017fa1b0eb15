"""Exact matches: the records in which every term of a query occurs, in any part of a word."""

import re
from collections.abc import Sequence

from solo_desktop.core.limits import within
from solo_desktop.store.index.entries import (
    PIECE_BITS,
    RECORD_MASK,
    IdRange,
    Kind,
    kind_range,
)
from solo_desktop.store.index.folding import fold
from solo_desktop.store.sqlite import Db, spaced_out

_TRIGRAM = 3
_LONGEST_FILTER, _MOST_FILTER_TERMS = 1000, 32


def terms_of(query: str) -> list[str]:
    """Words, and phrases in double quotes. Nothing else has a meaning."""
    parts = re.findall(r'["“”]([^"“”]+)["“”]|(\S+)', fold(query))
    found = (" ".join(phrase.split()) or word.strip('"“”') or word for phrase, word in parts)
    return list(dict.fromkeys(filter(None, found)))


def filter_terms(query: str) -> list[str]:
    """The terms by which a list is filtered."""
    within(len(query), _LONGEST_FILTER, "The query")
    terms = terms_of(query)
    within(len(terms), _MOST_FILTER_TERMS, "The query", "words", "Keep the most telling ones.")
    return terms


def matching(
    project_id: int, kind: Kind, terms: Sequence[str], *, labels: bool = False
) -> tuple[str, list[object]]:
    """A query for the record of each entry that holds every term, and its values.

    With `labels`, a term may also be in a tag or a file's name.
    """
    table, match, unchecked = _lookup(terms, labels=labels)
    shift = PIECE_BITS if kind == "scratchpad" else 0
    sql = f"SELECT (rowid & {RECORD_MASK}) >> {shift} AS id FROM {table}(?) AS found"
    sql += " WHERE rowid BETWEEN ? AND ?"
    if unchecked:
        holds = holds_terms(len(unchecked), labels=labels)
        sql += f" AND (SELECT {holds} FROM search_entries e WHERE e.id = found.rowid)"
    return sql, [match, *kind_range(project_id, kind), *unchecked]


def first_entries_holding(db: Db, ids: IdRange, term: str, most: int) -> list[int]:
    table, match, _ = _lookup([term], labels=True)
    sql = f"SELECT rowid FROM {table}(?) WHERE rowid BETWEEN ? AND ? ORDER BY rowid LIMIT ?"
    return db.numbers(sql, (match, *ids, most))[0]


def by_rarity(terms: Sequence[str]) -> list[str]:
    """A guess: first those with punctuation, such as a question's last word, then the longest."""
    return sorted(terms, key=lambda term: (term.isalnum(), -len(term)))


def holds_terms(count: int, *, labels: bool) -> str:
    """The condition on a row of `search_entries` that it holds so many terms, each a value."""
    text = "title || char(10) || body" + (" || char(10) || labels" if labels else "")
    return " AND ".join([f"instr({text}, ?)"] * count)


def scratchpads_holding(
    db: Db, project_id: int, terms: Sequence[str], *, labels: bool = False
) -> set[int]:
    """Each term may be in any of a scratchpad's pieces."""
    found: set[int] | None = None
    for term in by_rarity(terms):
        ids = db.column(*matching(project_id, "scratchpad", [term], labels=labels))
        found = set(ids) if found is None else found.intersection(ids)
        if not found:
            break
    return found or set()


def _lookup(terms: Sequence[str], *, labels: bool) -> tuple[str, str, list[str]]:
    """The index to ask, what to ask it, and the terms that must then be checked in the text."""
    short = [term for term in terms if len(term) < _TRIGRAM]
    if long := _all_of([term for term in terms if len(term) >= _TRIGRAM]):
        return "search_trigrams", long if labels else f"{{title body}} : ({long})", short
    pairs = [" ".join(term) if len(term) > 1 else spaced_out(term) for term in short]
    # This index has no columns, so it cannot leave the labels out.
    return "search_pairs", _all_of(pairs), [] if labels else short


def _all_of(phrases: Sequence[str]) -> str:
    return " ".join('"' + phrase.replace('"', '""') + '"' for phrase in phrases)
