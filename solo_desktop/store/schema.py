"""Numbered migrations. Format N is what the first N files of `migrations/` make."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from solo_desktop.errors import SoloError
from solo_desktop.store.index.indexing import build_index
from solo_desktop.store.index.mentions import build_mentions
from solo_desktop.store.progress import Progress, unwatched
from solo_desktop.store.sqlite import Db

APPLICATION_ID = int.from_bytes(b"Solo")
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
# What SQL cannot do, by the name of its migration without the number. These are today's code, so
# they run last, when the tables have today's format. They must not commit.
PYTHON_STEPS: dict[str, Callable[[Db, Progress], None]] = {
    "ranked_search": build_index,
    "links_and_images": build_mentions,
}


def current_format() -> int:
    return len(MIGRATIONS)


def format_of(db: Db) -> int:
    return int(db.value("PRAGMA user_version"))


def refuse_newer(found: int) -> None:
    if found > current_format():
        raise SoloError(
            "storage",
            f"The database has format {found}, from a newer Solo Desktop; this one reads up to "
            f"format {current_format()}. Nothing was changed. Restart this program (for an agent: "
            "reconnect its MCP server), and if that does not help, upgrade Solo Desktop.",
            newer=True,
        )


def migrate(db: Db, progress: Progress = unwatched) -> None:
    """Run every missing migration in one transaction, so that a failure leaves the old file."""
    found = format_of(db)
    refuse_newer(found)
    steps = "\n".join(path.read_text(encoding="utf-8") for path in MIGRATIONS[found:])
    # With foreign keys on, rebuilding a table would delete every row that refers to it.
    db.execute("PRAGMA foreign_keys = OFF")
    try:
        db.executescript(
            f"BEGIN IMMEDIATE; {steps}\n; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {current_format()}"
        )
        for path in MIGRATIONS[found:]:
            if python_step := PYTHON_STEPS.get(path.stem.partition("_")[2]):
                python_step(db, progress)
        if table := steps and db.value("PRAGMA foreign_key_check"):
            raise sqlite3.IntegrityError(f"a row of {table} refers to one that is gone")
        db.commit()
    finally:
        db.rollback()
        db.execute("PRAGMA foreign_keys = ON")
