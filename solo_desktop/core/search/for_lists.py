"""What the search box of a list finds, in the order of `search`.

A list shows near matches only in place of nothing, since the person may select all and act on them.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import scratchpad_ids
from solo_desktop.core.search.exact import exact_matches
from solo_desktop.core.search.searching import RELATED, near_threads, understood
from solo_desktop.core.search.terms import terms_of
from solo_desktop.store.index.entries import Kind


class ScratchpadTabs(NamedTuple):
    active: list[int]
    archived: list[int]
    is_near: bool = False


def search_scratchpads(scope: Scope, query: str, tags: Sequence[str]) -> ScratchpadTabs:
    with scope.read():
        active = scratchpad_ids(scope, tags=tags)
        archived = scratchpad_ids(scope, tags=tags, archived=True)
        if not terms_of(query):
            return ScratchpadTabs(active, archived)
        listed, put_away = {*active, *archived}, set(archived)
        exact = [each for each in best_ids(scope, query, "scratchpad") if each in listed]
        found = exact or nearest_ids(scope, query, "scratchpad", listed)
    return ScratchpadTabs(
        [each for each in found if each not in put_away],
        [each for each in found if each in put_away],
        is_near=not exact,
    )


def best_ids(scope: Scope, query: str, kind: Kind, most: int = 10**9) -> list[int]:
    """Of the records that hold every word."""
    with scope.read() as db:
        terms, ranking = understood(scope, db, query, [kind])
        return [each.id for each in exact_matches(scope, db, ranking, terms, [kind], most).items]


def nearest_ids(scope: Scope, query: str, kind: Kind, among: Container[int]) -> list[int]:
    """A todo is also found by its comments."""
    kinds: list[Kind] = ["todo", "comment"] if kind == "todo" else [kind]
    with scope.read() as db:
        _, ranking = understood(scope, db, query, kinds)
        threads = near_threads(scope, db, ranking, [])
    return [thread.id for thread in threads if thread.id in among][:RELATED]
