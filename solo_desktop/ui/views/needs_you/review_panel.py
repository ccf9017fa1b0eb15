"""Checking an agent's work: what it says, what is unticked and where it is; then the verdict."""

from collections.abc import Callable
from functools import partial

from solo_desktop.core.limits import shortened
from solo_desktop.core.scratchpads.checklists import unticked_boxes
from solo_desktop.core.todos.comments import Comment, find_comment
from solo_desktop.core.todos.completing import approve, send_back
from solo_desktop.core.todos.model import Todo
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.comment_card import CommentCard
from solo_desktop.ui.views.needs_you.handover_box import AttemptsBox
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.views.needs_you.work_box import WorkBox
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import IconLabel, Label, WrappingLabel
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.wording import counted

_MOST_BOXES = 8


class ReviewPanel(TodoPanel):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._filled_id = 0
        self.closing = CommentCard(context)
        self._no_comment = Label("The agent left no closing comment.", "muted", wrap=True)
        self._box_count, self.boxes = Label(role="warning"), WrappingLabel()
        heading = row(IconLabel("warning", "warning"), (self._box_count, 1), spacing=6)
        self._unticked = Panel(column(heading, self.boxes, spacing=4))
        self.work, self.attempts = WorkBox(context), AttemptsBox(context)
        self.approve_button = Button("Approve", self.approve, "primary")
        self.reply = self.make_reply(
            "What should change?", "Send back", self._send, self.approve_button
        )
        parts = (
            self.closing,
            self._no_comment,
            self._unticked,
            self.work,
            self.attempts,
            self.reply,
        )
        self.setLayout(column(*parts, spacing=12))

    def applies_to(self, todo: Todo) -> bool:
        return todo.in_review

    def fill(self, todo: Todo) -> None:
        if todo.id != self._filled_id:
            self._filled_id = todo.id
            for part in (self.closing, self._no_comment, self._unticked):
                part.hide()
        self.closing.reader.set_project(todo.project_id)
        self.work.show_work(todo.work)
        self.attempts.show_for(todo)
        scope = self.scope_of(todo)
        self.context.read(
            self,
            lambda: (
                find_comment(scope, todo.closing_comment_id),
                unticked_boxes(scope, todo.body),
            ),
            lambda found: self._show_findings(*found) if todo is self.todo else None,
        )

    def offers(self) -> dict[Action, Callable[[], object]]:
        return {actions.APPROVE: self.approve}

    def keys(self) -> dict[str, str]:
        return {actions.APPROVE.key_text: "Approve", actions.REPLY.key_text: "Send back"}

    def approve(self) -> None:
        """Anything typed is kept as a comment."""
        if todo := self.todo:
            work = partial(approve, todo_id=todo.id, comment=self.reply.text)
            self.decide(todo, work, f"Approved #{todo.id}", partial(work, force=True))

    def _send(self, text: str) -> None:
        if todo := self.todo:
            self.decide(
                todo, lambda scope: send_back(scope, todo.id, text), f"Sent #{todo.id} back"
            )

    def _show_findings(self, closing: Comment | None, boxes: list[str]) -> None:
        self.closing.show_comment(closing)
        self._no_comment.setVisible(closing is None)
        self._box_count.setText(f"{counted(len(boxes), 'check')} not ticked")
        lines = [f"☐  {shortened(label, 200)}" for label in boxes[:_MOST_BOXES]]
        if more := len(boxes) - len(lines):
            lines.append(f"and {more:,} more")
        self.boxes.setText("\n".join(lines))
        self._unticked.setVisible(bool(boxes))
