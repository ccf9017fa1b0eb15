"""Opening SQLite files, and the small vocabulary that queries use."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

Values = Sequence[object] | Mapping[str, object]

# Write `id IN {EACH}` and bind `each(ids)`: one statement, however many ids there are.
EACH = "(SELECT value FROM json_each(?))"


def each(values: Iterable[int | str]) -> str:
    return json.dumps(list(values))


class Db(sqlite3.Connection):
    # The file's identity when it was opened, to notice that a restore has replaced it.
    inode = 0

    def rows(self, sql: str, values: Values = ()) -> list[Any]:
        return self.execute(sql, values).fetchall()

    def row(self, sql: str, values: Values = ()) -> Any:
        return self.execute(sql, values).fetchone()

    def records(self, sql: str, values: Values = ()) -> list[dict[str, Any]]:
        """Each row by the names of its columns."""
        cursor = self.execute(sql, values)
        names = [name for name, *_ in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in self.execute(sql, values)]

    def value(self, sql: str, values: Values = ()) -> Any:
        row = self.row(sql, values)
        return None if row is None else row[0]

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self.execute(sql, tuple(columns.values())).lastrowid or 0

    def update(self, table: str, row_id: int, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self.execute(f"UPDATE {table} SET {assignments} WHERE id = ?", (*columns.values(), row_id))


def connect(path: Path, *, read_only: bool = False) -> Db:
    """Open a file that exists. SQLite must never make an empty one in place of a lost one."""
    # An empty authority keeps a Windows share's host in the path, where SQLite wants it.
    location = path.absolute().as_uri().removeprefix("file://")
    location = location if location.startswith("/") else f"//{location}"
    db = sqlite3.connect(
        f"file://{location}?mode={'ro' if read_only else 'rw'}",
        uri=True,
        timeout=10,
        factory=Db,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=512,
    )
    try:
        db.inode = path.stat().st_ino
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = FAST; PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY;"
            "PRAGMA journal_size_limit = 8000000"
        )
    except BaseException:
        db.close()
        raise
    return db
