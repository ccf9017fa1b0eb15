"""Stored text that cannot be read. SQLite has no checksums, so its own check accepts any bytes."""

from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.store.sqlite import Db


class BadText(NamedTuple):
    table: str
    column: str
    # The record's id, if it has one.
    row_id: int | None
    data: bytes

    def describe(self) -> str:
        place = f"row {self.row_id} of {self.table}" if self.row_id else f"a row of {self.table}"
        return f"the {self.column} in {place} is not UTF-8 text"


def find_bad_text(db: Db) -> Iterator[BadText]:
    """It reads the whole file."""
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
    for table in db.column(sql):
        types = dict(db.rows("SELECT name, type FROM pragma_table_info(?)", (table,)))
        row_id = "id" if "id" in types else "NULL"
        for column in (name for name in types if types[name] in ("TEXT", "")):
            # A search index keeps its text in columns with no declared type.
            wanted = "'text', 'blob'" if types[column] == "TEXT" else "'text'"
            rows = db.execute(
                f"SELECT {row_id}, CAST({column} AS BLOB), typeof({column}) FROM {table} "
                f"WHERE typeof({column}) IN ({wanted})"
            )
            for found_id, data, stored_as in rows:
                if stored_as == "blob" or not _is_utf8(data):
                    yield BadText(table, column, found_id, data)


def mend_text(db: Db) -> bool:
    """Put U+FFFD in place of unreadable bytes. True if there were any."""
    found = list(find_bad_text(db))
    for table, column, _, data in found:
        sql = f"UPDATE {table} SET {column} = ? WHERE CAST({column} AS BLOB) = ?"
        db.execute(sql, (data.decode(errors="replace"), data))
    return bool(found)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
