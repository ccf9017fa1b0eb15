"""Under the open todo's title: its status, priority and assignees, and who holds it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.model import STATUS_LABELS, Todo
from solo_desktop.ui.theme.icons import status_icon_of
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.detail.claim import ClaimLine
from solo_desktop.ui.views.todos.detail.values import Value, ValueLook, below
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.views.todos.stage_marks import assignee_names, stage_look
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column, row


class Summary(QWidget):
    agent_asked = Signal(int)

    def __init__(
        self, parent: QWidget, context: ViewContext, commands: TodoCommands, pickers: Pickers
    ) -> None:
        super().__init__(parent)
        self._todo_id = 0
        self.status, self.priority = Value("Status"), Value("Priority")
        self.assignees, self.claim = Value("Assignees"), ClaimLine(context)
        values = FlowLayout()
        for value, picker in (
            (self.status, pickers.status),
            (self.priority, pickers.priority),
            (self.assignees, pickers.assignees),
        ):
            values.addWidget(value)
            value.clicked.connect(partial(self._pick, picker, value))
        self._claim_label = Label(role="muted")
        self._claim_row = Panel(row(self._claim_label, (self.claim, 1), spacing=2))
        self.setLayout(column(values, self._claim_row, spacing=2))
        self.claim.release_asked.connect(lambda: commands.release([self._todo_id]))
        self.claim.agent_asked.connect(lambda: self.agent_asked.emit(self._todo_id))

    def present(self, todo: Todo) -> None:
        self._todo_id = todo.id
        self.status.set_look(ValueLook(_status_text(todo), *status_icon_of(todo)))
        self.priority.set_look(_priority_look(todo))
        names = ", ".join(assignee_names(todo))
        tone = "text" if names else "muted"
        self.assignees.set_look(ValueLook(names or "Assign", "user", tone=tone, hint=names))
        self.claim.present(todo)
        self._claim_label.setText("Worker" if todo.stage else "Claimed by")
        self._claim_row.setVisible(todo.status != "completed")

    def in_tab_order(self) -> list[QWidget]:
        claim = self.claim
        buttons = (claim.holder, claim.release_button, claim.stop_button, claim.start_button)
        return [self.status, self.priority, self.assignees, *buttons]

    def _pick(
        self, picker: Callable[[Ids, QPoint], None], button: QWidget, _checked: bool = False
    ) -> None:
        picker([self._todo_id], below(button))


def _status_text(todo: Todo) -> str:
    look = stage_look(todo)
    if todo.status == "completed" and not look:
        return todo.not_done.capitalize() or STATUS_LABELS[todo.status]
    flags = [
        look.label.lower() if look and todo.stage is None else "",
        todo.not_done,
        "blocked" if todo.waiting_on else "",
        f"#{todo.shelved_with} is in Backlog" if todo.shelved_with else "",
        "snoozed" if todo.snoozed_until else "",
    ]
    return ", ".join(filter(None, [STATUS_LABELS[todo.status], *flags]))


def _priority_look(todo: Todo) -> ValueLook:
    text, hint = todo.priority.capitalize(), ""
    if todo.pick_priority != todo.priority:
        text += f", picked as {todo.pick_priority}"
        hint = "Agents pick a subtask with the highest priority of the todos above it."
    tone = "danger" if todo.priority == "high" else "muted"
    return ValueLook(text, f"priority-{todo.priority}", tone, hint=hint)
