"""The open todo's subtasks, and the field that adds one."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.creating import NewTodo
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.bars.add_field import AddField
from solo_desktop.ui.views.todos.commands import TodoCommands
from solo_desktop.ui.views.todos.detail.loading import TodoDetails
from solo_desktop.ui.views.todos.detail.values import PADDING, ListedValue, ValueList, todo_look
from solo_desktop.ui.widgets.labels import IconLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row


class Subtasks(QWidget):
    more_asked = Signal()

    def __init__(self, parent: QWidget, context: ViewContext, commands: TodoCommands) -> None:
        super().__init__(parent)
        self._context, self._commands = context, commands
        self._todo_id = 0
        self.progress, self.listed = Label(role="muted"), ValueList("Subtask")
        self._heading = Panel(row(Label("Subtasks", "strong"), self.progress, STRETCH))
        self._heading.setContentsMargins(0, 10, 0, 4)
        self.field = AddField(
            context, "Add a subtask", lambda: NewTodo("", parent_id=self._todo_id)
        )
        adding = row(IconLabel("plus", "faint", 15), self.field, spacing=4, margins=(PADDING, 0))
        self.setLayout(column(self._heading, self.listed, adding, spacing=0))
        self.listed.more_button.clicked.connect(self.more_asked)

    def restart(self) -> None:
        self.field.clear()

    def present(self, details: TodoDetails) -> None:
        todo = details.todo
        self._todo_id = todo.id
        self.progress.setText(todo.progress)
        values = [
            ListedValue(
                subtask.id,
                todo_look(subtask),
                partial(self._context.open_todo, subtask.id),
                partial(self._commands.set_parent, [subtask.id], None),
            )
            for subtask in details.subtasks
        ]
        self.listed.present(values, todo.subtask_count)
        for part in (self._heading, self.listed):
            part.setVisible(bool(values))
        self.setVisible(bool(values) or not todo.is_question)

    def in_tab_order(self) -> list[QWidget]:
        return [*self.listed.in_tab_order(), self.field]
