"""In the open todo: where its code is, and the way to its changes."""

from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.workplaces import Workplace
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, set_tooltip
from solo_desktop.ui.widgets.layout import row
from solo_desktop.ui.wording import change_size


class ChangesLine(QWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._todo_id = 0
        self._icon, self.words = IconLabel("branch"), ElidedLabel(role="muted")
        self.button = Button(
            actions.CHANGES.title, lambda: context.go(Place("review", self._todo_id)), small=True
        )
        set_tooltip(self.button, actions.CHANGES.key_text)
        self.setLayout(row(self._icon, (self.words, 1), self.button, spacing=6))
        self.hide()

    def present(self, todo: Todo, place: Workplace | None) -> None:
        """In review, the panel above it has the files."""
        self._todo_id = todo.id
        self.setVisible(place is not None and not todo.in_review)
        if place is None:
            return
        work = todo.work
        if todo.status == "completed" and work and work.commit and work.branch != place.branch:
            self._icon.set_icon("merge", "success")
            self.words.setText(f"Merged into {work.branch} as {work.commit[:7]}")
        else:
            self._icon.set_icon("branch")
            size = change_size(place.files, place.added, place.removed) if place.files else ""
            self.words.setText(" · ".join(filter(None, (size, place.branch))))
