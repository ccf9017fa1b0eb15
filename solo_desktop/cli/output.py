"""Printing. Stored text is made harmless here, so that it cannot drive the terminal."""

import errno
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from solo_desktop.errors import SoloError

CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Show control and direction-override characters as escapes, which JSON also reads."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def show(text: str) -> None:
    _write(sys.stdout, f"{harmless(text)}\n")


def show_rows(rows: Sequence[Sequence[str]]) -> None:
    """In columns. The last is not padded, so text of any width belongs there."""
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, [*widths[:-1], 0])).rstrip() for row in rows)
    if rows:
        show("\n".join(lines))


def show_patch(patch: bytes) -> None:
    """Exactly, so that `git apply` can read it, unless it goes to a terminal."""
    if sys.stdout is None or sys.stdout.isatty():
        _write(sys.stdout, harmless(patch.decode(errors="backslashreplace")))
        return
    with _writing_to(sys.stdout):
        sys.stdout.buffer.write(patch)
        sys.stdout.flush()


def show_json(value: object) -> None:
    show(json.dumps(value, ensure_ascii=False, indent=2))


def warn(text: str) -> None:
    _write(sys.stderr, f"{harmless(text)}\n")


def report_error(error: SoloError, *, as_json: bool = False) -> None:
    if as_json:
        show_json({"error": error.code, "message": error.message, **error.facts})
    else:
        warn(f"solo-desktop: {error.message}")
        # They count as given, so an agent in a shell would otherwise never get them.
        messages = error.facts.get("messages")
        for message in messages if isinstance(messages, list) else ():
            warn(f"The person: {message['body']}")


def _write(stream: TextIO | None, text: str) -> None:
    if stream is not None:
        with _writing_to(stream):
            stream.write(text)
            stream.flush()


@contextmanager
def _writing_to(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Python flushes again as it exits, and would complain about that too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise SystemExit(CLOSED_PIPE) from None
        raise SystemExit(
            f"solo-desktop: The output could not be written: {error.strerror}."
        ) from None
