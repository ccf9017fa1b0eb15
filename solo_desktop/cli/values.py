"""Values as people type and pipe them."""

import argparse
import re
import sys
import time

from solo_desktop.cli.output import warn
from solo_desktop.core.limits import SCRATCHPAD
from solo_desktop.core.times import read_time
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import decode, storable

STANDARD_INPUT = "-"
_LARGEST_INPUT = 4 * SCRATCHPAD


def text(typed: str) -> str:
    return storable(typed)


def number(typed: str) -> int:
    """An id or a count: `4` or `#4`."""
    if not re.fullmatch(r"#?0*[1-9][0-9]{0,14}", typed):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number from 1 up")
    return int(typed.removeprefix("#"))


def moment(typed: str) -> float:
    try:
        return read_time(typed, time.time())
    except SoloError as error:
        raise argparse.ArgumentTypeError(error.message) from None


def numbers(typed: str) -> list[int]:
    return [number(each) for each in words(typed)] or [number(typed)]


def words(typed: str) -> list[str]:
    return [word.strip() for word in text(typed).split(",") if word.strip()]


def choice(typed: str) -> str:
    """`In Progress` and `in-progress` are `in_progress`, and `done` is `completed`."""
    word = re.sub(r"[\s-]+", "_", typed.strip().lower())
    return "completed" if word == "done" else word


def given_or_piped(typed: str | None) -> str:
    """Standard input is read for `-`, and when nothing was typed and it is not a terminal."""
    if typed not in (None, STANDARD_INPUT):
        return typed or ""
    if sys.stdin is None or (typed is None and sys.stdin.isatty()):
        return ""
    data = sys.stdin.buffer.read(_LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT:
        message = f"The input is over the limit of {SCRATCHPAD:,} characters. Keep a part, as with"
        raise SoloError("too_large", f"{message} `tail -n 2000`.", limit=SCRATCHPAD)
    try:
        return decode(data)
    except SoloError as error:
        # What came through a pipe may not come again, so keep it rather than refuse it.
        line = error.facts["line"]
        warn(f"Line {line} is not UTF-8 text. Such bytes are kept as escapes, like \\xe9.")
        return data.decode("utf-8", "backslashreplace").replace("\0", "\\x00")
