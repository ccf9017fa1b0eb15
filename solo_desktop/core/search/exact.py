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
    holds_terms,
    matching,
    occurs,
    scratchpads_holding,
)
from solo_desktop.store.index.entries import (
    PIECE_BITS,
    Kind,
    Record,
    kind_range,
    record_of,
)
from solo_desktop.store.sqlite import EACH, Db, each

# Of each kind, this many of the newest are ranked, and of those with the words in their title.
# Any others follow them, newest first.
_NEWEST, _TITLED = 100, 500
RANKED = _NEWEST + _TITLED


class _Found(NamedTuple):
    entries_to_rank: list[int]
    other_ids: list[int]
    total: int


def exact_matches(
    scope: Scope,
    db: Db,
    ranking: Ranking,
    terms: Sequence[str],
    kinds: Sequence[Kind],
    most: int,
) -> Listed[Record]:
    """The first `most`, in an order that does not depend on `most`."""
    if len(terms) > 1 and not occurs(db, scope.project_id, by_rarity(terms)[0]):
        return Listed([], 0)
    found = {
        kind: _scratchpads(scope, db, ranking, terms)
        if kind == "scratchpad"
        else _todos_or_comments(scope, db, ranking, terms, kind, most)
        for kind in kinds
    }
    entry_ids = [entry_id for each in found.values() for entry_id in each.entries_to_rank]
    records = [match.record for match in ranked(scope, db, ranking, entry_ids)]
    for kind, of_kind in found.items():
        records += [Record(kind, record_id) for record_id in of_kind.other_ids[:most]]
    return Listed(records[:most], sum(of_kind.total for of_kind in found.values()))


def _todos_or_comments(
    scope: Scope, db: Db, ranking: Ranking, terms: Sequence[str], kind: Kind, most: int
) -> _Found:
    sql, values = matching(scope.project_id, kind, terms, labels=True)
    if not (total := db.value(f"SELECT count(*) FROM ({sql})", values)):
        return _Found([], [], 0)
    newest = db.column(f"{sql} ORDER BY rowid DESC LIMIT ?", [*values, max(most, _NEWEST)])
    ids = kind_range(scope.project_id, kind)
    to_rank = dict.fromkeys(ids.first + record_id for record_id in newest[:_NEWEST])
    if kind == "todo" and total > _NEWEST:
        to_rank |= dict.fromkeys(
            db.column(
                f"SELECT id FROM search_entries WHERE id IN {EACH} "
                f"AND {holds_terms(len(terms), labels=True)} ORDER BY id DESC",
                [each(ranking.titled(ids, _TITLED)), *terms],
            )
        )
    others = [record_id for record_id in newest if ids.first + record_id not in to_rank]
    return _Found(list(to_rank), others, total)


def _scratchpads(scope: Scope, db: Db, ranking: Ranking, terms: Sequence[str]) -> _Found:
    holding = scratchpads_holding(db, scope.project_id, terms, labels=True)
    if not holding:
        return _Found([], [], 0)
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
