"""How the person wants todos laid out, and the groups that result."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal, NamedTuple

from solo_desktop.core.todos.model import TodoRow

Grouping = Literal["status", "parent", "tag", "assignee"]
GROUPINGS: tuple[Grouping, ...] = ("status", "parent", "tag", "assignee")


class Folds(NamedTuple):
    """The parents whose subtasks are hidden: none or all, apart from the exceptions."""

    all_folded: bool = False
    exceptions: frozenset[int] = frozenset()

    def is_folded(self, todo_id: int) -> bool:
        return self.all_folded != (todo_id in self.exceptions)

    def toggled(self, todo_id: int) -> "Folds":
        return self._replace(exceptions=self.exceptions ^ {todo_id})


class Arrangement(NamedTuple):
    grouping: Grouping = "status"
    is_nested: bool = False
    # The keys of the groups that are only counted.
    collapsed: frozenset[str] = frozenset()
    folds: Folds = Folds()


class ShownGroup(NamedTuple):
    # A status, or the grouping with a value, such as `tag:auth`.
    key: str
    label: str
    # With the subtasks that are folded away.
    size: int
    # In the order shown. Empty if the group is collapsed.
    ids: Sequence[int] = ()
    # How far each todo is set in. Empty where subtasks are not nested.
    depths: Mapping[int, int] = {}
    # The todos that have subtasks in this group.
    parents: Container[int] = ()
    # No todo holds every word of the query, so these are the nearest.
    is_near: bool = False


def share_an_order(one: TodoRow, other: TodoRow) -> bool:
    """Whether nothing but the manual order decides which of the two comes first in a group."""
    are_siblings = (one.parent_id, one.pick_priority) == (other.parent_id, other.pick_priority)
    return are_siblings and (bool(one.parent_id) or bool(one.waiting_on) == bool(other.waiting_on))
