"""Type a title and press Enter. Pasting several lines adds one todo for each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QLineEdit

from solo_desktop.core.todos import bulk
from solo_desktop.core.todos.creating import NewTodo
from solo_desktop.core.todos.listing import TodoFilter
from solo_desktop.core.todos.model import STATUS_LABELS, Status
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.labels import IconLabel
from solo_desktop.ui.widgets.layout import Panel, row
from solo_desktop.ui.wording import counted


class QuickAdd(Panel):
    """New todos take the tags, priority and assignee of the filter, so that they stay in view."""

    added = Signal(int)

    def __init__(self, context: ViewContext, wanted: Callable[[], TodoFilter]) -> None:
        field = QLineEdit()
        super().__init__(row(IconLabel("plus"), field, spacing=6, margins=(16, 6)), "bottom-edge")
        self.field = field
        self._context, self._wanted = context, wanted
        self._status: Status = "open"
        theme.set_role(field, "bare")
        field.setAccessibleName("Add a todo")
        # By default Qt silently cuts a paste off at 32,767 characters.
        field.setMaxLength(2**30)
        field.returnPressed.connect(self._submit)
        field.textEdited.connect(self._add_pasted_lines)
        field.installEventFilter(self)
        self._aim_at("open")

    def start(self, status: Status = "open") -> None:
        self._aim_at(status)
        self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self.field.text():
            self._aim_at("open")
        return False

    def _aim_at(self, status: Status) -> None:
        self._status = status
        where = "" if status == "open" else f" to {STATUS_LABELS[status]}"
        self.field.setPlaceholderText(f"Add a todo{where}")

    def _submit(self) -> None:
        typed = self.field.text()
        if typed.strip():
            self._add([self._new(typed)], typed)

    def _add_pasted_lines(self, text: str) -> None:
        if text.splitlines() in ([], [text]):
            return
        todos = bulk.todos_of_list(text, self._new(""))
        if len(todos) > 1:
            self._add(todos, "")
        else:
            self.field.setText("".join(todo.title for todo in todos))

    def _new(self, title: str) -> NewTodo:
        wanted = self._wanted()
        priority = wanted.priority or "medium"
        return NewTodo(
            title.strip(),
            status=self._status,
            priority=priority,
            tags=tuple(wanted.tags),
            assignee=wanted.assignee,
        )

    def _add(self, todos: list[NewTodo], typed: str) -> None:
        def added(ids: list[int]) -> None:
            self.added.emit(ids[0])

        def refused(error: SoloError) -> None:
            self._context.show_error(error)
            self.field.setText(f"{typed} {self.field.text()}".strip())

        self.field.clear()
        done = f"Added {counted(len(todos), 'todo')}"
        work = partial(bulk.create_todos, self._context.scope, todos)
        self._context.write(work, added, refused, done, self, quiet=len(todos) == 1)
