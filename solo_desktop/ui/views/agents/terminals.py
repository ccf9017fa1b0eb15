"""The agents that the person has started in this project, each in a terminal and a session."""

from __future__ import annotations

import time
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from solo_desktop.agents.launch import RESUME_PROMPT, Launch, agent_of, plan_launch, todo_prompt
from solo_desktop.core.projects.checkouts import is_folder
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.sessions.lifecycle import Session, end_session, start_session
from solo_desktop.core.sessions.resuming import resume_session
from solo_desktop.core.todos.editing import assign, unassign
from solo_desktop.errors import SoloError
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext

if TYPE_CHECKING:
    from solo_desktop.ui.views.agents.session_terminal import SessionTerminal

_QUIT_PATIENCE_SECONDS = 2


class Request(NamedTuple):
    # A key of AGENT_TITLES.
    agent: str
    todo_id: int | None = None
    resumes: Session | None = None

    @property
    def prompt(self) -> str:
        return todo_prompt(self.todo_id) if self.todo_id else RESUME_PROMPT if self.resumes else ""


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

    def start(self, request: Request) -> None:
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

    def _prepare(self, request: Request) -> tuple[Request, Launch, Session]:
        """On the writer's thread. Whatever can be refused is, before a session is made."""
        context, scope, old = self._context, self._context.scope, request.resumes
        own_line = context.settings.agent_command
        launch = plan_launch(request.agent, context.home, request.prompt, own_line)
        folder = self._folder_for(old)
        # The emulator takes over 100 ms to import, too long for the window's thread.
        import_module("solo_desktop.ui.terminal.emulator")
        with scope.write():
            session = start_session(
                scope,
                client=launch.client,
                name=old.name if old and not _has_default_name(old) else None,
                key=launch.session_key,
                process=context.store.presence.own(),
                worktree=folder,
            )
            if request.todo_id:
                assign(scope, request.todo_id, session.id)
            if old:
                resume_session(scope, old.id, session.id)
        return request, launch, session

    def _folder_for(self, resumed: Session | None) -> Path:
        if resumed and resumed.worktree and is_folder(Path(resumed.worktree)):
            return Path(resumed.worktree)
        project = get_project(self._context.store, self._context.scope.project_id)
        if project.is_missing:
            raise SoloError("not_found", f"{project.path} is missing. Locate it in Projects first.")
        return Path(project.path)

    def _run(self, prepared: tuple[Request, Launch, Session]) -> None:
        from solo_desktop.ui.views.agents.session_terminal import SessionTerminal

        request, launch, session = prepared
        terminal = self._by_session[session.id] = SessionTerminal(self._context, session.id)
        terminal.ended.connect(partial(self._finish, session.id))
        self.stack.addWidget(terminal)
        self.started.emit(session.id)
        try:
            terminal.start(launch.words, Path(session.worktree), launch.environment)
        except SoloError as error:
            self._context.show_error(error)
            if request.todo_id:
                undo = partial(unassign, self._context.scope, request.todo_id, session.id)
                self._context.write(undo)
            self._finish(session.id)
            return
        if launch.warning:
            connect = partial(self._context.go, Place("settings", section="agents"))
            self._context.toast(launch.warning, ("Connect…", connect))

    def _finish(self, session_id: int, _code: int = 0) -> None:
        self._context.write(partial(end_session, self._context.scope, session_id))
        self.ended.emit(session_id)


def _has_default_name(session: Session) -> bool:
    return session.name.rstrip(" 0123456789") in (session.client, agent_of(session.client))
