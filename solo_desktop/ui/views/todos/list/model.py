"""A snapshot as the rows of a table. A row is either a group's heading or a todo's id."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt

from solo_desktop.core.todos.groups import TodoGroup
from solo_desktop.core.todos.model import STATUS_LABELS, Status, TodoRow
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.rows import Index, PositionalModel
from solo_desktop.ui.wording import counted

Role = Qt.ItemDataRole
_SPOKEN = (Role.AccessibleTextRole, Role.DisplayRole)


class TodoModel(PositionalModel[TodoGroup | int]):
    """With more than one status, each group starts with a heading row."""

    def __init__(self, parent: QObject, statuses: Sequence[Status], selection: Selection) -> None:
        super().__init__(parent)
        self.snapshot = Snapshot()
        # For each group shown, the rows that its todos take.
        self._ranges: dict[Status, range] = {}
        self._statuses, self._selection = statuses, selection

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self.describe(index.row()) if role in _SPOKEN and index.isValid() else None

    def describe(self, row: int) -> str:
        if group := self.heading_at(row):
            state = "expanded" if group.ids else "collapsed"
            return f"{STATUS_LABELS[group.status]}, {counted(group.size, 'todo')}, {state}"
        todo = self.todo_at(row)
        if todo is None:
            return f"#{self.id_at(row)}"
        return describe(todo) + (", selected" if todo.id in self._selection.selected else "")

    def ids(self) -> list[int]:
        return [row for row in self.rows if isinstance(row, int)]

    def heading_at(self, row: int) -> TodoGroup | None:
        found = self._at(row)
        return found if isinstance(found, TodoGroup) else None

    def id_at(self, row: int) -> int | None:
        found = self._at(row)
        return found if isinstance(found, int) else None

    def todo_at(self, row: int) -> TodoRow | None:
        todo_id = self.id_at(row)
        return None if todo_id is None else self.snapshot.rows.get(todo_id)

    def row_of(self, todo_id: int | None) -> int | None:
        return self.rows.index(todo_id) if todo_id and todo_id in self.rows else None

    def positions_in_groups(self, rows: range) -> dict[Status, range]:
        """For each group that has todos among `rows`, their positions within that group."""
        return {
            status: range(max(rows.start - taken.start, 0), rows.stop - taken.start)
            for status, taken in self._ranges.items()
            if rows.start < taken.stop and taken.start < rows.stop
        }

    def take(self, snapshot: Snapshot) -> None:
        rows: list[TodoGroup | int] = []
        self._ranges = {}
        for group in snapshot.groups:
            if group.status in self._statuses:
                if len(self._statuses) > 1:
                    rows.append(group)
                self._ranges[group.status] = range(len(rows), len(rows) + len(group.ids))
                rows += group.ids
        self.set_rows(rows)
        self.snapshot = snapshot

    def _at(self, row: int) -> TodoGroup | int | None:
        return self.rows[row] if 0 <= row < len(self.rows) else None
