"""The little that arranging needs to know of each of very many todos."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.listing import TodoFilter, matching_todos
from solo_desktop.core.todos.model import COMPLETED

# Todos that wait on a blocker come last. Subtasks keep the order of their plan, and so they only
# come last together, when their parent waits. `share_an_order` says the same of loaded todos.
_COMES_LAST = """iif(parent_id IS NULL,
    blocked AND EXISTS (SELECT 1 FROM unfinished_blockers WHERE todo_id = id), held_back)"""


class Entries(NamedTuple):
    """The unfinished todos that match a filter, and the completed subtasks. Both are by id."""

    statuses: Mapping[int, int]
    # In the order in which they are shown.
    parents: Mapping[int, int | None]

    def unfinished(self) -> dict[int, int | None]:
        return {i: parent for i, parent in self.parents.items() if self.statuses[i] != COMPLETED}

    def families_among(self, todo_ids: Collection[int]) -> dict[int, int | None]:
        """The unfinished ones and the completed ones under those, in order, with their parents."""
        chosen = set(todo_ids)

        def belongs(todo_id: int | None) -> bool:
            if todo_id is None or todo_id not in chosen:
                return False
            return self.statuses[todo_id] != COMPLETED or belongs(self.parents[todo_id])

        parents, statuses = self.parents, self.statuses
        return {i: parents[i] for i in todo_ids if statuses[i] != COMPLETED or belongs(parents[i])}


def read_entries(scope: Scope, wanted: TodoFilter) -> Entries:
    with scope.read() as db:
        matching, values = matching_todos(scope, wanted)
        sql = (
            f"SELECT id, status, parent_id FROM {matching} "
            f"AND (status != {COMPLETED} OR parent_id IS NOT NULL) "
            f"ORDER BY {_COMES_LAST}, pick_priority, sort_path LIMIT -1"
        )
        ids, statuses, parents = db.numbers(sql, values, columns=3)
    return Entries(dict(zip(ids, statuses, strict=True)), dict(zip(ids, parents, strict=True)))
