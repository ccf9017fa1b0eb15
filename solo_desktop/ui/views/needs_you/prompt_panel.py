"""An agent that waits at a prompt: allowing or denying a tool call, or going to its terminal."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from solo_desktop.core.inbox.needs_you import Need
from solo_desktop.core.inbox.prompts import AgentPrompt
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.permissions import PermissionRequest, answer_permission
from solo_desktop.core.sessions.states import clear_bell
from solo_desktop.ui.document.exact_text import ExactText
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.offers import NoticePanel, Remedy
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.widgets.labels import WrappingLabel
from solo_desktop.ui.widgets.layout import column

# A key or a click that comes sooner after a request has appeared was meant for something else.
READING_MS = 700


class PromptPanel(NoticePanel):
    more_wanted = Signal()
    """The person tried to allow a request whose end they have not scrolled to."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._request: PermissionRequest | None = None
        self.subject, self.detail = ExactText("What it asks for", 13), ExactText("Its details", 12)
        self.words, self.note = WrappingLabel(), WrappingLabel(role="small")
        self.reading = QTimer(self, singleShot=True, interval=READING_MS)
        self.reading.timeout.connect(self._enable_answers)
        parts = (self.subject, self.words, self.choices, self.note, self.detail)
        self.setLayout(column(*parts, spacing=12))

    def show_need(self, need: Need) -> None:
        prompt = need.about
        assert isinstance(prompt, AgentPrompt)
        request, agent = prompt.request, prompt.agent
        if request != self._request:
            self._request = request
            self.reading.start()
        self.subject.show_text(request.use.subject if request else "")
        self.detail.show_text(request.use.detail if request else "")
        self.words.setText(
            "" if request else agent.state.last_words or "Its terminal rang the bell."
        )
        self.words.setVisible(request is None)
        has_terminal = self.context.services.terminals.of(agent.session.id) is not None
        self.note.setText(_note(prompt, has_terminal))
        self.choices.offer(*self._offers(prompt, has_terminal))
        self._enable_answers()

    def showEvent(self, event: QShowEvent) -> None:
        self.reading.start()
        self._enable_answers()

    def hideEvent(self, event: QHideEvent) -> None:
        self.reading.stop()

    def _offers(self, prompt: AgentPrompt, has_terminal: bool) -> list[Remedy]:
        session, request, offers = prompt.agent.session, prompt.request, []
        scope = Scope(self.context.store, session.project_id)
        if request and request.can_answer:
            offers.append(Remedy(actions.ALLOW, partial(self._answer, scope, request, allow=True)))
            offers.append(Remedy(actions.DENY, partial(self._answer, scope, request, allow=False)))
        if has_terminal:
            commands = RunCommands(self.context, session.project_id)
            offers.append(Remedy(actions.TERMINAL, partial(commands.open_session, session.id)))
        if request is None and prompt.agent.state.is_bell:
            dismiss = partial(self.decide, partial(clear_bell, scope, session.id))
            offers.append(Remedy(actions.DISMISS, dismiss))
        return offers

    def _enable_answers(self) -> None:
        for action in (actions.ALLOW, actions.DENY):
            if button := self.choices.buttons.get(action):
                button.setEnabled(not self.reading.isActive())

    def _answer(self, scope: Scope, request: PermissionRequest, *, allow: bool) -> None:
        """An early key starts the wait again, so that hammering on it never gets through."""
        if self.reading.isActive():
            self.reading.start()
        elif allow and self.choices.visibleRegion().isEmpty():
            self.more_wanted.emit()
        else:
            self.decide(partial(answer_permission, scope, request.id, allow=allow))


def _note(prompt: AgentPrompt, has_terminal: bool) -> str:
    agent, request = prompt.agent, prompt.request
    folder = agent.state.folder or agent.session.worktree
    where = f"It works in {folder}. " if folder else ""
    if request and request.can_answer:
        return f"{where}Your answer is for this one call."
    if has_terminal:
        return f"{where}Answer it in its terminal."
    return f"{where}It runs outside this window, so answer it in its own terminal."
