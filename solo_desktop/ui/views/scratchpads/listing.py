"""Reading the list of scratchpads."""

from typing import NamedTuple

from solo_desktop.core import drafts
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads import loading
from solo_desktop.core.scratchpads.model import ScratchpadRow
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


def read_listing(scope: Scope, wanted: ListFilter) -> Listing:
    def ids_of(archived: bool) -> list[int]:
        return loading.scratchpad_ids(
            scope, archived=archived, query=wanted.query, tags=wanted.tags
        )

    with scope.read():
        ids, elsewhere = ids_of(wanted.archived), len(ids_of(not wanted.archived))
        rows = loading.scratchpad_rows(scope, ids)
    keys = set(drafts.draft_keys(scope.store.home))
    drafted = [each for each in ids if keys and ScratchpadRecord(scope, each).key in keys]
    return Listing(wanted, rows, elsewhere, frozenset(drafted))
