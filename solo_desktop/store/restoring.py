"""Putting a backup in place of the database, while agents stay connected."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from solo_desktop.errors import SoloError
from solo_desktop.store import backups, schema
from solo_desktop.store.database import write_lock
from solo_desktop.store.faults import explained
from solo_desktop.store.home import Home
from solo_desktop.store.sqlite import Db, connect

_REVISED = ("todos", "scratchpads")
_NUMBERED = (*_REVISED, "projects", "sessions", "actors", "comments", "session_links", "events")
# The highest ids and revisions cannot be read from a damaged file. So that none is used twice,
# the restored file skips this many.
_SKIPPED, _EVENTS_SKIPPED = 10_000, 1_000_000


def restore(home: Home, source: Path) -> Path | None:
    """Return where the replaced database is kept, if there was one."""
    fault = backups.fault_in(source) if source.is_file() else "there is no such file"
    if fault:
        raise SoloError("invalid", f"{source} cannot be restored: {fault}. Choose another backup.")
    with explained(home):
        staged = home.folder("backups") / f".{time.time_ns()}.partial"
        try:
            backups.copy(source, staged)
            with closing(connect(staged)) as db:
                schema.migrate(db)
            with write_lock(home):
                if backups.fault_in(home.database):
                    return _replace_damaged(home, staged)
                return _replace_healthy(home, staged)
        finally:
            staged.unlink(missing_ok=True)


def _replace_healthy(home: Home, staged: Path) -> Path:
    with closing(connect(home.database)) as live, closing(connect(staged)) as db:
        schema.refuse_newer(schema.format_of(live))
        kept = backups.make(home, "before-restore")
        _carry_forward(live, db)
        _announce(db)
        # One transaction on the live file, which other connections see like any commit.
        db.backup(live)
    return kept


def _replace_damaged(home: Home, staged: Path) -> Path | None:
    with closing(connect(staged)) as db:
        _skip_numbers(db)
        with suppress(sqlite3.Error), closing(connect(home.database, read_only=True)) as live:
            _carry_forward(live, db)
        db.rollback()
        _announce(db)
        db.execute("PRAGMA journal_mode = WAL")
    kept = home.folder("backups") / f"damaged-{time.time_ns()}.db"
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{home.database}{suffix}").replace(f"{kept}{suffix}")
    staged.replace(home.database)
    return kept if kept.exists() else None


def _carry_forward(live: Db, db: Db) -> None:
    """Ids, cursors and revisions that agents have seen must never mean something else."""
    db.execute("BEGIN")
    for table, highest in live.rows("SELECT name, seq FROM sqlite_sequence"):
        _raise_sequence(db, table, highest)
    retired = live.rows("SELECT source, record_id, revision FROM retired_revisions")
    for table in _REVISED:
        retired += live.rows(f"SELECT '{table}', id, revision FROM {table}")
    db.executemany(
        "INSERT INTO retired_revisions VALUES (?, ?, ?) ON CONFLICT (source, record_id) "
        "DO UPDATE SET revision = max(revision, excluded.revision)",
        retired,
    )
    for table in _REVISED:
        db.execute(
            f"UPDATE {table} SET revision = retired.revision + 1 FROM retired_revisions AS retired "
            f"WHERE source = '{table}' AND record_id = id AND retired.revision > {table}.revision"
        )
        db.execute(
            "DELETE FROM retired_revisions "
            f"WHERE source = '{table}' AND record_id IN (SELECT id FROM {table})"
        )
    # A restore must not turn back on what the person has since turned off.
    db.execute("DELETE FROM settings")
    db.executemany("INSERT INTO settings VALUES (?, ?)", live.rows("SELECT * FROM settings"))
    db.commit()


def _skip_numbers(db: Db) -> None:
    for table in _NUMBERED:
        highest = db.value("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)) or 0
        _raise_sequence(db, table, highest + (_EVENTS_SKIPPED if table == "events" else _SKIPPED))
    for table in _REVISED:
        db.execute(f"UPDATE {table} SET revision = revision + {_SKIPPED}")


def _raise_sequence(db: Db, table: str, highest: int) -> None:
    raised = db.execute(
        "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (highest, table)
    )
    if not raised.rowcount:
        db.insert("sqlite_sequence", name=table, seq=highest)


def _announce(db: Db) -> None:
    db.execute("UPDATE leases SET expires_at = 0, token = hex(randomblob(12))")
    db.execute("DELETE FROM leases WHERE by_person")
    for table, kind, text in (("todos", "todo", "body"), ("scratchpads", "scratchpad", "content")):
        db.execute(
            "INSERT INTO events "
            f"(project_id, at, actor_id, kind, {kind}_id, revision, size, changes) "
            f"SELECT project_id, ?, 1, '{kind}_recovered', id, revision, length({text}), '{{}}' "
            f"FROM {table} WHERE revision > "
            f"(SELECT max(revision) FROM events WHERE {kind}_id = {table}.id)",
            (time.time(),),
        )
    db.insert("events", at=time.time(), actor_id=1, kind="database_restored", changes="{}")
