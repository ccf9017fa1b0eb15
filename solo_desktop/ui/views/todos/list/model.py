"""Groups of todo ids as rows. It holds no object for a row, so its length costs nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from solo_desktop.core.todos.model import STATUS_LABELS, Status, TodoRow
from solo_desktop.ui.views.todos.feed import Snapshot, Span
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.rows import TOP, Index
from solo_desktop.ui.wording import counted

Role = Qt.ItemDataRole
_SPOKEN = (Role.AccessibleTextRole, Role.DisplayRole)


class Group(NamedTuple):
    status: Status
    size: int
    # Empty while it is collapsed.
    ids: Sequence[int]
    first_row: int


class TodoModel(QAbstractListModel):
    """With more than one status, each group that has todos starts with a heading row."""

    def __init__(self, parent: QObject, statuses: Sequence[Status], selection: Selection) -> None:
        super().__init__(parent)
        self.snapshot = Snapshot()
        self.groups: list[Group] = []
        self._statuses, self._selection = statuses, selection
        self._length = 0

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self._length

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self.describe(index.row()) if role in _SPOKEN and index.isValid() else None

    def describe(self, row: int) -> str:
        if group := self.heading_at(row):
            state = "expanded" if group.ids else "collapsed"
            return f"{STATUS_LABELS[group.status]}, {counted(group.size, 'todo')}, {state}"
        todo = self.todo_at(row)
        if todo is None:
            return f"#{self.id_at(row)}"
        return describe(todo) + ", selected" * (todo.id in self._selection.selected)

    def heading_at(self, row: int) -> Group | None:
        if len(self._statuses) == 1:
            return None
        return next((group for group in self.groups if group.first_row == row + 1), None)

    def id_at(self, row: int) -> int | None:
        for group in self.groups:
            if 0 <= row - group.first_row < len(group.ids):
                return group.ids[row - group.first_row]
        return None

    def todo_at(self, row: int) -> TodoRow | None:
        todo_id = self.id_at(row)
        return None if todo_id is None else self.snapshot.rows.get(todo_id)

    def row_of(self, todo_id: int | None) -> int | None:
        place = self.snapshot.place_of(todo_id) if todo_id and self.groups else None
        rows = (
            each.first_row + place[1] for each in self.groups if place and each.status == place[0]
        )
        return next(rows, None)

    def spans(self, rows: range) -> Iterator[Span]:
        for status, _, ids, first_row in self.groups:
            start, stop = max(rows.start - first_row, 0), min(rows.stop - first_row, len(ids))
            if start < stop:
                yield Span(status, start, stop)

    def take(self, snapshot: Snapshot) -> None:
        """Rows come and go at the end: the selection is by id, and a reset would scroll."""
        groups, length = [], 0
        for status in self._statuses:
            if size := snapshot.counts.get(status, 0):
                length += len(self._statuses) > 1
                groups.append(Group(status, size, snapshot.order.get(status, ()), length))
                length += len(groups[-1].ids)
        earlier = self._length
        if length > earlier:
            self.beginInsertRows(TOP, earlier, length - 1)
            self._length = length
            self.endInsertRows()
        elif length < earlier:
            self.beginRemoveRows(TOP, length, earlier - 1)
            self._length = length
            self.endRemoveRows()
        self.snapshot, self.groups = snapshot, groups
        if length:
            self.dataChanged.emit(self.index(0), self.index(length - 1))
