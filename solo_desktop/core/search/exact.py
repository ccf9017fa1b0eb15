"""The records that hold every term, in order of relevance."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import visible
from solo_desktop.core.search.matches import ranked
from solo_desktop.core.search.ranking import Ranking
from solo_desktop.core.search.terms import (
    by_rarity,
    first_entries_holding,
    holds_terms,
    matching,
    scratchpads_holding,
)
from solo_desktop.store.index.entries import (
    PIECE_BITS,
    Kind,
    Record,
    kind_range,
    kinds_range,
    record_of,
    records_among,
)
from solo_desktop.store.sqlite import EACH, Db, each

# Of each kind, this many of the newest are ranked, and of those with the words in their title.
# Any others follow them, newest first.
_NEWEST, _TITLED = 100, 500
RANKED = _NEWEST + _TITLED
_READ_AT_ONCE = 1000


class _Found(NamedTuple):
    entries_to_rank: list[int]
    other_ids: list[int]
    total: int


def exact_matches(
    scope: Scope, db: Db, ranking: Ranking, terms: Sequence[str], kinds: Sequence[Kind], most: int
) -> Listed[Record]:
    """The first `most`, in an order that does not depend on `most`."""
    found = {
        kind: _scratchpads(scope, db, ranking, holders.items)
        if kind == "scratchpad"
        else _todos_or_comments(scope, db, ranking, terms, kind, holders)
        for kind, holders in _holders(scope, db, terms, kinds, max(most, _NEWEST)).items()
        if holders.total
    }
    entry_ids = [entry_id for of_kind in found.values() for entry_id in of_kind.entries_to_rank]
    records = [match.record for match in ranked(scope, db, ranking, entry_ids)]
    for kind, of_kind in found.items():
        records += [Record(kind, record_id) for record_id in of_kind.other_ids[:most]]
    return Listed(records[:most], sum(of_kind.total for of_kind in found.values()))


def _holders(
    scope: Scope, db: Db, terms: Sequence[str], kinds: Sequence[Kind], most: int
) -> dict[Kind, Listed[int]]:
    """By kind, at least the newest `most` records that hold every term, and their number.

    One look at the rarest term most often settles it: it is the only term, or nothing holds it.
    """
    ids = kinds_range(scope.project_id, kinds)
    first = first_entries_holding(db, ids, by_rarity(terms)[0], _READ_AT_ONCE)
    if first and (len(terms) > 1 or len(first) == _READ_AT_ONCE):
        return {kind: _counted(scope, db, terms, kind, most) for kind in kinds}
    by_kind = {kind: records_among(first, scope.project_id, kind)[::-1] for kind in kinds}
    return {kind: Listed(newest, len(newest)) for kind, newest in by_kind.items()}


def _counted(scope: Scope, db: Db, terms: Sequence[str], kind: Kind, most: int) -> Listed[int]:
    if kind == "scratchpad":
        holding = scratchpads_holding(db, scope.project_id, terms, labels=True)
        return Listed(list(holding), len(holding))
    sql, values = matching(scope.project_id, kind, terms, labels=True)
    total = db.value(f"SELECT count(*) FROM ({sql})", values)
    newest = db.column(f"{sql} ORDER BY rowid DESC LIMIT ?", [*values, most]) if total else []
    return Listed(newest, total)


def _todos_or_comments(
    scope: Scope, db: Db, ranking: Ranking, terms: Sequence[str], kind: Kind, holders: Listed[int]
) -> _Found:
    (newest, total), ids = holders, kind_range(scope.project_id, kind)
    to_rank = dict.fromkeys(ids.first + record_id for record_id in newest[:_NEWEST])
    if kind == "todo" and total > _NEWEST:
        holds = holds_terms(len(terms), labels=True)
        sql = f"SELECT id FROM search_entries WHERE id IN {EACH} AND {holds} ORDER BY id DESC"
        to_rank |= dict.fromkeys(db.column(sql, [each(ranking.titled(ids, _TITLED)), *terms]))
    others = [record_id for record_id in newest[_NEWEST:] if ids.first + record_id not in to_rank]
    return _Found(list(to_rank), others, total)


def _scratchpads(scope: Scope, db: Db, ranking: Ranking, holding: list[int]) -> _Found:
    sql = f"SELECT id FROM scratchpads s WHERE id IN {EACH} AND {visible(scope)}"
    newest = db.column(f"{sql} ORDER BY archived, updated_at DESC, id DESC", (each(holding),))
    ids, older = kind_range(scope.project_id, "scratchpad"), newest[_NEWEST:]
    titled = {record_of(entry_id).id for entry_id in ranking.titled(ids, _TITLED)} if older else ()
    pieces = db.column(
        "SELECT e.id FROM json_each(:pads) CROSS JOIN search_entries e "
        "ON e.id >= :first + (value << :bits) AND e.id < :first + (value + 1 << :bits)",
        {
            "pads": each(newest[:_NEWEST] + [pad_id for pad_id in older if pad_id in titled]),
            "first": ids.first,
            "bits": PIECE_BITS,
        },
    )
    return _Found(pieces, [pad_id for pad_id in older if pad_id not in titled], len(newest))
