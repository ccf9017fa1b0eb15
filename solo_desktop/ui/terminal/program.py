"""Moves bytes between a running program and the window, in short slices so that it never stalls."""

import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QSocketNotifier, QTimer, Signal

from solo_desktop.errors import SoloError
from solo_desktop.ui.terminal.pacing import PACER, REST_MS, SLICE_SECONDS

# The two classes have the same methods.
if sys.platform == "win32":
    from solo_desktop.ui.terminal.conpty import ConPty as PseudoTerminal
else:
    from solo_desktop.ui.terminal.posix_pty import PosixPty as PseudoTerminal

__all__ = ["Program", "PseudoTerminal", "open_terminal"]

# The emulator takes about 5 ms for a kilobyte of `yes`. Unread output makes the program wait.
_CHUNK = 1024
_POLL_MS = 15
_EXIT_CHECK_MS = 250
_GRACE_MS = 3000
# Windows delivers a program's last output a little after its exit.
_LAST_OUTPUT_SECONDS = 0.2
_OUR_VARIABLES = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TERM_PROGRAM": "SoloDesktop"}
# These describe the terminal that the app itself was started from.
_STALE_VARIABLES = ("COLUMNS", "LINES", "COLORFGBG", "TERM_PROGRAM_VERSION", "TMUX", "STY")


def open_terminal(
    words: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    size: tuple[int, int],
) -> PseudoTerminal:
    """Run a program, with no shell in between. Any thread may call it."""
    kept = {name: value for name, value in environment.items() if name not in _STALE_VARIABLES}
    try:
        return PseudoTerminal(words, folder, kept | _OUR_VARIABLES, size)
    except OSError as error:
        message = f"Cannot start {words[0]} in {folder}: {str(error.strerror).rstrip('.')}."
        raise SoloError("invalid", message) from error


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
        self._next_turn.timeout.connect(self._ask_for_turn)
        self._readable: QSocketNotifier | None = None
        if terminal.descriptor is not None:
            self._readable = QSocketNotifier(terminal.descriptor, QSocketNotifier.Type.Read, self)
            self._readable.activated.connect(self._ask_for_turn)
        self._next_turn.start(0)

    @property
    def is_running(self) -> bool:
        return self.exit_code is None

    def write(self, data: bytes) -> None:
        if self.is_running:
            self._unsent += data
            self._send()
            if self._unsent:
                self._next_turn.start(REST_MS)

    def hurry(self) -> None:
        """The echo of a key must not wait behind other programs' output."""
        PACER.ask(self, first=True)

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
            self.take_turn(time.monotonic() + SLICE_SECONDS)
            time.sleep(REST_MS / 1000)

    def take_turn(self, until: float) -> None:
        if not self.is_running:
            return
        code = self._terminal.exit_code()
        self._send()
        last = self._receive(until)
        if code is not None and self._is_output_over(last):
            self._finish(code)
            return
        can_wait = last == b"" and self._readable is not None
        if self._readable is not None:
            self._readable.setEnabled(can_wait)
        is_quiet = can_wait and not self._unsent
        self._next_turn.start(_EXIT_CHECK_MS if is_quiet else REST_MS if last else _POLL_MS)

    def _kill(self) -> None:
        if self.is_running:
            self._terminal.stop(force=True)

    def _ask_for_turn(self) -> None:
        if self._readable is not None:
            self._readable.setEnabled(False)
        PACER.ask(self)

    def _send(self) -> None:
        if self._unsent:
            del self._unsent[: self._terminal.write(bytes(self._unsent))]

    def _receive(self, until: float) -> bytes | None:
        """Pass output on until the time is up, and return the last read."""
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
