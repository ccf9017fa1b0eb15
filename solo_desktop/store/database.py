"""Transactions on the one file that every process shares."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Self

from solo_desktop.errors import SoloError
from solo_desktop.store import backups, opening, schema
from solo_desktop.store.faults import explained
from solo_desktop.store.holders import Holder, describe_holders, holders_of
from solo_desktop.store.home import Home
from solo_desktop.store.integrity.watermark import Watermark, save_watermark, watermark_of
from solo_desktop.store.locks import FileLock
from solo_desktop.store.pool import ConnectionPool
from solo_desktop.store.presence import Presence
from solo_desktop.store.progress import Progress
from solo_desktop.store.sqlite import Db, is_unwritable
from solo_desktop.store.upgrade_progress import follow, progress_for

WRITE_PATIENCE_SECONDS = 30.0
OPTIONAL_WRITE_PATIENCE_SECONDS = 0.2
_OPENING_PATIENCE_SECONDS = 0.3
_BACKUP_CHECK_SECONDS = 600


class LockBusyError(SoloError):
    """The write lock was not free in time. The write never began, so it can be tried again."""

    def __init__(self, patience: float, holders: Sequence[Holder] = ()) -> None:
        super().__init__(
            "storage",
            f"Another Solo Desktop process has been writing for over {patience:g} seconds. "
            f"Nothing was changed. {describe_holders(holders)}",
            holders=[holder._asdict() for holder in holders],
        )
        self.holders = holders


@contextmanager
def write_lock(home: Home, patience: float = WRITE_PATIENCE_SECONDS) -> Iterator[None]:
    """Held across each commit and its checkpoint.

    SQLite's own locks are not enough: before 3.51.3, a checkpoint that meets another
    connection's write can lose commits (the WAL-reset bug).
    """
    with FileLock(home.write_lock) as lock:
        if not lock.acquire(patience):
            # Finding the holder takes a moment, and nobody reads the error of a brief try.
            is_brief = patience <= OPTIONAL_WRITE_PATIENCE_SECONDS
            raise LockBusyError(patience, () if is_brief else holders_of(home.write_lock))
        yield


class _Transaction(threading.local):
    db: Db | None = None
    writing = False


class Store:
    """Safe to share between threads. Transactions nest; an inner write is a savepoint."""

    def __init__(
        self,
        home: Home | None = None,
        clock: Callable[[], float] = time.time,
        *,
        upgrade_progress: Progress | None = None,
    ) -> None:
        self.home = home or Home.default()
        self.now = clock
        self.presence = Presence(self.home)
        self.write_patience = WRITE_PATIENCE_SECONDS
        # A process that must end at once turns this off, and leaves the daily backup to another.
        self.makes_backups = True
        self._lock_seems_stuck = False
        self._pool = ConnectionPool(self.home, clock)
        self._open = _Transaction()
        self._watermark: Watermark | None = None
        self._backup: threading.Thread | None = None
        self._backup_checked_at = 0.0
        with explained(self.home):
            self._progress = progress_for(self.home.database, upgrade_progress)
            self._is_ready = opening.is_ready(self.home) or self._try_to_make_ready()
            self._pool.open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self) -> AbstractContextManager[Db]:
        """One consistent snapshot. It waits for no writer."""
        db = self._open.db
        return self._transaction(writing=False) if db is None else nullcontext(db)

    def write(self) -> AbstractContextManager[Db]:
        """The one write path: all of the block is on the disk when it ends, or none of it is."""
        db = self._open.db
        return self._locked_transaction(self.write_patience) if db is None else self._savepoint(db)

    @contextmanager
    def optional_write(self) -> Iterator[Db]:
        """A write that the caller can do without, such as the heartbeat that goes with a read.

        It waits only a moment for the lock. Once such a wait has failed, the next ones do not wait
        at all until a write gets through. Call it outside any transaction.
        """
        if self._pool.reads_from_memory:
            raise SoloError("storage", "The database cannot be written at the moment.")
        patience = 0 if self._lock_seems_stuck else OPTIONAL_WRITE_PATIENCE_SECONDS
        try:
            with self._locked_transaction(patience) as db:
                yield db
        except LockBusyError:
            self._lock_seems_stuck = True
            raise

    def version(self) -> int:
        """A number that differs after any commit, by any process. It costs microseconds."""
        with explained(self.home):
            return self._pool.version()

    def compact(self) -> None:
        """Rewrite the file and empty its log, so that no trace of deleted text is left."""
        with (
            explained(self.home),
            write_lock(self.home, self.write_patience),
            self._pool.for_writing() as db,
        ):
            db.execute("VACUUM")
            is_busy = db.value("PRAGMA wal_checkpoint(TRUNCATE)")
        if is_busy:
            raise SoloError(
                "storage",
                "Another program is reading the database, so its log may still hold deleted text, "
                "and the backups are as they were. Close it, then delete anything and empty the "
                "Trash again.",
            )

    def close(self) -> None:
        if self._backup is not None:
            self._backup.join()
        self.presence.close()
        self._pool.close()

    def _try_to_make_ready(self) -> bool:
        """If the disk or a stopped process prevents an upgrade, reads go on and a write retries."""
        if not self.home.database.exists():
            self.home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with write_lock(self.home):
                opening.make_ready(self.home, self._progress)
            return True
        patience, deadline = _OPENING_PATIENCE_SECONDS, time.monotonic() + WRITE_PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                with explained(self.home), write_lock(self.home, patience):
                    opening.make_ready(self.home, self._progress)
                return True
            except LockBusyError as error:
                if any(holder.is_stopped for holder in error.holders):
                    break
                # Finding the holders is costly, so it is not done often.
                patience = 5 * _OPENING_PATIENCE_SECONDS
                if follow(self.home, self._progress):
                    deadline = time.monotonic() + WRITE_PATIENCE_SECONDS
            except SoloError as error:
                if not is_unwritable(error):
                    raise
                break
        return False

    @contextmanager
    def _locked_transaction(self, patience: float) -> Iterator[Db]:
        with explained(self.home), write_lock(self.home, patience):
            self._lock_seems_stuck = False
            if not self._is_ready:
                opening.make_ready(self.home, self._progress)
                self._is_ready = True
            with self._transaction(writing=True) as db:
                yield db
                self.presence.confirm()
                watermark = watermark_of(db)
            if watermark != self._watermark:
                save_watermark(self.home, watermark)
                self._watermark = watermark
        self._back_up_when_due()

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[Db]:
        state, pool = self._open, self._pool
        with explained(self.home), pool.for_writing() if writing else pool.for_reading() as db:
            state.db, state.writing = db, writing
            try:
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                schema.refuse_newer(schema.format_of(db))
                yield db
                db.execute("COMMIT")
            except BaseException:
                db.rollback()
                raise
            finally:
                state.db = None

    @contextmanager
    def _savepoint(self, db: Db) -> Iterator[Db]:
        if not self._open.writing:
            raise RuntimeError("A write cannot start inside a read.")
        with explained(self.home):
            db.execute("SAVEPOINT inner")
            try:
                yield db
            except BaseException:
                if db.in_transaction:
                    db.execute("ROLLBACK TO inner")
                raise
            finally:
                if db.in_transaction:
                    db.execute("RELEASE inner")

    def _back_up_when_due(self) -> None:
        now = self.now()
        if not self.makes_backups or abs(now - self._backup_checked_at) < _BACKUP_CHECK_SECONDS:
            return
        self._backup_checked_at = now
        if backups.is_due(self.home, time.time()):
            self._backup = threading.Thread(target=self._back_up, name="daily backup")
            self._backup.start()

    def _back_up(self) -> None:
        try:
            with explained(self.home):
                backups.make_daily(self.home)
        except SoloError as error:
            import logging

            logging.getLogger(__name__).warning("The daily backup failed: %s", error)
