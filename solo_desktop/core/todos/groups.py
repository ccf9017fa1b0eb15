"""The todos that match a filter, grouped by status, as the window lists them."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.listing import TodoFilter, count_todos, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import STATUSES, Status


class TodoGroup(NamedTuple):
    status: Status
    size: int
    # In the order shown. Empty if the group was only counted.
    ids: list[int]


def todo_groups(scope: Scope, wanted: TodoFilter, listed: Sequence[Status]) -> list[TodoGroup]:
    """Every group that holds a todo. Those in `listed` come with their ids.

    Completed has the latest completion first, and the other groups have the default order.
    A query such as `#12` finds that todo alone.
    """
    with scope.read():
        if number := re.fullmatch(r"#(\d{1,15})", wanted.query):
            order = {row.status: [row.id] for row in todo_rows(scope, [int(number[1])])}
            sizes = {status: len(ids) for status, ids in order.items()}
        else:
            wanted = wanted._replace(for_window=True)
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
    return order
