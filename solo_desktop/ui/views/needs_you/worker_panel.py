"""A worker that cannot go on alone: it is idle, the runner gave up, or its merge is held up."""

from collections.abc import Callable
from functools import partial

from solo_desktop.core.inbox.needs_you import Reason
from solo_desktop.core.todos.completing import send_back
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.idle import reply_to_worker
from solo_desktop.core.work.outlook import reason_of
from solo_desktop.ui.actions import Action
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.offers import Remedy, RemedyButtons
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.views.review.brief_verdicts import BriefVerdicts
from solo_desktop.ui.views.review.taking_back import ask_to_discard
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.running.starting import WorkerStarter
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column

WORKER_REASONS: tuple[Reason, ...] = ("idle", "stuck", "held")


class WorkerPanel(TodoPanel):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._filled_id = 0
        self.heading, self.cause = Label(role="small"), MarkdownReader(context, fit=True, size=14)
        self._card = Panel(column(self.heading, self.cause, spacing=4, margins=12), "card")
        self.choices, self.verdicts = RemedyButtons(), BriefVerdicts(self, "default")
        self.reply = self.make_reply(
            "Tell the worker what to do", "Send", self._send, self.verdicts.approve_button
        )
        self.setLayout(
            column(self._card, self.choices, self.verdicts.changes, self.reply, spacing=12)
        )

    def applies_to(self, todo: Todo) -> bool:
        return self.reason in WORKER_REASONS

    def fill(self, todo: Todo) -> None:
        if todo.id != self._filled_id:
            self._filled_id = todo.id
            self._card.hide()
        self.heading.setText("Its last words" if self.reason == "idle" else "Why")
        self.choices.offer(*self._offers(todo))
        self.verdicts.show_for(todo)
        self.verdicts.approve_button.setVisible(self.reason != "idle")
        self.cause.set_project(todo.project_id)
        work = partial(reason_of, self.scope_of(todo), todo)
        self.context.read(self, work, partial(self._show_cause, todo))

    def offers(self) -> dict[Action, Callable[[], object]]:
        return self.choices.handlers() | self.verdicts.offers()

    def keys(self) -> dict[str, str]:
        return {actions.REPLY.key_text: "Reply"} | self.choices.keys() | self.verdicts.keys()

    def _offers(self, todo: Todo) -> list[Remedy]:
        commands, offers = RunCommands(self.context, todo.project_id), []
        if self.reason != "held":
            words = "Carry on" if self.reason == "idle" else "Try again"
            offers.append(Remedy(actions.GO_ON, self._go_on, words))
        if todo.agents_lease and self.context.services.terminals.of(todo.agents_lease.session_id):
            offers.append(Remedy(actions.TERMINAL, partial(commands.open_terminal, todo.id)))
        if self.reason != "stuck":
            stop = partial(commands.stop_workers, [todo.id], self.acted.emit)
            offers.append(Remedy(actions.STOP, stop))
        if self.reason != "idle":
            discard = partial(ask_to_discard, self.context, self, self.scope_of(todo), todo.id)
            offers.append(Remedy(actions.DISCARD, discard))
        return offers

    def _show_cause(self, todo: Todo, cause: str) -> None:
        if todo is self.todo:
            self.cause.set_text(cause)
            self._card.setVisible(bool(cause))

    def _go_on(self) -> None:
        """Anything typed goes to the worker too."""
        if self.reason == "idle" or self.reply.text:
            self._send(self.reply.text)
        elif todo := self.todo:
            starter = WorkerStarter(self.context, self, todo.project_id)
            starter.start([todo.id], then=self.acted.emit)

    def _send(self, text: str) -> None:
        if todo := self.todo:
            send = reply_to_worker if self.reason == "idle" else send_back
            done = f"The worker on #{todo.id} will carry on"
            self.decide(todo, lambda scope: send(scope, todo.id, text), done, can_undo=False)
