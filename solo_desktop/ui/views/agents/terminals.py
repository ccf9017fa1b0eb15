"""The agents that the person has started in this project, each in a terminal and a session."""

from __future__ import annotations

import time
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from solo_desktop.agents.starting import AgentRequest, PreparedAgent, cancel_start, prepare_agent
from solo_desktop.core.sessions.lifecycle import end_session
from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext

if TYPE_CHECKING:
    from solo_desktop.ui.views.agents.session_terminal import SessionTerminal

_QUIT_PATIENCE_SECONDS = 2


class Terminals(QObject):
    """Each terminal is a page of `stack`, and stays after its program until it is discarded."""

    started = Signal(int)
    ended = Signal(int)

    def __init__(self, context: ViewContext, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._by_session: dict[int, SessionTerminal] = {}
        self.stack = QStackedWidget()

    def of(self, session_id: int) -> SessionTerminal | None:
        return self._by_session.get(session_id)

    def running(self) -> list[SessionTerminal]:
        return [terminal for terminal in self._by_session.values() if terminal.is_running]

    def start(self, request: AgentRequest) -> None:
        self._context.write(partial(self._prepare, request), self._run, owner=self)

    def discard_all_but(self, session_ids: set[int]) -> None:
        for session_id, terminal in list(self._by_session.items()):
            if session_id not in session_ids and not terminal.is_running:
                del self._by_session[session_id]
                self.stack.removeWidget(terminal)
                terminal.deleteLater()

    def shut_down(self) -> None:
        programs = [terminal.program for terminal in self.running() if terminal.program]
        for program in programs:
            program.stop()
        deadline = time.monotonic() + _QUIT_PATIENCE_SECONDS
        for program in programs:
            program.wait_or_kill(deadline)

    def _prepare(self, request: AgentRequest) -> PreparedAgent:
        # This runs off the GUI thread, so it is the place for the emulator's slow import.
        import_module("solo_desktop.ui.terminal.emulator")
        return prepare_agent(self._context.scope, request)

    def _run(self, prepared: PreparedAgent) -> None:
        from solo_desktop.ui.views.agents.session_terminal import SessionTerminal

        launch, session = prepared.launch, prepared.session
        terminal = self._by_session[session.id] = SessionTerminal(self._context, session.id)
        terminal.ended.connect(partial(self._finish, session.id))
        self.stack.addWidget(terminal)
        self.started.emit(session.id)
        try:
            terminal.start(launch.words, Path(session.worktree), launch.environment)
        except SoloError as error:
            self._context.show_error(error)
            self._context.write(partial(cancel_start, self._context.scope, prepared))
            self.ended.emit(session.id)
            return
        if launch.warning:
            connect = partial(self._context.go, Place("settings", section="agents"))
            self._context.toast(launch.warning, ("Connect…", connect))

    def _finish(self, session_id: int, _code: int = 0) -> None:
        self._context.write(partial(end_session, self._context.scope, session_id))
        self.ended.emit(session_id)
