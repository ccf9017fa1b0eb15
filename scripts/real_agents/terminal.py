"""A program in a pseudo-terminal, for a check to look at and type in as a person would."""

# It never runs on Windows, where mypy would miss the POSIX calls.
# mypy: disable-error-code="attr-defined"

import fcntl
import os
import pty
import signal
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from solo_desktop.ui.terminal.emulator import Emulator

ENTER, ESCAPE = "\r", "\x1b"
_ROWS, _COLUMNS = 50, 160
# Clients take keys that come faster than this for a paste.
_KEY_SECONDS = 0.5


class AgentTerminal:
    def __init__(self, words: Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", _ROWS, _COLUMNS, 0, 0))
        self.process = subprocess.Popen(
            words, cwd=folder, env=environment, preexec_fn=lambda: os.login_tty(theirs)
        )
        os.close(theirs)
        self._screen = Emulator(self._send, on_copy=lambda _: None, on_bell=lambda _: None)
        self._screen.resize(_COLUMNS, _ROWS)
        self._mutex = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def text(self) -> str:
        with self._mutex:
            rows = [self._screen.row(self._screen.top + row) for row in range(_ROWS)]
        return "\n".join(filter(None, ("".join(row.characters).rstrip() for row in rows)))

    def type(self, *keys: str) -> None:
        for key in keys:
            time.sleep(_KEY_SECONDS)
            self._send(key.encode())

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _send(self, data: bytes) -> None:
        os.write(self._ours, data)

    def _read(self) -> None:
        with suppress(OSError):
            while data := os.read(self._ours, 65_536):
                with self._mutex:
                    self._screen.feed(data)
