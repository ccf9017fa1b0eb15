"""One short list for the person, from one project or several."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.hits import Hit
from solo_desktop.core.search.loose_titles import loosely_titled
from solo_desktop.core.search.searching import search

_MOST_LOOSE = 5


class ProjectHit(NamedTuple):
    project_id: int
    hit: Hit


def quick_hits(scopes: Sequence[Scope], query: str, most: int) -> list[ProjectHit]:
    """Exact matches, then abbreviated titles, then near matches.

    Within each of those the projects take turns, since their scores cannot be compared.
    """
    tiers: tuple[list[list[ProjectHit]], ...] = ([], [], [])
    for scope in scopes:
        exact, total, related = search(scope, query, limit=most)
        loose = loosely_titled(scope, query, _MOST_LOOSE) if total < most else []
        for tier, hits in zip(tiers, (exact, loose, related), strict=True):
            tier.append([ProjectHit(scope.project_id, hit) for hit in hits])
    found: dict[tuple[str, int], ProjectHit] = {}
    for tier in tiers:
        for turn in zip_longest(*tier):
            for each in filter(None, turn):
                found.setdefault((each.hit.kind, each.hit.id), each)
    return list(found.values())[:most]
