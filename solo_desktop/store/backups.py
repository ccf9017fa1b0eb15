"""Copies of the database, made through SQLite's backup API and thinned with age."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from solo_desktop.store.files import replacing
from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock
from solo_desktop.store.schema import APPLICATION_ID
from solo_desktop.store.sqlite import connect

DAY = 86_400
MANUAL, DAILY = "manual", "daily"


class Backup(NamedTuple):
    path: Path
    reason: str
    made_at: float
    size: int


def existing(home: Home) -> list[Backup]:
    """Newest first."""
    found = []
    for path in (home.path / "backups").glob("solo-*Z-*.db"):
        with suppress(FileNotFoundError):
            status = path.stat()
            reason = path.stem.partition("Z-")[2]
            found.append(Backup(path, reason, status.st_mtime, status.st_size))
    return sorted(found, key=lambda backup: (backup.made_at, backup.path), reverse=True)


def fault_in(path: Path) -> str | None:
    """Why `path` is not a whole Solo Desktop database, if it is not."""
    try:
        with closing(connect(path, read_only=True)) as db:
            if db.value("PRAGMA application_id") != APPLICATION_ID:
                return "it is not a Solo Desktop database"
            verdict: str = db.value("PRAGMA integrity_check(1)")
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def latest_good(home: Home) -> Path | None:
    return next((each.path for each in existing(home) if fault_in(each.path) is None), None)


def copy(source: Path, target: Path) -> None:
    """Copy one consistent snapshot, while others write, into a single file that is verified."""
    with replacing(target) as partial:
        with closing(connect(source, read_only=True)) as db, closing(connect(partial)) as copied:
            db.backup(copied)
            copied.execute("PRAGMA journal_mode = DELETE")
        if fault := fault_in(partial):
            error = sqlite3.DatabaseError(fault)
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error


def file_name(reason: str) -> str:
    now = time.time()
    stamp = time.strftime("%Y%m%dT%H%M%S", time.gmtime(now)) + f".{int(now % 1 * 1e6):06}Z"
    return f"solo-{stamp}-{reason}.db"


def make(home: Home, reason: str) -> Path:
    target = home.folder("backups") / file_name(reason)
    copy(home.database, target)
    return target


def is_due(home: Home, now: float) -> bool:
    return not any(abs(now - backup.made_at) < DAY for backup in existing(home))


def make_daily(home: Home) -> None:
    """Of the processes that find a backup due, one makes it."""
    with FileLock(home.path / "backup.lock") as lock:
        if lock.acquire() and is_due(home, time.time()):
            make(home, DAILY)
            thin(home, time.time())


def thin(home: Home, now: float) -> None:
    """Keep the newest seven, then one a week for two months, then one a month for a year.

    Within a period the oldest backup is kept. Keeping the newest would replace it every day.
    """
    periods = set()
    automatic = [backup for backup in existing(home) if backup.reason != MANUAL]
    for backup in reversed(automatic[7:]):
        age = (now - backup.made_at) / DAY
        days = 7 if age < 60 else 30
        period = (days, backup.made_at // (days * DAY))
        if age > 365 or period in periods:
            backup.path.unlink(missing_ok=True)
        else:
            periods.add(period)
    for leftover in home.folder("backups").glob(".*.partial*"):
        if now - leftover.stat().st_mtime > DAY:
            leftover.unlink(missing_ok=True)


def replace_all(home: Home) -> None:
    """Make one backup and delete every other, for when they hold a secret."""
    with FileLock(home.path / "backup.lock") as lock:
        # A daily backup that began earlier would otherwise appear afterwards.
        lock.acquire(timeout=60)
        newest = make(home, DAILY)
        for path in home.folder("backups").iterdir():
            # A partial file is what a process left that was killed during a backup.
            is_copy = path.name.startswith(("solo-", "damaged-")) or ".partial" in path.name
            if is_copy and path != newest:
                path.unlink()
