"""A program on a pty. No call here waits for it."""

import fcntl
import os
import signal
import struct
import subprocess
import sys
import termios
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

assert sys.platform != "win32"

# The input flag that makes Backspace erase a whole character; `termios` names it from 3.13.
_IUTF8 = 0x4000


class PosixPty:
    def __init__(
        self,
        words: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        size: tuple[int, int],
    ) -> None:
        self._ours, theirs = os.openpty()
        self.descriptor: int | None = self._ours
        try:
            self.resize(*size)
            modes = termios.tcgetattr(theirs)
            termios.tcsetattr(theirs, termios.TCSANOW, [modes[0] | _IUTF8, *modes[1:]])
            self._process = subprocess.Popen(
                words, cwd=folder, env=environment, preexec_fn=partial(_take_terminal, theirs)
            )
        except BaseException:
            self.close()
            raise
        finally:
            os.close(theirs)
        os.set_blocking(self._ours, False)
        self.pid: int = self._process.pid

    def read(self, size: int) -> bytes | None:
        """Waiting output, which may be empty; None when there can be no more."""
        try:
            return os.read(self._ours, size) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def write(self, data: bytes) -> int:
        """Returns how much was taken."""
        try:
            return os.write(self._ours, data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def exit_code(self) -> int | None:
        return self._process.poll()

    def stop(self, *, force: bool) -> None:
        """Hang up, as closing a terminal does, or kill."""
        if self.exit_code() is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL if force else signal.SIGHUP)

    def close(self) -> None:
        os.close(self._ours)


def _take_terminal(descriptor: int) -> None:
    """Runs between fork and exec. With threads about, only plain system calls are safe there."""
    os.login_tty(descriptor)
    # Started with nohup or &, the app ignores these, and its programs would inherit that.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)
