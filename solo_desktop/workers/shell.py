"""Running one of the person's own shell lines: the set-up command, or the check."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from solo_desktop.workers.processes import TREE_VARIABLE, end_tree, start_process

KEPT_BYTES = 16_000
_POLL_SECONDS = 0.1
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f]")


class CancelledError(Exception):
    """The work was stopped, discarded or changed while a step ran. It counts against nobody."""


class ShellResult(NamedTuple):
    # None if it ran out of time.
    exit_code: int | None
    # The end of what it printed.
    output: str

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    @property
    def ending(self) -> str:
        if self.exit_code is None:
            return "ran out of time"
        return f"exited with code {self.exit_code}"


def run_line(
    line: str,
    folder: Path,
    environment: Mapping[str, str],
    *,
    seconds: float,
    is_cancelled: Callable[[], bool],
) -> ShellResult:
    """If it does not end by itself, the tree that `environment` names is ended."""
    deadline = time.monotonic() + seconds
    with tempfile.TemporaryFile() as output:
        process = start_process(line, folder, environment, output=output)
        try:
            while process.returncode is None and time.monotonic() < deadline and not is_cancelled():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
            exit_code = process.returncode
        finally:
            if process.returncode is None:
                end_tree(environment[TREE_VARIABLE], leader=process.pid)
                process.wait()
        if is_cancelled():
            raise CancelledError
        return ShellResult(exit_code, last_output(output))


def last_output(file: IO[bytes], size: int = KEPT_BYTES) -> str:
    """The end of a program's output, as plain text."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - size))
    return _TERMINAL_CODES.sub("", file.read().decode(errors="replace")).strip()
