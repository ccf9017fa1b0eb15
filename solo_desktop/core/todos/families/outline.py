"""A list of todos with each subtask under its parent."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping


class Outline:
    """`parents` holds the listed todos in their order. One whose parent is not listed is a top."""

    def __init__(self, parents: Mapping[int, int | None]) -> None:
        self.tops: list[int] = []
        self.children: dict[int, list[int]] = defaultdict(list)
        for todo_id, parent_id in parents.items():
            if parent_id is not None and parent_id in parents:
                self.children[parent_id].append(todo_id)
            else:
                self.tops.append(todo_id)

    def depths(
        self, todo_ids: Iterable[int], is_folded: Callable[[int], bool] = lambda _: False
    ) -> dict[int, int]:
        """These todos and those under them, in order, each with how deep it is."""
        depths: dict[int, int] = {}
        self._add(depths, todo_ids, 0, is_folded)
        return depths

    def _add(
        self,
        depths: dict[int, int],
        siblings: Iterable[int],
        depth: int,
        is_folded: Callable[[int], bool],
    ) -> None:
        for todo_id in siblings:
            depths[todo_id] = depth
            if todo_id in self.children and not is_folded(todo_id):
                self._add(depths, self.children[todo_id], depth + 1, is_folded)
