"""Checks that are quick enough to run each time that the database is opened."""

from solo_desktop.store.home import Home
from solo_desktop.store.integrity import wal
from solo_desktop.store.integrity.watermark import Watermark, watermark_of
from solo_desktop.store.sqlite import Db, log_of


def is_cut_short(home: Home, db: Db) -> bool:
    """SQLite notices a cut file by itself only if there is no log."""
    page_size, page_count = db.value("PRAGMA page_size"), db.value("PRAGMA page_count")
    beyond_the_end = range(home.database.stat().st_size // page_size + 1, page_count + 1)
    if wal.holds_pages(log_of(home.database), page_size, beyond_the_end):
        return False
    # Another process may have moved those pages from the log to the file meanwhile.
    return bool(db.value("PRAGMA quick_check(1)") != "ok")


def lost_writes(home: Home, db: Db, noted: Watermark | None) -> str | None:
    """Says what is gone, if acknowledged writes are. Load `noted` before `db` is first read."""
    log = log_of(home.database)
    if noted is None or noted.inode != db.inode:
        is_broken = wal.has_lost_commits(log, db.value("PRAGMA page_size"))
        return f"its latest changes are lost, as {log.name} is broken" if is_broken else None
    lost = noted.events - watermark_of(db).events
    # Only backups are not in WAL mode. Someone who copied one over the file meant to go back.
    if lost <= 0 or db.value("PRAGMA journal_mode") != "wal":
        return None
    return "its latest change is lost" if lost == 1 else f"its latest {lost:,} changes are lost"
