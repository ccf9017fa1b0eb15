"""A line on the terminal that shows how far long work has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from solo_desktop.store.progress import Progress, unwatched

_REFRESH_SECONDS = 0.1


@contextmanager
def progress_line(verb: str) -> Iterator[Progress]:
    """It is wiped at the end, and never written to a pipe or a log."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield unwatched
        return
    line, due = "", 0.0

    def report(done: int, total: int) -> None:
        nonlocal line, due
        if time.monotonic() >= due:
            line, due = f"{verb} {done:,} of {total:,}", time.monotonic() + _REFRESH_SECONDS
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
