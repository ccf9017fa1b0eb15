"""A copy of the database in memory, for reading while the file cannot be opened for writing.

That is on a full or read-only disk, and while an upgrade has to wait. The copy is upgraded instead.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_desktop.store import schema
from solo_desktop.store.files import size_and_time
from solo_desktop.store.sqlite import Db, connect_in_memory, log_of, open_for_reading


class MemoryCopy:
    def __init__(self, file: Path, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._file = file
        self._mutex = threading.Lock()
        self._db: Db | None = None
        self._version = 0

    @property
    def is_current(self) -> bool:
        return self._db is not None and self._version == self.file_version()

    def file_version(self) -> int:
        return hash((size_and_time(self._file), size_and_time(log_of(self._file))))

    @contextmanager
    def connection(self) -> Iterator[Db]:
        """Readers take turns with it. It is copied anew if the file has changed."""
        with self._mutex:
            if self._db is None or not self.is_current:
                self._discard()
                self._version = self.file_version()
                self._db = self._copy()
            yield self._db

    def close(self) -> None:
        if self._db is not None:
            with self._mutex:
                self._discard()

    def _discard(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def _copy(self) -> Db:
        copy = connect_in_memory()
        copy.create_function("now", 0, self._clock)
        try:
            with open_for_reading(self._file) as db:
                db.backup(copy)
            schema.migrate(copy)
        except BaseException:
            copy.close()
            raise
        return copy
