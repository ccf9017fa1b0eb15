"""Type a title and press Enter. Pasting several lines adds one todo for each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.shorthand import with_marks_read
from solo_desktop.core.todos import bulk
from solo_desktop.core.todos.creating import NewTodo
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.wording import counted


class AddField(QLineEdit):
    """`template` gives the fields that a new todo has before `+tag`, `!high` and `@me` are read."""

    added = Signal(int)

    def __init__(self, context: ViewContext, name: str, template: Callable[[], NewTodo]) -> None:
        super().__init__(placeholderText=name)
        self._context, self._template = context, template
        theme.set_role(self, "bare")
        self.setAccessibleName(name)
        # By default Qt silently cuts a paste off at 32,767 characters.
        self.setMaxLength(2**30)
        self.returnPressed.connect(self._submit)
        self.textEdited.connect(self._add_pasted_lines)

    def _submit(self) -> None:
        typed = self.text()
        if typed.strip():
            self._add([replace(self._template(), title=typed)], typed)

    def _add_pasted_lines(self, text: str) -> None:
        if text.splitlines() in ([], [text]):
            return
        todos = bulk.todos_of_list(text, self._template())
        if len(todos) > 1:
            self._add(todos, "")
        else:
            self.setText("".join(todo.title for todo in todos))

    def _add(self, todos: list[NewTodo], typed: str) -> None:
        def added(ids: list[int]) -> None:
            self.added.emit(ids[0])

        def refused(error: SoloError) -> None:
            self._context.show_error(error)
            self.setText(f"{typed} {self.text()}".strip())

        self.clear()
        done = f"Added {counted(len(todos), 'todo')}"
        work = partial(bulk.create_todos, self._context.scope, list(map(with_marks_read, todos)))
        self._context.write(work, added, refused, done, self, quiet=len(todos) == 1)
