"""Todos that a new one may repeat. The best guess is often wrong, so it is only ever a hint."""

from collections.abc import Container
from heapq import nlargest
from math import sqrt
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.plain_words import is_plain
from solo_desktop.core.search.ranking import PLAIN_WEIGHT, Ranking
from solo_desktop.core.search.strength import COMMON
from solo_desktop.core.todos.model import COMPLETED, STATUSES, Status
from solo_desktop.store.index.entries import RECORD_MASK
from solo_desktop.store.index.words import words_of
from solo_desktop.store.sqlite import each

RECENT_DAYS = 30
_MOST, _CANDIDATES, _COMPARED = 3, 100, 12
_ALIKE = 0.6


class Similar(NamedTuple):
    id: int
    title: str
    status: Status


def similar_todos(scope: Scope, title: str, apart_from: Container[int] = ()) -> list[Similar]:
    """Unfinished or recently completed ones, by their titles. The most alike comes first."""
    with scope.read() as db:
        ranking = Ranking(db, scope.project_id, ["todo"], title, COMMON)
        weights = ranking.candidates()
        likely = sorted(zip(weights.values(), weights, strict=True), reverse=True)[:_CANDIDATES]
        ids = [entry_id & RECORD_MASK for _, entry_id in likely]
        rows = db.rows(
            "SELECT t.id, title, status FROM json_each(?) CROSS JOIN todos t ON t.id = value "
            f"WHERE status != {COMPLETED} OR completed_at > ? LIMIT {_COMPARED}",
            (
                each(todo_id for todo_id in ids if todo_id not in apart_from),
                scope.store.now() - RECENT_DAYS * 86_400,
            ),
        )
    todos = [Similar(todo_id, other, STATUSES[status]) for todo_id, other, status in rows]
    likeness = {todo: _likeness(ranking, todo.title) for todo in todos}
    return nlargest(_MOST, (t for t in todos if likeness[t] >= _ALIKE), key=likeness.__getitem__)


def _likeness(ranking: Ranking, other_title: str) -> float:
    """From 0 to 1: the geometric mean of the share of each title that the other one holds."""
    ours = ranking.weights
    # The other title's words were not looked up, so only the plain ones count for less.
    theirs = {stem: PLAIN_WEIGHT if is_plain(stem) else 1 for stem in words_of(other_title).split()}
    shared = ours.keys() & theirs.keys()
    if not shared:
        return 0
    of_ours = sum(ours[stem] for stem in shared) / sum(ours.values())
    return sqrt(of_ours * sum(theirs[stem] for stem in shared) / sum(theirs.values()))
