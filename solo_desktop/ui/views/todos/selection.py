"""The cursor and the selected todos. They are kept as ids, so they survive any reordering."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from solo_desktop.core.todos.bulk import MOST_AT_ONCE


class Selection(QObject):
    changed = Signal()
    overflowed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cursor: int | None = None
        self.selected: dict[int, None] = {}

    @property
    def targets(self) -> list[int]:
        """What an action applies to."""
        return list(self.selected) or ([] if self.cursor is None else [self.cursor])

    def move_to(self, todo_id: int | None) -> None:
        if todo_id != self.cursor:
            self.cursor = todo_id
            self.changed.emit()

    def toggle(self, todo_id: int) -> None:
        others = [each for each in self.selected if each != todo_id]
        self.replace(others if todo_id in self.selected else [*others, todo_id])

    def add(self, ids: Iterable[int]) -> None:
        self.replace([*self.selected, *ids])

    def clear(self) -> None:
        self.replace([])

    def replace(self, ids: list[int]) -> None:
        wanted = list(dict.fromkeys(ids))
        if wanted[:MOST_AT_ONCE] != list(self.selected):
            self.selected = dict.fromkeys(wanted[:MOST_AT_ONCE])
            self.changed.emit()
        if len(wanted) > MOST_AT_ONCE:
            self.overflowed.emit()
