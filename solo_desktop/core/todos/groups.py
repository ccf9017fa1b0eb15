"""The todos that match a filter, grouped by status, as the window lists them."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.exact import RANKED
from solo_desktop.core.search.for_lists import best_ids, nearest_ids
from solo_desktop.core.search.terms import terms_of
from solo_desktop.core.todos.listing import TodoFilter, count_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import STATUSES, Status

_NUMBER = r"#(\d{1,15})"


class TodoGroup(NamedTuple):
    status: Status
    size: int
    # In the order shown. Empty if the group was only counted.
    ids: list[int]


def todo_groups(scope: Scope, wanted: TodoFilter, listed: Sequence[Status]) -> list[TodoGroup]:
    """Every group that holds a todo. Those in `listed` come with their ids.

    Completed has the latest completion first, and the other groups have the default order.
    With a query the best matches lead, and one such as `#12` finds that todo alone.
    """
    with scope.read():
        if number := re.fullmatch(_NUMBER, wanted.query):
            order = {row.status: [row.id] for row in todo_rows(scope, [int(number[1])])}
            sizes = {status: len(ids) for status, ids in order.items()}
        else:
            wanted = wanted._replace(for_window=True, query_tags=True)
            sizes = count_todos(scope, wanted)
            order = _matches(scope, wanted, sizes, with_completed="completed" in listed)
    return [
        TodoGroup(status, size, order[status] if status in listed else [])
        for status, size in sizes.items()
        if size
    ]


def _matches(
    scope: Scope, wanted: TodoFilter, sizes: dict[Status, int], *, with_completed: bool
) -> dict[Status, list[int]]:
    # One query serves the three unfinished groups, because each query would repeat the search.
    unfinished = iter(todo_ids(scope, wanted._replace(completed=False)))
    order = {status: list(islice(unfinished, sizes[status])) for status in STATUSES[:-1]}
    if with_completed:
        order["completed"] = todo_ids(scope, wanted._replace(completed=True), sort="completed-desc")
    if terms_of(wanted.query):
        best = best_ids(scope, wanted.query, "todo", RANKED)
        order = {status: _led_by(best, ids) for status, ids in order.items()}
    return order


def _led_by(best: list[int], ids: list[int]) -> list[int]:
    leading = set(best).intersection(ids)
    return [each for each in best if each in leading] + [e for e in ids if e not in leading]


def nearest_groups(scope: Scope, wanted: TodoFilter, listed: Sequence[Status]) -> list[TodoGroup]:
    """For when no todo holds every word: the near matches that pass the other filters."""
    if not terms_of(wanted.query) or re.fullmatch(_NUMBER, wanted.query):
        return []
    allowed = set(todo_ids(scope, wanted._replace(query="", for_window=True)))
    rows = todo_rows(scope, nearest_ids(scope, wanted.query, "todo", allowed))
    by_status = {status: [row.id for row in rows if row.status == status] for status in STATUSES}
    return [
        TodoGroup(status, len(ids), ids if status in listed else [])
        for status, ids in by_status.items()
        if ids
    ]
