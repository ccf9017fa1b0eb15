"""Showing a long upgrade, both in the process that runs it and in those that wait for it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solo_desktop.store.home import Home
from solo_desktop.store.progress import Progress, unwatched

# A smaller file is upgraded before anyone wonders what is happening.
LARGE_BYTES = 5_000_000
# The backup at the start and the commit at the end report nothing while they run.
STALLED_SECONDS = 180.0
_SHARED = "upgrade.progress"


def progress_for(file: Path, wanted: Progress | None = None) -> Progress:
    """A large file's upgrade is reported to `wanted`, or else on standard error."""
    is_large = file.exists() and file.stat().st_size >= LARGE_BYTES
    return (wanted or _on_stderr()) if is_large else unwatched


@contextmanager
def shared(home: Home, progress: Progress) -> Iterator[Progress]:
    """For the process that upgrades: `progress`, told also to those that wait."""
    file = home.path / _SHARED

    def report(done: int, total: int) -> None:
        with suppress(OSError):
            file.write_text(f"{done} {total}", encoding="ascii")
        progress(done, total)

    try:
        yield report
    finally:
        with suppress(OSError):
            file.unlink()


def follow(home: Home, progress: Progress) -> bool:
    """Whether another process's upgrade is advancing. If so, show it as if it were ours."""
    file = home.path / _SHARED
    try:
        if time.time() - file.stat().st_mtime > STALLED_SECONDS:
            return False
        steps = file.read_text(encoding="ascii")
    except OSError:
        return False
    # It is empty for a moment while it is written.
    with suppress(ValueError):
        done, total = map(int, steps.split())
        progress(done, total)
    return True


def _on_stderr() -> Progress:
    """A line for each tenth, which suits both a terminal and a client's log of its servers."""
    shown = None

    def report(done: int, total: int) -> None:
        nonlocal shown
        percent = 10 * (10 * done // max(total, 1))
        if percent != shown and sys.stderr is not None:
            shown = percent
            print(f"Upgrading the database: {percent}%", file=sys.stderr, flush=True)

    return report
