"""Faults that people can mend, such as a full disk, become advice. Our bugs stay tracebacks."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from solo_desktop.errors import SoloError
from solo_desktop.store.backups import latest_good
from solo_desktop.store.home import Home

_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_ADVICE = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space",
    sqlite3.SQLITE_READONLY: "The database is read-only. Make {path} writable",
    sqlite3.SQLITE_PERM: "The database is not accessible. Check the permissions of {path}",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check the permissions of {path}",
    sqlite3.SQLITE_IOERR: "The disk failed or is full. Check the disk that holds {path}",
    sqlite3.SQLITE_BUSY: "Another program is holding the database in {path}. Close it",
    sqlite3.SQLITE_PROTOCOL: "The database is busy. Wait a moment",
}


def damaged(home: Home, cause: str) -> SoloError:
    backup = latest_good(home)
    advice = (
        f'Put the latest good backup in its place: solo-desktop restore "{backup}".'
        if backup
        else "There is no backup here; restore one from elsewhere with solo-desktop restore FILE."
    )
    return SoloError(
        "storage",
        f"The database {home.database} is damaged ({cause}) and was left as it is. {advice} "
        f"To start empty instead, move the folder {home.path} away.",
        damaged=True,
        backup=str(backup) if backup else None,
    )


@contextmanager
def explained(home: Home) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGED:
            raise damaged(home, str(error)) from error
        if code not in _ADVICE:
            raise
        advice = _ADVICE[code].format(path=home.path)
        raise SoloError("storage", f"{advice}, then try again. Nothing was changed.") from error
    except OSError as error:
        raise SoloError(
            "storage",
            f"Cannot use {error.filename or home.path}: {error.strerror or error}. "
            "Check its permissions and the free space, then try again.",
        ) from error
    except UnicodeEncodeError as error:
        message = "The text holds half of a surrogate pair. Send valid Unicode."
        raise SoloError("invalid", message) from error
    except OverflowError as error:
        raise SoloError("invalid", "A number is too large. Send a smaller one.") from error
