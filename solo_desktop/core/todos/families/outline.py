"""A list of todos with each subtask under its parent."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping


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

    def lines(
        self,
        todo_ids: Iterable[int],
        is_folded: Callable[[int], bool] = lambda _: False,
        depth: int = 0,
    ) -> Iterator[tuple[int, int]]:
        """These todos and those under them, each with how deep it is."""
        for todo_id in todo_ids:
            yield todo_id, depth
            if todo_id in self.children and not is_folded(todo_id):
                yield from self.lines(self.children[todo_id], is_folded, depth + 1)
