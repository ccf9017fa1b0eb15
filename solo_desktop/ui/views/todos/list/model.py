"""A snapshot as the rows of a table. A row is either a group's heading or a todo's id."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QObject, Qt

from solo_desktop.core.todos.arranging.model import ShownGroup
from solo_desktop.core.todos.model import Status, TodoRow
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.rows import Index, PositionalModel
from solo_desktop.ui.wording import counted

Role = Qt.ItemDataRole
_SPOKEN = (Role.AccessibleTextRole, Role.DisplayRole)


class TodoModel(PositionalModel[ShownGroup | int]):
    """Every group under its heading or, for a column of the Board, `only` one with no heading."""

    def __init__(self, parent: QObject, only: Status | None, selection: Selection) -> None:
        super().__init__(parent)
        self.snapshot = Snapshot()
        self._groups: list[ShownGroup] = []
        # The row of each group's first todo.
        self._starts: list[int] = []
        self._only, self._selection = only, selection

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self.describe(index.row()) if role in _SPOKEN and index.isValid() else None

    def describe(self, row: int) -> str:
        if group := self.heading_at(row):
            state = "expanded" if group.ids else "collapsed"
            return f"{group.label}, {counted(group.size, 'todo')}, {state}"
        todo = self.todo_at(row)
        if todo is None:
            return f"#{self.id_at(row)}"
        folded = "folded" if self.is_folded(row) else ""
        selected = "selected" if todo.id in self._selection.selected else ""
        return ", ".join(filter(None, [describe(todo), folded, selected]))

    def ids(self) -> list[int]:
        return [todo_id for group in self._groups for todo_id in group.ids]

    def heading_at(self, row: int) -> ShownGroup | None:
        found = self._at(row)
        return found if isinstance(found, ShownGroup) else None

    def id_at(self, row: int) -> int | None:
        found = self._at(row)
        return found if isinstance(found, int) else None

    def todo_at(self, row: int) -> TodoRow | None:
        todo_id = self.id_at(row)
        return None if todo_id is None else self.snapshot.rows.get(todo_id)

    def group_of(self, row: int) -> ShownGroup:
        """For the row of a todo."""
        return self._groups[bisect_right(self._starts, row) - 1]

    def depth_at(self, row: int) -> int:
        todo_id = self.id_at(row)
        return 0 if todo_id is None else self.group_of(row).depths.get(todo_id, 0)

    def can_fold(self, row: int) -> bool:
        todo_id = self.id_at(row)
        return todo_id is not None and todo_id in self.group_of(row).parents

    def is_folded(self, row: int) -> bool:
        return self.can_fold(row) and self.depth_at(row + 1) <= self.depth_at(row)

    def row_of(self, todo_id: int | None, near: int = 0) -> int | None:
        """A todo can be in several groups. This gives the row of it that is nearest to `near`."""
        if todo_id is None:
            return None
        if self.id_at(near) == todo_id:
            return near
        return min(self._rows_of(todo_id), key=lambda row: abs(row - near), default=None)

    def positions_in_groups(self, rows: range) -> dict[str, range]:
        """For each group that has todos among `rows`, their positions within that group."""
        return {
            group.key: range(max(rows.start - start, 0), rows.stop - start)
            for group, start in zip(self._groups, self._starts, strict=True)
            if rows.start < start + len(group.ids) and start < rows.stop
        }

    def take(self, snapshot: Snapshot) -> None:
        rows: list[ShownGroup | int] = []
        self._groups = [group for group in snapshot.groups if self._only in (None, group.key)]
        self._starts = []
        for group in self._groups:
            if self._only is None:
                rows.append(group)
            self._starts.append(len(rows))
            rows += group.ids
        self.set_rows(rows)
        self.snapshot = snapshot

    def _rows_of(self, todo_id: int) -> Iterator[int]:
        row = -1
        with suppress(ValueError):
            while True:
                row = self.rows.index(todo_id, row + 1)
                yield row

    def _at(self, row: int) -> ShownGroup | int | None:
        return self.rows[row] if 0 <= row < len(self.rows) else None
