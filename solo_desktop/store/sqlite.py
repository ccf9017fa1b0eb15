"""Opening SQLite files, and the small vocabulary that queries use."""

import errno
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any

from solo_desktop.store.files import size_and_time

Values = Sequence[object] | Mapping[str, object]

# Write `id IN {EACH}` and bind `each(ids)`: one statement, however many ids there are.
EACH = "(SELECT value FROM json_each(?))"

_UNWRITABLE_CODES = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
}
_UNWRITABLE_ERRNOS = {errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EPERM}


def each(values: Iterable[int | str]) -> str:
    return json.dumps(list(values))


def spaced_out(text: str) -> str:
    """Also a function in SQL, where the search index's triggers call it."""
    return f" {' '.join(text)} "


class Db(sqlite3.Connection):
    # The file's identity when it was opened, to notice that a restore has replaced it.
    inode = 0

    def rows(self, sql: str, values: Values = ()) -> list[Any]:
        return self.execute(sql, values).fetchall()

    def row(self, sql: str, values: Values = ()) -> Any:
        return self.execute(sql, values).fetchone()

    def records(self, sql: str, values: Values = ()) -> list[dict[str, Any]]:
        """Each row by the names of its columns."""
        # Left open by an error, the cursor would keep this connection from seeing later commits.
        with closing(self.execute(sql, values)) as cursor:
            names = [column[0] for column in cursor.description]
            return list(map(dict, map(zip, repeat(names), cursor)))

    def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in self.execute(sql, values)]

    def numbers(self, sql: str, values: Values = (), columns: int = 1) -> list[list[Any]]:
        """A list for each column, for thousands of rows of numbers. `sql` must end in a LIMIT,
        which makes SQLite keep its order.

        Fetching row by row is several times slower, and hands Python's lock over at every row.
        """
        names = [f"column{number}" for number in range(columns)]
        arrays = ", ".join(f"json_group_array({name})" for name in names)
        whole = f"WITH found ({', '.join(names)}) AS ({sql}) SELECT {arrays} FROM found"
        return [json.loads(array) for array in self.row(whole, values)]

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


def search_indexes(db: Db) -> list[str]:
    """The name of every FTS5 table."""
    return db.column("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL % fts5%(%'")


def log_of(database: Path) -> Path:
    """The write-ahead log, which holds the latest commits until they are moved into the file."""
    return database.with_name(f"{database.name}-wal")


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def sqlite_error(code: int, message: str) -> sqlite3.DatabaseError:
    """For a fault that we find ourselves, so that it is explained like one that SQLite finds."""
    error = sqlite3.DatabaseError(message)
    error.sqlite_errorcode = code
    return error


def is_unwritable(error: BaseException) -> bool:
    """Whether it, or its cause, is what a full or read-only disk raises."""
    if isinstance(error, OSError):
        return error.errno in _UNWRITABLE_ERRNOS
    cause = error.__cause__
    return code_of(error) in _UNWRITABLE_CODES or (cause is not None and is_unwritable(cause))


def connect(path: Path, options: str = "mode=rw") -> Db:
    """Open a file that exists. SQLite must never make an empty one in place of a lost one."""
    if size_and_time(log_of(path)) and not size_and_time(path):
        # SQLite would delete the log, which is all that is left of the latest writes.
        raise sqlite_error(sqlite3.SQLITE_CORRUPT, "it is empty, though its log is not")
    # An empty authority keeps a Windows share's host in the path, where SQLite wants it.
    location = path.absolute().as_uri().removeprefix("file://")
    location = location if location.startswith("/") else f"//{location}"
    inode = path.stat().st_ino
    db = _open(f"file://{location}?{options}")
    db.inode = inode
    return db


def connect_in_memory() -> Db:
    return _open("file::memory:")


@contextmanager
def open_for_reading(path: Path) -> Iterator[Db]:
    """It changes neither the file nor its log, and works on a full or read-only disk too.

    A usual reader must make the log and an index of it, which such a disk refuses.
    """
    before, is_locked = size_and_time(path), True
    try:
        db = connect(path, "mode=ro")
    except sqlite3.Error as error:
        if not is_unwritable(error):
            raise
        # A log is indexed in memory instead. With no log, the file alone is read, without locks.
        is_locked = size_and_time(log_of(path)) is not None
        db = connect(path, "mode=ro&readonly_shm=1" if is_locked else "mode=ro&immutable=1")
    with closing(db):
        yield db
    if not is_locked and size_and_time(path) != before:
        raise sqlite_error(sqlite3.SQLITE_PROTOCOL, "it was written while it was being read")


def _open(uri: str) -> Db:
    db = sqlite3.connect(
        uri,
        uri=True,
        timeout=10,
        factory=Db,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=512,
    )
    try:
        db.create_function("spaced_out", 1, spaced_out, deterministic=True)
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = FAST; PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY;"
            "PRAGMA journal_size_limit = 8000000"
        )
    except BaseException:
        db.close()
        raise
    return db
