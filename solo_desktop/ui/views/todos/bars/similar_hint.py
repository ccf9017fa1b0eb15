"""Beside Add a todo: the todo that the typed title may repeat."""

from functools import partial

from PySide6.QtCore import QTimer

from solo_desktop.core.limits import shortened
from solo_desktop.core.search.similar import Similar, similar_todos
from solo_desktop.core.todos.model import STATUS_LABELS
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import set_tooltip

_SHOWN_LENGTH = 36
_PAUSE_MS = 120


class SimilarHint(Button):
    def __init__(self, context: ViewContext) -> None:
        super().__init__("", kind="link", small=True)
        self._context, self._typed, self._todo_id = context, "", 0
        self.clicked.connect(lambda: context.open_todo(self._todo_id))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._look)
        self.hide()

    def follow(self, typed: str) -> None:
        """It looks only when the typing pauses, so that Enter never waits for it."""
        self._typed = typed
        if typed.strip():
            self._pause.start()
        else:
            self._pause.stop()
            self.hide()

    def _look(self) -> None:
        work = partial(similar_todos, self._context.scope, self._typed)
        self._context.read(self, work, partial(self._show, self._typed))

    def _show(self, typed: str, similar: list[Similar]) -> None:
        if typed != self._typed:
            return
        if similar:
            self._todo_id = similar[0].id
            self.setText(f"Similar: #{self._todo_id} {shortened(similar[0].title, _SHOWN_LENGTH)}")
            lines = (f"#{each.id} {each.title} ({STATUS_LABELS[each.status]})" for each in similar)
            set_tooltip(self, "\n".join(lines))
        self.setVisible(bool(similar))
