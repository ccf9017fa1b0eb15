"""Type a title and press Enter. Pasting several lines adds one todo for each."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QLineEdit

from solo_desktop.core import limits
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import TodoFilter
from solo_desktop.core.todos.model import STATUS_LABELS, Status
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.selection import MOST
from solo_desktop.ui.widgets.labels import IconLabel
from solo_desktop.ui.widgets.layout import Panel, row
from solo_desktop.ui.wording import counted

_LIST_MARKER = re.compile(r"^\s*(?:[-*+•]|\d{1,3}[.)])(?:\s+\[([ xX])\])?(?:\s+|$)")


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
        # Qt would cut a longer paste without a word.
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
        lines = text.splitlines()
        if lines in ([], [text]):
            return
        todos = [todo for todo in map(self._from_line, lines) if todo.title]
        if len(todos) > 1:
            self._add(todos, "")
        else:
            self.field.setText("".join(todo.title for todo in todos))

    def _from_line(self, line: str) -> NewTodo:
        marker = _LIST_MARKER.match(line)
        todo = self._new(line[marker.end() :] if marker else line)
        return replace(todo, status="completed") if marker and marker[1] in ("x", "X") else todo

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
        scope = self._context.scope

        def work() -> int:
            limits.within(len(todos), MOST, "The paste", "lines", "Paste it in parts.")
            return min(create_todo(scope, todo).id for todo in todos)

        def refused(error: SoloError) -> None:
            self._context.show_error(error)
            self.field.setText(f"{typed} {self.field.text()}".strip())

        self.field.clear()
        done = f"Added {counted(len(todos), 'todo')}"
        self._context.write(work, self.added.emit, refused, done, self, quiet=len(todos) == 1)
