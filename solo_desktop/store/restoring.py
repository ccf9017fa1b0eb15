"""Putting a backup in place of the database, while agents stay connected."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from solo_desktop.errors import SoloError
from solo_desktop.store import backups, opening, schema
from solo_desktop.store.carrying import REVISED_TABLES, carry_numbers, carry_settings
from solo_desktop.store.database import write_lock
from solo_desktop.store.faults import explained
from solo_desktop.store.home import Home
from solo_desktop.store.index.indexing import build_index
from solo_desktop.store.integrity.text import mend_text
from solo_desktop.store.integrity.watermark import (
    load_watermark,
    raise_ids,
    save_watermark,
    watermark_of,
)
from solo_desktop.store.sqlite import Db, connect, open_for_reading
from solo_desktop.store.upgrade_progress import progress_for

# A damaged file may not show its highest ids and revisions. So that none is used twice, the
# restored file skips this many.
_SKIPPED, _EVENTS_SKIPPED = 10_000, 1_000_000
_SETTINGS_LOST = (
    "The settings could not be read from the damaged database, and are those of the latest good "
    "backup. Check them, and each project's review switch."
)
_PERSON_ID = 1


class Restored(NamedTuple):
    # Where the replaced database is kept, if there was one.
    replaced: Path | None
    warning: str = ""

    def describe(self, backup: str) -> str:
        replaced = f"What it replaced is in {self.replaced}." if self.replaced else ""
        return " ".join(filter(None, (f"Restored {backup}.", replaced, self.warning)))


def restore(home: Home, source: Path, agent: str | None = None) -> Restored:
    """`source` may be the damaged database itself, to go on with what is left of it.

    It is logged under the name of the `agent` that asked for it, if the person did not.
    """
    fault = backups.fault_in(source) if source.is_file() else "there is no such file"
    if fault:
        raise SoloError("invalid", f"{source} cannot be restored: {fault}. Choose another backup.")
    with explained(home):
        staged = home.folder("backups") / f".{time.time_ns()}.partial"
        try:
            backups.copy(source, staged)
            with closing(connect(staged)) as db:
                was_mended = mend_text(db)
                schema.migrate(db, progress_for(staged))
                if was_mended:
                    with db:
                        db.execute("BEGIN")
                        build_index(db, progress_for(staged))
            with write_lock(home):
                replace = _replace_damaged if _is_damaged(home) else _replace_healthy
                restored = replace(home, staged, agent)
                with closing(connect(home.database)) as db:
                    save_watermark(home, watermark_of(db))
            return restored
        finally:
            staged.unlink(missing_ok=True)


def _is_damaged(home: Home) -> bool:
    opening.refuse_moved(home)
    if backups.fault_in(home.database):
        return True
    try:
        opening.is_ready(home)
    except SoloError as error:
        if not error.facts.get("damaged"):
            raise
        return True
    return False


def _replace_healthy(home: Home, staged: Path, agent: str | None) -> Restored:
    kept = backups.make(home, "before-restore")
    with closing(connect(home.database)) as live, closing(connect(staged)) as db:
        _carry(carry_numbers, kept, db)
        _raise_above_watermark(home, db)
        _carry(carry_settings, kept, db)
        _announce(db, agent)
        # One transaction on the live file, which other connections see like any commit.
        db.backup(live)
    return Restored(kept)


def _replace_damaged(home: Home, staged: Path, agent: str | None) -> Restored:
    with closing(connect(staged)) as db:
        _try_to_carry(carry_numbers, home.database, db)
        _skip_numbers(db)
        _raise_above_watermark(home, db)
        has_settings = _try_to_carry(carry_settings, home.database, db)
        if not has_settings and (latest := backups.latest_good(home)):
            _try_to_carry(carry_settings, latest, db)
        _announce(db, agent)
        db.execute("PRAGMA journal_mode = WAL")
    was_in_use = home.database.exists() or home.watermark.exists()
    kept = home.folder("backups") / f"damaged-{time.time_ns()}.db"
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{home.database}{suffix}").replace(f"{kept}{suffix}")
    staged.replace(home.database)
    warning = _SETTINGS_LOST if was_in_use and not has_settings else ""
    return Restored(kept if kept.exists() else None, warning)


def _carry(part: Callable[[Db, Db], None], source: Path, db: Db) -> None:
    with open_for_reading(source) as today, db:
        today.text_factory = lambda data: data.decode(errors="replace")
        db.execute("BEGIN")
        part(today, db)


def _try_to_carry(part: Callable[[Db, Db], None], source: Path, db: Db) -> bool:
    try:
        _carry(part, source, db)
    except (sqlite3.Error, OSError):
        return False
    return True


def _raise_above_watermark(home: Home, db: Db) -> None:
    if noted := load_watermark(home):
        raise_ids(db, noted.highest_ids)


def _skip_numbers(db: Db) -> None:
    highest_ids = watermark_of(db).highest_ids
    for table in db.column("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"):
        skipped = _EVENTS_SKIPPED if table == "events" else _SKIPPED
        raise_ids(db, {table: highest_ids.get(table, 0) + skipped})
    for table in REVISED_TABLES:
        db.execute(f"UPDATE {table} SET revision = revision + {_SKIPPED}")


def _announce(db: Db, agent: str | None) -> None:
    actor_id = db.insert("actors", name=agent) if agent else _PERSON_ID
    db.execute("UPDATE leases SET expires_at = 0, token = hex(randomblob(12))")
    db.execute("DELETE FROM leases WHERE by_person")
    for table, kind, text in (("todos", "todo", "body"), ("scratchpads", "scratchpad", "content")):
        db.execute(
            "INSERT INTO events "
            f"(project_id, at, actor_id, kind, {kind}_id, revision, size, changes) "
            f"SELECT project_id, ?, ?, '{kind}_recovered', id, revision, length({text}), '{{}}' "
            f"FROM {table} WHERE revision > "
            f"(SELECT max(revision) FROM events WHERE {kind}_id = {table}.id)",
            (time.time(), actor_id),
        )
    db.insert("events", at=time.time(), actor_id=actor_id, kind="database_restored", changes="{}")
