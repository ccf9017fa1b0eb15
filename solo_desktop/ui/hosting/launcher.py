"""Gives each of the runner's workers a terminal in the window."""

from PySide6.QtCore import QObject, Qt, Signal

from solo_desktop.core.sessions.lifecycle import Session, get_session
from solo_desktop.ui.terminal.program import PseudoTerminal, open_terminal
from solo_desktop.ui.views.agents.session_terminal import SessionTerminal
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.workers.running.launcher import AgentProcess, WorkerLaunch

_LAST_ROWS = 150


class _TerminalProcess:
    """Written on the window's thread, and read on the runner's."""

    def __init__(self, session: Session, program: PseudoTerminal, size: tuple[int, int]) -> None:
        self.session, self.program, self.size = session, program, size
        self.pid = program.pid
        self._code: int | None = None
        self._output = ""

    def exit_code(self) -> int | None:
        return self._code

    def last_output(self) -> str:
        return self._output

    def finish(self, code: int, output: str) -> None:
        self._output = output
        self._code = code


class TerminalLauncher(QObject):
    """The runner's thread starts the program, and never waits for the window. Its output waits
    in the pseudo-terminal until the widget has been made."""

    has_terminal = True
    _launched = Signal(object)

    def __init__(self, context: ViewContext, parent: QObject) -> None:
        super().__init__(parent)
        self._context, self._terminals = context, context.services.terminals
        self._launched.connect(self._attach, Qt.ConnectionType.QueuedConnection)

    def launch(self, launch: WorkerLaunch) -> AgentProcess:
        session = get_session(self._context.scope, launch.session_id)
        size = self._terminals.usual_size
        program = open_terminal(launch.words, launch.folder, launch.environment, size)
        process = _TerminalProcess(session, program, size)
        self._launched.emit(process)
        return process

    def _attach(self, process: _TerminalProcess) -> None:
        terminal = SessionTerminal(self._context, process.session, is_worker=True)
        terminal.emulator.resize(*process.size)
        terminal.ended.connect(lambda code: process.finish(code, terminal.text(_LAST_ROWS).strip()))
        terminal.attach(process.program)
        self._terminals.add(terminal)
