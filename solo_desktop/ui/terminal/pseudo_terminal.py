"""A program on a pseudo-terminal: a pty, or ConPTY on Windows. No call here waits for it."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    from winpty import PTY, WinptyError

    from solo_desktop.agents.environment import NO_WINDOW

    class PseudoTerminal:
        # ConPTY has nothing that Qt can wait on, so it is polled.
        descriptor: int | None = None

        def __init__(
            self,
            words: Sequence[str],
            folder: Path,
            environment: Mapping[str, str],
            size: tuple[int, int],
        ) -> None:
            variables = "".join(f"{name}={value}\0" for name, value in environment.items())
            arguments = " " + subprocess.list2cmdline(words[1:]) if words[1:] else None
            try:
                self._pty = PTY(*size)
                self._pty.spawn(words[0], cmdline=arguments, cwd=str(folder), env=variables)
            except WinptyError as error:
                raise OSError(0, str(error)) from error
            self.pid: int = self._pty.pid

        def read(self, size: int) -> bytes | None:
            """Waiting output, which may be empty; None when there can be no more."""
            try:
                return str(self._pty.read(blocking=False)).encode(errors="replace")
            except WinptyError:
                return None

        def write(self, data: bytes) -> int:
            with suppress(WinptyError):
                self._pty.write(data.decode(errors="replace"))
            return len(data)

        def resize(self, columns: int, rows: int) -> None:
            with suppress(WinptyError):
                self._pty.set_size(columns, rows)

        def exit_code(self) -> int | None:
            return None if self._pty.isalive() else int(self._pty.get_exitstatus() or 0)

        def stop(self, *, force: bool) -> None:
            """Windows has no hang-up to send, so both kinds end the program and its children."""
            if self._pty.isalive():
                words = ["taskkill", "/F", "/T", "/PID", str(self.pid)]
                subprocess.run(words, capture_output=True, creationflags=NO_WINDOW)

        def close(self) -> None:
            del self._pty

else:
    import fcntl
    import signal
    import struct
    import termios
    from functools import partial

    # The input flag that makes Backspace erase a whole character; `termios` names it from 3.13.
    _IUTF8 = 0x4000

    class PseudoTerminal:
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
                # login_tty is a bare system call, and so safe between fork and exec with threads.
                self._process = subprocess.Popen(
                    words, cwd=folder, env=environment, preexec_fn=partial(os.login_tty, theirs)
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
