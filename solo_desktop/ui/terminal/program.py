"""Moves bytes between a running program and the window, in short slices so that it never stalls."""

import sys
import time

from PySide6.QtCore import QObject, QSocketNotifier, QTimer, Signal

# The two classes have the same methods.
if sys.platform == "win32":
    from solo_desktop.ui.terminal.conpty import ConPty as PseudoTerminal
else:
    from solo_desktop.ui.terminal.posix_pty import PosixPty as PseudoTerminal

__all__ = ["Program", "PseudoTerminal"]

# The emulator takes about 5 ms for a kilobyte of `yes`. Unread output makes the program wait.
_CHUNK = 1024
_SLICE_SECONDS = 0.008
# A rest between slices lets the window, and the server's thread, have the interpreter.
_REST_MS = 4
_POLL_MS = 15
_EXIT_CHECK_MS = 250
_GRACE_MS = 3000
# Windows delivers a program's last output a little after its exit.
_LAST_OUTPUT_SECONDS = 0.2


class Program(QObject):
    output = Signal(bytes)
    ended = Signal(int)

    def __init__(self, terminal: PseudoTerminal, parent: QObject) -> None:
        super().__init__(parent)
        self.pid = terminal.pid
        self.exit_code: int | None = None
        self._terminal = terminal
        self._unsent = bytearray()
        self._deadline: float | None = None
        self._next_turn = QTimer(self, singleShot=True)
        self._next_turn.timeout.connect(self._turn)
        self._readable: QSocketNotifier | None = None
        if terminal.descriptor is not None:
            self._readable = QSocketNotifier(terminal.descriptor, QSocketNotifier.Type.Read, self)
            self._readable.activated.connect(self._turn)
        self._next_turn.start(0)

    @property
    def is_running(self) -> bool:
        return self.exit_code is None

    def write(self, data: bytes) -> None:
        if self.is_running:
            self._unsent += data
            self._send()
            if self._unsent:
                self._next_turn.start(_REST_MS)

    def resize(self, columns: int, rows: int) -> None:
        if self.is_running:
            self._terminal.resize(columns, rows)

    def stop(self) -> None:
        """Hang up, and kill a program that is still there after a few seconds."""
        if self.is_running:
            self._terminal.stop(force=False)
            QTimer.singleShot(_GRACE_MS, self, self._kill)

    def wait_or_kill(self, deadline: float) -> None:
        """Block until the program has ended. Call it after `stop` when the app is quitting."""
        while self.is_running:
            if time.monotonic() > deadline:
                self._kill()
            self._turn()
            time.sleep(_REST_MS / 1000)

    def _kill(self) -> None:
        if self.is_running:
            self._terminal.stop(force=True)

    def _turn(self) -> None:
        if not self.is_running:
            return
        code = self._terminal.exit_code()
        self._send()
        last = self._receive()
        if code is not None and self._is_output_over(last):
            self._finish(code)
            return
        can_wait = last == b"" and self._readable is not None
        if self._readable is not None:
            self._readable.setEnabled(can_wait)
        is_quiet = can_wait and not self._unsent
        self._next_turn.start(_EXIT_CHECK_MS if is_quiet else _REST_MS if last else _POLL_MS)

    def _send(self) -> None:
        if self._unsent:
            del self._unsent[: self._terminal.write(bytes(self._unsent))]

    def _receive(self) -> bytes | None:
        """Pass output on for one slice of time, and return the last read."""
        until = time.monotonic() + _SLICE_SECONDS
        while data := self._terminal.read(_CHUNK):
            self.output.emit(data)
            if time.monotonic() > until:
                break
        return data

    def _is_output_over(self, last_read: bytes | None) -> bool:
        """A child of the ended program may hold the terminal open, so the wait has a deadline."""
        self._deadline = self._deadline or time.monotonic() + _LAST_OUTPUT_SECONDS
        patience = _GRACE_MS / 1000 if last_read else 0
        return last_read is None or time.monotonic() > self._deadline + patience

    def _finish(self, code: int) -> None:
        self.exit_code = code
        self._next_turn.stop()
        if self._readable is not None:
            self._readable.setEnabled(False)
        self._terminal.close()
        self.ended.emit(code)
