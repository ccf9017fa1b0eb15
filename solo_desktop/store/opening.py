"""Getting the file ready: made at first use, upgraded after a backup, never made anew."""

import sqlite3
from contextlib import closing

from solo_desktop.errors import SoloError
from solo_desktop.store import backups, schema
from solo_desktop.store.faults import damaged
from solo_desktop.store.files import replacing
from solo_desktop.store.home import Home
from solo_desktop.store.sqlite import connect


def is_ready(home: Home) -> bool:
    """False if the file is yet to be made or upgraded. Damage and newer formats are errors."""
    if not home.database.exists():
        return False
    with closing(connect(home.database)) as db:
        if db.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise damaged(home, "it is empty, or not a Solo Desktop database")
        found = schema.format_of(db)
    schema.refuse_newer(found)
    return found == schema.current_format()


def make_ready(home: Home) -> None:
    """Call with the write lock held."""
    if not home.database.exists():
        _create(home)
    elif not is_ready(home):
        _upgrade(home)


def _create(home: Home) -> None:
    if backups.existing(home) or home.database.with_suffix(".db-wal").exists():
        raise damaged(home, "the file is missing")
    # The file appears whole or not at all, so an empty one is always a sign of damage.
    with replacing(home.database) as partial, closing(connect(partial)) as db:
        schema.migrate(db)
        db.execute("PRAGMA journal_mode = WAL")


def _upgrade(home: Home) -> None:
    backups.make(home, "before-upgrade")
    with closing(connect(home.database)) as db:
        try:
            schema.migrate(db)
        except sqlite3.Error as error:
            raise SoloError(
                "storage",
                f"Upgrading the database failed ({error}). It is unchanged, and the previous "
                "version of Solo Desktop still opens it.",
            ) from error
