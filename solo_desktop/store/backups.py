"""Copies of the database, made through SQLite's backup API and thinned with age."""

import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from solo_desktop.store.files import replacing
from solo_desktop.store.home import Home
from solo_desktop.store.integrity.text import find_bad_text
from solo_desktop.store.locks import FileLock
from solo_desktop.store.schema import APPLICATION_ID
from solo_desktop.store.sqlite import connect, open_for_reading, sqlite_error

DAY = 86_400
MANUAL, DAILY = "manual", "daily"
_KEPT_NEWEST, _KEPT_WEEKS, _KEPT_MONTHS = 7, 9, 12


class Backup(NamedTuple):
    path: Path
    reason: str
    made_at: float
    size: int
    # Backups are ordered by this count, since the clock may have been wrong. 0 if it has none.
    number: int


def existing(home: Home) -> list[Backup]:
    """Newest first."""
    found = []
    for path in (home.path / "backups").glob("solo-*Z-*.db"):
        with suppress(FileNotFoundError):
            status = path.stat()
            reason = path.stem.partition("Z-")[2]
            numbered = re.match(r"solo-(\d+)-", path.name)
            number = int(numbered[1]) if numbered else 0
            found.append(Backup(path, reason, status.st_mtime, status.st_size, number))
    return sorted(found, key=lambda each: (each.number, each.made_at, each.path), reverse=True)


def fault_in(path: Path) -> str | None:
    """Why `path` is not a whole Solo Desktop database, if it is not."""
    try:
        with open_for_reading(path) as db:
            if db.value("PRAGMA application_id") != APPLICATION_ID:
                return "it is not a Solo Desktop database"
            verdict: str = db.value("PRAGMA integrity_check(1)")
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def bad_text_in(path: Path) -> str | None:
    """Where a whole database holds text that cannot be read, if it does."""
    with open_for_reading(path) as db:
        return next((bad.describe() for bad in find_bad_text(db)), None)


def latest_good(home: Home) -> Path | None:
    paths = (backup.path for backup in existing(home))
    return next((path for path in paths if not fault_in(path) and not bad_text_in(path)), None)


def copy(source: Path, target: Path) -> None:
    """Copy one consistent snapshot, while others write, into a single file that is verified."""
    with replacing(target) as partial:
        with open_for_reading(source) as db, closing(connect(partial)) as copied:
            db.backup(copied)
            copied.execute("PRAGMA journal_mode = DELETE")
        if fault := fault_in(partial):
            raise sqlite_error(sqlite3.SQLITE_CORRUPT, fault)


def file_name(home: Home, reason: str) -> str:
    now, number = time.time(), max((backup.number for backup in existing(home)), default=0) + 1
    stamp = time.strftime("%Y%m%dT%H%M%S", time.gmtime(now)) + f".{int(now % 1 * 1e6):06}Z"
    return f"solo-{number:04}-{stamp}-{reason}.db"


def make(home: Home, reason: str) -> Path:
    target = home.folder("backups") / file_name(home, reason)
    copy(home.database, target)
    return target


def is_due(home: Home, now: float) -> bool:
    return not any(abs(now - backup.made_at) < DAY for backup in existing(home))


def make_daily(home: Home) -> None:
    """Of the processes that find a backup due, one makes it."""
    with FileLock(home.path / "backup.lock") as lock:
        if lock.acquire() and is_due(home, time.time()):
            make(home, DAILY)
            thin(home)


def thin(home: Home) -> None:
    """Keep the newest seven, and one from each of the last nine weeks and twelve months with any.

    Ages play no part, so a wrong clock costs one week's place and one month's, and no more.
    """
    older = [backup for backup in existing(home) if backup.reason != MANUAL][_KEPT_NEWEST:]
    kept = _one_a_period(older, 7, _KEPT_WEEKS) + _one_a_period(older, 30, _KEPT_MONTHS)
    for backup in set(older).difference(kept):
        backup.path.unlink(missing_ok=True)
    for leftover in home.folder("backups").glob(".*.partial*"):
        if time.time() - leftover.stat().st_mtime > DAY:
            leftover.unlink(missing_ok=True)


def _one_a_period(newest_first: Sequence[Backup], days: int, periods: int) -> list[Backup]:
    """Within a period the oldest backup is kept. Keeping the newest would replace it every day."""
    oldest = {backup.made_at // (days * DAY): backup for backup in newest_first}
    return list(oldest.values())[:periods]


def replace_all(home: Home) -> list[Path]:
    """Make one backup and delete every other, for when they hold a secret.

    Returns the other files that stay in their folder: those not named by us, or in use.
    """
    with FileLock(home.path / "backup.lock") as lock:
        # A daily backup that began earlier would otherwise appear afterwards.
        lock.acquire(timeout=60)
        newest = make(home, DAILY)
        others = sorted(path for path in newest.parent.iterdir() if path != newest)
        for path in others:
            # A partial file is what a process left that was killed during a backup.
            if path.name.startswith(("solo-", "damaged-")) or ".partial" in path.name:
                with suppress(OSError):
                    path.unlink()
    return [path for path in others if path.exists()]
