"""Keeps a runner for each project that has work, and tells hooks where the person is."""

from __future__ import annotations

import threading
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject
from PySide6.QtGui import QGuiApplication

from solo_desktop.core.sessions.attention import Attention
from solo_desktop.core.work.hosting import projects_with_work
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.wording import counted

if TYPE_CHECKING:
    from solo_desktop.workers.running.runner import Runner

_SLOW_IMPORTS = ("solo_desktop.ui.hosting.launcher", "solo_desktop.workers.running.runner")
_TURN_SECONDS = 0.005


class AgentHost(QObject):
    """`start` it after the first paint. Workers that a quit or a crash ended then go on."""

    def __init__(self, context_of: Callable[[int | None], ViewContext], parent: QObject) -> None:
        super().__init__(parent)
        self._context_of, self._context = context_of, context_of(None)
        self._terminals = self._context.services.terminals
        self._attention = Attention(self._context.home)
        self._runners: dict[int, Runner] = {}
        self._is_closed = False

    def start(self) -> None:
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._report_attention)
        self._terminals.shown_changed.connect(self._report_attention)
        self._context.live.changed.connect(self._look)
        self._report_attention()
        self._look()

    def quit_question(self) -> str | None:
        running = self._terminals.running()
        if not running:
            return None
        question = f"Quitting stops {counted(len(running), 'agent')}."
        if any(each.is_worker for each in running):
            question += " Workers go on where they were when you open the app again."
        return question

    def close(self) -> None:
        self._is_closed = True
        self._attention.close()
        closing = [threading.Thread(target=each.close) for each in self._runners.values()]
        for thread in closing:
            thread.start()
        # A program cannot exit while nobody reads its last output.
        for thread in closing:
            while thread.is_alive():
                thread.join(_TURN_SECONDS)
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self._terminals.shut_down()

    def _report_attention(self) -> None:
        if not self._is_closed:
            shown, is_active = self._terminals.on_show, QGuiApplication.focusWindow() is not None
            key = shown.session.key if shown else ""
            self._attention.update(is_active=is_active, terminal_key=key)

    def _look(self) -> None:
        # The window already says so when the store cannot be read.
        self._context.read(self, self._find_projects, self._host, failed=lambda _: None)

    def _find_projects(self) -> list[int]:
        project_ids = projects_with_work(self._context.store)
        if project_ids:
            for module in _SLOW_IMPORTS:
                import_module(module)
        return project_ids

    def _host(self, project_ids: list[int]) -> None:
        for project_id in project_ids:
            if project_id not in self._runners and not self._is_closed:
                self._runners[project_id] = self._start_runner(self._context_of(project_id))

    def _start_runner(self, context: ViewContext) -> Runner:
        from solo_desktop.ui.hosting.launcher import TerminalLauncher
        from solo_desktop.workers.running.runner import Runner

        runner = Runner(context.scope, TerminalLauncher(context, self))
        runner.start()
        return runner
