"""The ways to settle a todo that is stalled, abandoned, not started or the person's own."""

from collections.abc import Callable
from functools import partial

from solo_desktop.core.inbox.needs_you import Reason
from solo_desktop.core.inbox.stopped_work import extend_lease, put_back
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.comments import Comment, add_comment, latest_comments
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.comment_card import CommentCard
from solo_desktop.ui.views.needs_you.handover_box import UnfinishedBox
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel, Work
from solo_desktop.ui.views.running.starting import WorkerStarter
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import set_tooltip
from solo_desktop.ui.widgets.layout import Panel, column

_OFFERED: dict[Reason | None, tuple[Action, ...]] = {
    "stalled": (actions.WAIT, actions.PUT_BACK, actions.COMPLETE, actions.SHELVE),
    "abandoned": (actions.START, actions.PUT_BACK, actions.COMPLETE, actions.SHELVE),
    "not_started": (actions.START, actions.PUT_BACK, actions.COMPLETE, actions.SHELVE),
    "assigned": (actions.START, actions.PUT_BACK, actions.COMPLETE, actions.SHELVE),
}


class SettlePanel(TodoPanel):
    """Anything typed is kept as a comment, whichever way the todo is settled."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._filled_id = 0
        self._handlers: dict[Action, Callable[[], object]] = {
            actions.WAIT: partial(self._settle, extend_lease, "Gave #{} more time"),
            actions.START: self._start_worker,
            actions.PUT_BACK: partial(self._settle, put_back, "Left #{} to any agent"),
            actions.COMPLETE: self._complete,
            actions.SHELVE: partial(
                self._settle, partial(put_back, to_backlog=True), "Moved #{} to Backlog"
            ),
        }
        self.buttons = {action: Button(action.title, run) for action, run in self._handlers.items()}
        flow = FlowLayout(8)
        for action, button in self.buttons.items():
            set_tooltip(button, action.key_text)
            flow.addWidget(button)
        self.latest, self.unfinished = CommentCard(context), UnfinishedBox(context)
        self.reply = self.make_reply("Leave a comment", "Comment", self._comment)
        self.setLayout(column(Panel(flow), self.unfinished, self.latest, self.reply, spacing=12))

    def offers(self) -> dict[Action, Callable[[], object]]:
        offered = _OFFERED.get(self.reason, ()) if self.todo else ()
        return {action: self._handlers[action] for action in offered}

    def applies_to(self, todo: Todo) -> bool:
        return self.reason in _OFFERED

    def fill(self, todo: Todo) -> None:
        for action, button in self.buttons.items():
            button.setVisible(action in self.offers())
        if todo.id != self._filled_id:
            self._filled_id = todo.id
            self.latest.hide()
        self.unfinished.show_for(todo)
        self.latest.reader.set_project(todo.project_id)
        self.context.read(
            self,
            partial(latest_comments, self.scope_of(todo), todo.id, 1),
            partial(self._show_latest, todo),
        )

    def keys(self) -> dict[str, str]:
        offered = {action.key_text: action.title for action in self.offers()}
        return offered | {actions.REPLY.key_text: "Comment"}

    def _show_latest(self, todo: Todo, comments: list[Comment]) -> None:
        if todo is self.todo:
            self.latest.show_comment(next(iter(comments), None))

    def _settle(self, operation: Callable[[Scope, int], object], done: str) -> None:
        if todo := self.todo:
            text = self.reply.text

            def work(scope: Scope) -> None:
                if text:
                    add_comment(scope, todo.id, text)
                operation(scope, todo.id)

            self.decide(todo, work, done.format(todo.id))

    def _complete(self) -> None:
        if todo := self.todo:
            work = partial(complete_todo, todo_id=todo.id, comment=self.reply.text)
            self.decide(todo, work, f"Completed #{todo.id}", partial(work, force=True))

    def _start_worker(self) -> None:
        if todo := self.todo:
            WorkerStarter(self.context, self, todo.project_id).start(
                [todo.id], then=self.acted.emit
            )

    def _comment(self, text: str) -> None:
        if todo := self.todo:
            work: Work = partial(add_comment, todo_id=todo.id, body=text)
            self.decide(todo, work, f"Commented on #{todo.id}")
