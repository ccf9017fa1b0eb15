"""The bar above the todos that adds one."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject

from solo_desktop.core.limits import TITLE, shortened
from solo_desktop.core.shorthand import read_todo
from solo_desktop.core.todos.creating import NewTodo
from solo_desktop.core.todos.listing import TodoFilter
from solo_desktop.core.todos.model import STATUS_LABELS, Status
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.bars.add_field import AddField
from solo_desktop.ui.views.todos.bars.similar_hint import SimilarHint
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel
from solo_desktop.ui.widgets.layout import Panel, row

_HINT = "+tag !high @me"


class QuickAdd(Panel):
    """New todos take the tags, priority and assignee of the filter, so that they stay in view."""

    def __init__(self, context: ViewContext, wanted: Callable[[], TodoFilter]) -> None:
        field, marks = AddField(context, "Add a todo", self._template), ElidedLabel(role="small")
        similar = SimilarHint(context)
        layout = row(IconLabel("plus"), (field, 1), similar, marks, spacing=6, margins=(16, 6))
        super().__init__(layout, "bottom-edge")
        self.field, self.marks, self.similar = field, marks, similar
        self._wanted = wanted
        self._status: Status = "open"
        field.textChanged.connect(self._show_marks)
        field.installEventFilter(self)

    def start(self, status: Status = "open") -> None:
        self._aim_at(status)
        self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self.field.text():
            self._aim_at("open")
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._show_marks()
        return False

    def _aim_at(self, status: Status) -> None:
        self._status = status
        where = "" if status == "open" else f" to {STATUS_LABELS[status]}"
        self.field.setPlaceholderText(f"Add a todo{where}")

    def _show_marks(self) -> None:
        """Say what the typed marks will do, so that none is taken from a title unnoticed."""
        typed = read_todo(self.field.text()[:TITLE])
        self.similar.follow(typed.title)
        effects = [
            f"Tagged {shortened(', '.join(typed.tags), 30)}" if typed.tags else "",
            f"{typed.priority.capitalize()} priority" if typed.priority else "",
            "Assigned to you" if typed.is_mine else "",
        ]
        is_starting = self.field.hasFocus() and not self.field.text()
        self.marks.setText(_HINT if is_starting else " · ".join(filter(None, effects)))

    def _template(self) -> NewTodo:
        wanted = self._wanted()
        return NewTodo(
            "",
            status=self._status,
            priority=wanted.priority or "medium",
            tags=tuple(wanted.tags),
            assignee=wanted.assignee,
        )
