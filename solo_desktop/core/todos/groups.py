"""The todos that match a filter, grouped by status, as the window lists them."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from solo_desktop.core.leases.loading import active_leases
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
    """
    with scope.read():
        order = _special_matches(scope, wanted)
        if order is None:
            sizes = count_todos(scope, wanted)
            order = _matches(scope, wanted, sizes, with_completed="completed" in listed)
        else:
            sizes = {status: len(ids) for status, ids in order.items()}
    return [
        TodoGroup(status, size, order[status] if status in listed else [])
        for status, size in sizes.items()
        if size
    ]


def _special_matches(scope: Scope, wanted: TodoFilter) -> dict[Status, list[int]] | None:
    """The two cases in which the window lists other todos than `list_todos` would."""
    if number := re.fullmatch(r"#(\d{1,15})", wanted.query):
        return {row.status: [row.id] for row in todo_rows(scope, [int(number[1])])}
    if wanted.ready:
        # The window leases the todo that is open, which must not take it off the ready list.
        taken = {lease.todo_id for lease in active_leases(scope) if not lease.by_person}
        unblocked = todo_ids(scope, wanted._replace(status="open", ready=None, is_blocked=False))
        return {"open": [todo_id for todo_id in unblocked if todo_id not in taken]}
    return None


def _matches(
    scope: Scope, wanted: TodoFilter, sizes: dict[Status, int], *, with_completed: bool
) -> dict[Status, list[int]]:
    # One query serves the three unfinished groups, because each query would repeat the search.
    unfinished = iter(todo_ids(scope, wanted._replace(completed=False)))
    order = {status: list(islice(unfinished, sizes[status])) for status in STATUSES[:-1]}
    if with_completed:
        order["completed"] = todo_ids(scope, wanted._replace(completed=True), sort="completed-desc")
    return order
