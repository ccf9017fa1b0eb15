"""The results of a search: flat and by status, so that none is hidden in a fold."""

import re
from collections.abc import Container, Mapping, Sequence

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.exact import RANKED
from solo_desktop.core.search.for_lists import best_ids, nearest_ids
from solo_desktop.core.search.terms import terms_of
from solo_desktop.core.todos.arranging.model import ShownGroup
from solo_desktop.core.todos.listing import TodoFilter, matching_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import COMPLETED, STATUS_LABELS, STATUSES, Status

_ORDER = f"""ORDER BY iif(status = {COMPLETED}, completed_at, NULL) DESC,
    blocked, pick_priority, sort_path"""


def search_groups(scope: Scope, wanted: TodoFilter, collapsed: Container[str]) -> list[ShownGroup]:
    """The best matches lead, and a query such as `#12` finds that todo alone.

    If no todo holds every word, they are the near matches that pass the other filters.
    """
    if number := re.fullmatch(r"#(\d{1,15})", wanted.query):
        return _groups(_by_status(scope, [int(number[1])]), collapsed)
    exact = _groups(_matches(scope, wanted._replace(query_tags=True)), collapsed)
    if exact or not terms_of(wanted.query):
        return exact
    allowed = set(todo_ids(scope, wanted._replace(query="")))
    nearest = _by_status(scope, nearest_ids(scope, wanted.query, "todo", allowed))
    return [group._replace(is_near=True) for group in _groups(nearest, collapsed)]


def _groups(found: Mapping[Status, list[int]], collapsed: Container[str]) -> list[ShownGroup]:
    return [
        ShownGroup(status, STATUS_LABELS[status], len(ids), () if status in collapsed else ids)
        for status, ids in found.items()
        if ids
    ]


def _by_status(scope: Scope, ids: Sequence[int]) -> dict[Status, list[int]]:
    rows = todo_rows(scope, ids)
    return {status: [row.id for row in rows if row.status == status] for status in STATUSES}


def _matches(scope: Scope, wanted: TodoFilter) -> dict[Status, list[int]]:
    with scope.read() as db:
        matching, values = matching_todos(scope, wanted)
        order: dict[Status, list[int]] = {status: [] for status in STATUSES}
        for todo_id, status in db.rows(f"SELECT id, status FROM {matching} {_ORDER}", values):
            order[STATUSES[status]].append(todo_id)
    best = best_ids(scope, wanted.query, "todo", RANKED) if terms_of(wanted.query) else []
    return {status: _led_by(best, ids) for status, ids in order.items()}


def _led_by(best: list[int], ids: list[int]) -> list[int]:
    leading = set(best).intersection(ids)
    return [each for each in best if each in leading] + [e for e in ids if e not in leading]
