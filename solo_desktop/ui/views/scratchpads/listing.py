"""Reading the list of scratchpads."""

from typing import NamedTuple

from solo_desktop.core import drafts
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads import loading
from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.core.search.for_lists import search_scratchpads
from solo_desktop.ui.document.records import ScratchpadRecord


class ListFilter(NamedTuple):
    archived: bool = False
    query: str = ""
    tags: tuple[str, ...] = ()

    @property
    def is_filtered(self) -> bool:
        return bool(self.query or self.tags)


class Listing(NamedTuple):
    wanted: ListFilter
    rows: list[ScratchpadRow]
    elsewhere: int
    """How many match on the other tab."""
    with_drafts: frozenset[int]
    is_near: bool


def read_listing(scope: Scope, wanted: ListFilter) -> Listing:
    with scope.read():
        tabs = search_scratchpads(scope, wanted.query, wanted.tags)
        ids, others = (
            (tabs.archived, tabs.active) if wanted.archived else (tabs.active, tabs.archived)
        )
        rows = loading.scratchpad_rows(scope, ids)
    keys = set(drafts.draft_keys(scope.store.home))
    drafted = [each for each in ids if keys and ScratchpadRecord(scope, each).key in keys]
    return Listing(wanted, rows, len(others), frozenset(drafted), tabs.is_near and bool(ids))
