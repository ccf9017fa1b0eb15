"""What the List, the Board and the Graph have in common."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.arranging.model import Arrangement
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.selection import Selection

Modifier = Qt.KeyboardModifier


class TodoPane(QWidget):
    """Shows a snapshot and the selection, and reports what the person asks for."""

    opened = Signal(int)
    status_clicked = Signal(int, QPoint)
    menu_asked = Signal(QPoint)
    add_asked = Signal(str)
    moved = Signal(object, str)
    """The person moved these todos to the column of that status."""
    placed = Signal(object, str, int)
    """The person put these todos "before" or "after" that one."""
    scrolled = Signal()
    rows_wanted = Signal()
    arrangement_changed = Signal()

    def __init__(self, parent: QWidget, selection: Selection) -> None:
        # The parent is set before children are made, as Qt restyles every child at a new parent.
        super().__init__(parent)
        self.selection = selection

    def arrangement(self) -> Arrangement:
        return Arrangement()

    def positions_on_screen(self) -> dict[str, range]:
        """For each group, the positions whose rows the feed should read."""
        return {}

    def take(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def shown_ids(self) -> Sequence[int]:
        """The todos that Select all selects, in the order in which a Shift+click takes a range."""
        raise NotImplementedError

    def shows(self, todo_id: int) -> bool:
        return todo_id in self.shown_ids()

    def neighbour(self, distance: int) -> int | None:
        """The todo that many steps from the cursor, or from its last place if its todo is gone."""
        raise NotImplementedError

    def reveal(self, todo_id: int) -> None:
        raise NotImplementedError

    def shift(self, direction: int) -> bool:
        """Move the selected todos one place up or down in the manual order, if they can go."""
        return False

    def corner_of(self, todo_id: int | None) -> QPoint:
        """Where on the screen a picker for that todo opens."""
        return self.mapToGlobal(QPoint(48, 8))

    def step(self, distance: int, selecting: bool = False) -> None:
        earlier, todo_id = self.selection.cursor, self.neighbour(distance)
        if todo_id is None:
            return
        if selecting and earlier is not None and earlier != todo_id:
            if todo_id in self.selection.selected and earlier in self.selection.selected:
                self.selection.toggle(earlier)
            else:
                self.selection.add([earlier, todo_id])
        self.go_to(todo_id)

    def go_to(self, todo_id: int) -> None:
        self.selection.move_to(todo_id)
        self.reveal(todo_id)

    def click(self, todo_id: int, held: Modifier) -> None:
        selection = self.selection
        if held & Modifier.ShiftModifier:
            selection.add(self._from_cursor_to(todo_id))
        elif held & Modifier.ControlModifier:
            selection.toggle(todo_id)
        else:
            selection.clear()
            self.opened.emit(todo_id)
        selection.move_to(todo_id)

    def open_menu(self, event: QContextMenuEvent, under_pointer: int | None) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        todo_id = self.selection.cursor if by_key else under_pointer
        if todo_id is None:
            return
        if todo_id not in self.selection.selected:
            self.selection.clear()
        self.selection.move_to(todo_id)
        self.menu_asked.emit(self.corner_of(todo_id) if by_key else event.globalPos())

    def _from_cursor_to(self, todo_id: int) -> Sequence[int]:
        ids, cursor = self.shown_ids(), self.selection.cursor
        if cursor not in ids or todo_id not in ids:
            return [todo_id]
        first, last = sorted((ids.index(cursor), ids.index(todo_id)))
        return ids[first : last + 1]
