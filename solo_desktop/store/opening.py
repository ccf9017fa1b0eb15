"""Getting the file ready: made at first use, upgraded after a backup, never made anew."""

import sqlite3
from contextlib import closing

from solo_desktop.errors import SoloError
from solo_desktop.store import backups, schema
from solo_desktop.store.faults import damaged, moved
from solo_desktop.store.files import replacing
from solo_desktop.store.home import Home
from solo_desktop.store.integrity.losses import is_cut_short, lost_writes
from solo_desktop.store.integrity.watermark import (
    load_watermark,
    raise_ids,
    save_watermark,
    watermark_of,
)
from solo_desktop.store.progress import Progress
from solo_desktop.store.sqlite import connect, log_of, open_for_reading
from solo_desktop.store.upgrade_progress import shared


def is_ready(home: Home) -> bool:
    """False if `make_ready` has work to do. Damage and newer formats are errors.

    It only reads, so that a damaged file and its log stay as they were found.
    """
    refuse_moved(home)
    if not home.database.exists():
        return False
    noted = load_watermark(home)
    with open_for_reading(home.database) as db:
        if db.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise damaged(home, "it is empty, or not a Solo Desktop database")
        found = schema.format_of(db)
        schema.refuse_newer(found)
        if is_cut_short(home, db):
            raise damaged(home, "the file has been cut short")
        if loss := lost_writes(home, db, noted):
            raise damaged(home, loss, is_readable=True)
        is_behind = noted is not None and watermark_of(db).events < noted.events
    return found == schema.current_format() and not is_behind


def refuse_moved(home: Home) -> None:
    if target := home.moved_to():
        raise moved(home, target)


def make_ready(home: Home, progress: Progress) -> None:
    """Call with the write lock held."""
    if is_ready(home):
        return
    if not home.database.exists():
        _create(home)
    _upgrade(home, progress)
    with closing(connect(home.database)) as db:
        # A copy of the folder, or a backup put here by hand, may be older than the watermark.
        if noted := load_watermark(home):
            raise_ids(db, noted.highest_ids)
        save_watermark(home, watermark_of(db))


def _create(home: Home) -> None:
    if backups.existing(home) or log_of(home.database).exists():
        raise damaged(home, "the file is missing")
    # The file appears whole or not at all, so an empty one is always a sign of damage.
    with replacing(home.database) as partial, closing(connect(partial)) as db:
        schema.migrate(db)
        db.execute("PRAGMA journal_mode = WAL")


def _upgrade(home: Home, progress: Progress) -> None:
    with closing(connect(home.database)) as db, shared(home, progress) as report:
        if schema.format_of(db) == schema.current_format():
            return
        report(0, 1)
        backup = backups.make(home, "before-upgrade")
        try:
            schema.migrate(db, report)
        except sqlite3.Error as error:
            raise SoloError(
                "storage",
                f"Upgrading the database failed ({error}). It is unchanged, and the previous "
                "version of Solo Desktop still opens it.",
            ) from error
        finally:
            # Each new attempt makes its own, and they would fill the disk.
            if schema.format_of(db) < schema.current_format():
                backup.unlink()
