"""A store's connections. Each use first checks that the file is still the one that was opened."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from solo_desktop.store import opening, schema
from solo_desktop.store.faults import damaged
from solo_desktop.store.home import Home
from solo_desktop.store.memory_copy import MemoryCopy
from solo_desktop.store.sqlite import Db, code_of, connect, is_unwritable


class ConnectionPool:
    def __init__(self, home: Home, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._home = home
        self._file = home.database
        self._forwarding_note = home.forwarding_note
        self._size = 0
        self._idle: list[Db] = []
        self._copy = MemoryCopy(self._file, clock)
        self._watching: Db | None = None
        self._watching_mutex = threading.Lock()

    @property
    def reads_from_memory(self) -> bool:
        return self._copy.is_current

    def open(self) -> None:
        """While one connection is open, SQLite replays no log, so what was checked stays true."""
        if db := self._readable(None):
            self._idle.append(db)

    def for_writing(self) -> AbstractContextManager[Db]:
        return self._lent(self._checked(self._take_idle()) or self._connect())

    def for_reading(self) -> AbstractContextManager[Db]:
        db = self._readable(self._take_idle())
        return self._lent(db) if db else self._copy.connection()

    def version(self) -> int:
        with self._watching_mutex:
            db, self._watching = self._watching, None
            db = self._watching = self._readable(db)
            if db is None:
                return self._copy.file_version()
            return db.inode ^ int(db.value("PRAGMA data_version"))

    def close(self) -> None:
        self._copy.close()
        with self._watching_mutex:
            if self._watching is not None:
                self._idle.append(self._watching)
                self._watching = None
        while db := self._take_idle():
            db.close()

    @contextmanager
    def _lent(self, db: Db) -> Iterator[Db]:
        try:
            yield db
        except BaseException as error:
            self._idle.append(db)
            # A connection to a read-only file stays read-only after the file is made writable.
            if code_of(error.__cause__ or error) == sqlite3.SQLITE_READONLY:
                self.close()
            raise
        self._idle.append(db)

    def _take_idle(self) -> Db | None:
        with suppress(IndexError):
            return self._idle.pop()
        return None

    def _readable(self, db: Db | None) -> Db | None:
        """`db` or a new connection. None if reads have to use the copy in memory."""
        if (db := self._checked(db)) or self._copy.is_current:
            return db
        try:
            db = self._connect()
        except sqlite3.Error as error:
            if is_unwritable(error):
                return None
            raise
        if schema.format_of(db) < schema.current_format():
            db.close()
            return None
        self._copy.close()
        return db

    def _connect(self) -> Db:
        db = connect(self._file)
        db.create_function("now", 0, self._clock)
        try:
            # A backup that was put in place by hand is not in this mode yet.
            db.execute("PRAGMA journal_mode = WAL")
        except BaseException:
            db.close()
            raise
        return db

    def _checked(self, db: Db | None) -> Db | None:
        """None if the file was replaced: writes to the old one would be lost."""
        try:
            inode = self._check_file()
        except BaseException:
            if db is not None:
                self._idle.append(db)
            raise
        if db is not None and db.inode != inode:
            db.close()
            return None
        return db

    def _check_file(self) -> int:
        """Returns its inode."""
        if os.access(self._forwarding_note, os.F_OK):
            opening.refuse_moved(self._home)
        try:
            status = self._file.stat()
        except FileNotFoundError:
            raise damaged(self._home, "the file is missing") from None
        # It shrinks when it is compacted or restored, and when it is cut short.
        if status.st_size < self._size:
            opening.is_ready(self._home)
        self._size = status.st_size
        return status.st_ino
