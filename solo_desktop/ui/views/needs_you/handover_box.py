"""What earlier agents left of a todo: unfinished work, and work that was sent back."""

from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.leases.handover import (
    Attempt,
    Unfinished,
    left_unfinished,
    sent_back_attempts,
)
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.comment_card import CommentCard
from solo_desktop.ui.views.needs_you.work_box import WorkBox
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, clear, column

_MOST_ATTEMPTS = 3


class UnfinishedBox(QWidget):
    """Where the agent that had the todo before was working, and its `state` note."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._todo_id = 0
        self.heading, self.work = Label(role="strong"), WorkBox(context)
        self.state = MarkdownReader(context, fit=True, size=14)
        note = column(Label("Its state note", "small"), self.state, spacing=4, margins=12)
        self._state_card = Panel(note, "card")
        self.setLayout(column(self.heading, self.work, self._state_card, spacing=6))
        self.hide()

    def show_for(self, todo: Todo) -> None:
        if todo.id != self._todo_id:
            self._todo_id = todo.id
            self.hide()
        self.state.set_project(todo.project_id)
        scope = Scope(self._context.store, todo.project_id)
        self._context.read(self, partial(left_unfinished, scope, todo), self.present)

    def present(self, left: Unfinished | None) -> None:
        self.setVisible(left is not None and bool(any(left.work) or left.state))
        if left is not None:
            self.heading.setText(f"Left unfinished by {left.agent}")
            self.work.show_work(left.work)
            self.state.set_text(left.state.content if left.state else "")
            self._state_card.setVisible(left.state is not None)


class AttemptsBox(QWidget):
    """The person's earlier requests for changes, each with the branch that it was about."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._attempts: list[Attempt] = []
        self._lines = column(spacing=6)
        self.setLayout(self._lines)
        self.hide()

    def show_for(self, todo: Todo) -> None:
        scope = Scope(self._context.store, todo.project_id)
        work = partial(sent_back_attempts, scope, todo)
        self._context.read(self, work, partial(self._show, todo.project_id))

    def _show(self, project_id: int, attempts: list[Attempt]) -> None:
        if attempts == self._attempts:
            return
        self._attempts = attempts
        clear(self._lines)
        for request, work in reversed(attempts[-_MOST_ATTEMPTS:]):
            where = f" from {work.branch or work.worktree}" if work else ""
            card = CommentCard(self._context)
            self._lines.addWidget(Label(f"Sent back{where}", "strong", wrap=True))
            self._lines.addWidget(card)
            card.reader.set_project(project_id)
            card.show_comment(request)
        self.setVisible(bool(attempts))
