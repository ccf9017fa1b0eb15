"""Choosing which agent to start, for a new session, a todo, or a session to resume."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.agents.launch import AGENT_TITLES, agent_of, available_agents
from solo_desktop.agents.starting import (
    AgentRequest,
    PreparedAgent,
    agents_in_the_way,
    cancel_start,
    prepare_agent,
)
from solo_desktop.core.sessions.lifecycle import Session, end_session
from solo_desktop.core.sessions.resuming import resume_session
from solo_desktop.core.todos.bulk import named
from solo_desktop.core.work.workplaces import Workplace, find_workplace
from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.dialogs import confirm
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.wording import counted, first_and_more

_SHARING = (
    "Agents in one folder can overwrite each other's edits, and their changes cannot be told "
    "apart. A worker gets a worktree of its own: choose Start a worker on a todo."
)


class AgentStarter(QObject):
    started = Signal(int)
    """This session has a terminal, whose program is about to start."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._widget = context, parent
        self._todo_ids: list[int] = []

    def choose(self, anchor: QWidget) -> None:
        default = self._context.settings.default_agent
        self._with_agents(partial(self._offer, anchor, "Start an agent", AgentRequest(default), ()))

    def start_on(self, todo_id: int, anchor: QWidget) -> None:
        """The default agent starts at once. Only if it is not installed is there a choice.

        Todos that are asked for in one go get an agent each, and share that choice.
        """
        self._todo_ids.append(todo_id)
        self._with_agents(partial(self._start_on_todos, anchor))

    def open_shell(self, todo_id: int) -> None:
        def start(place: Workplace | None) -> None:
            self._start(AgentRequest("shell", folder=Path(place.worktree) if place else None))

        work = partial(find_workplace, self._context.scope, todo_id)
        self._context.read(self, work, start, key="shell")

    def choose_resume(self, anchor: QWidget, old: Session, running: Sequence[Session]) -> None:
        """In a new agent, or in one that is running already, perhaps outside the window."""
        request = AgentRequest(
            agent_of(old.client) or self._context.settings.default_agent, None, old
        )
        handovers = [
            PickerChoice(partial(self._hand_over, old, new), new.name, "running", "agent")
            for new in running
        ]
        self._with_agents(partial(self._offer, anchor, "Resume in…", request, handovers))

    def _start_on_todos(self, anchor: QWidget, agents: list[str]) -> None:
        todo_ids, self._todo_ids = self._todo_ids, []
        default = self._context.settings.default_agent

        def start(agent: str) -> None:
            self._start_with_care(*(AgentRequest(agent, todo_id) for todo_id in todo_ids))

        if todo_ids and default in agents:
            start(default)
        elif todo_ids and anchor.isVisible():
            choices = [replace(self._choice(AgentRequest(each)), value=each) for each in agents]
            Picker(anchor, f"Start an agent on {named(todo_ids)}", choices, start).open()

    def _with_agents(self, then: Callable[[list[str]], None]) -> None:
        work = partial(available_agents, self._context.settings.agent_command)
        self._context.read(self, work, then)

    def _offer(
        self,
        anchor: QWidget,
        title: str,
        request: AgentRequest,
        others: Sequence[PickerChoice],
        agents: list[str],
    ) -> None:
        agents = sorted(agents, key=lambda agent: agent != request.agent)
        choices = [self._choice(request._replace(agent=agent)) for agent in agents]
        if anchor.isVisible():
            Picker(anchor, title, [*choices, *others], lambda start: start()).open()

    def _choice(self, request: AgentRequest) -> PickerChoice:
        detail = self._context.settings.agent_command if request.agent == "custom" else ""
        start = partial(self._start_with_care, request)
        return PickerChoice(start, AGENT_TITLES[request.agent], detail, "terminal")

    def _hand_over(self, old: Session, new: Session) -> None:
        work = partial(resume_session, self._context.scope, old.id, new.id)
        self._context.write(work, lambda _: self._context.open_session(new.id), owner=self)

    def _start_with_care(self, *requests: AgentRequest) -> None:
        """They all start in one folder. If agents would share it, the person is asked first."""

        def start() -> None:
            for request in requests:
                self._start(request)

        def check(others: list[Session]) -> None:
            if others:
                title = f"{first_and_more([each.name for each in others], 40)} is in this folder"
            elif len(requests) > 1:
                title = f"Start {counted(len(requests), 'agent')} in one folder?"
            else:
                start()
                return
            confirm(self._widget, title, _SHARING, "Start anyway", start, danger=True)

        work = partial(agents_in_the_way, self._context.scope, requests[0])
        self._context.read(self, work, check, key="others")

    def _start(self, request: AgentRequest) -> None:
        self._context.write(partial(self._prepare, request), self._run, owner=self)

    def _prepare(self, request: AgentRequest) -> PreparedAgent:
        # This runs off the GUI thread, so it is the place for the emulator's slow import.
        import_module("solo_desktop.ui.terminal.emulator")
        return prepare_agent(self._context.scope, request)

    def _run(self, prepared: PreparedAgent) -> None:
        from solo_desktop.ui.views.agents.session_terminal import SessionTerminal

        context, launch, session = self._context, prepared.launch, prepared.session
        terminal = SessionTerminal(context, session)
        end = partial(end_session, context.scope, session.id)
        terminal.ended.connect(lambda _: context.write(end))
        context.services.terminals.add(terminal)
        self.started.emit(session.id)
        try:
            terminal.start(launch.words, Path(session.worktree), launch.environment)
        except SoloError as error:
            context.show_error(error)
            context.write(partial(cancel_start, context.scope, prepared))
            return
        if launch.warning:
            connect = partial(context.go, Place("settings", section="agents"))
            context.toast(launch.warning, ("Connect…", connect))
