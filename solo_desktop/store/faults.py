"""Faults that people can mend, such as a full disk, become advice. Our bugs stay tracebacks."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_desktop.errors import SoloError
from solo_desktop.store.backups import latest_good
from solo_desktop.store.holders import describe_holders, holders_of
from solo_desktop.store.home import Home
from solo_desktop.store.sqlite import code_of

_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_ADVICE = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space",
    sqlite3.SQLITE_READONLY: "The database is read-only. Make {path} writable",
    sqlite3.SQLITE_PERM: "The database is not accessible. Check the permissions of {path}",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check the permissions of {path}",
    sqlite3.SQLITE_IOERR: "The disk failed or is full. Check the disk that holds {path}",
    sqlite3.SQLITE_PROTOCOL: "The database is busy. Wait a moment",
}


def damaged(home: Home, cause: str, *, is_readable: bool = False) -> SoloError:
    """`is_readable` says that the rest of the file is sound, and so can be restored from."""
    backup = latest_good(home)
    advice = (
        f'Put the latest good backup in its place: solo-desktop restore "{backup}".'
        if backup
        else "There is no backup here; restore one from elsewhere with solo-desktop restore FILE."
    )
    if is_readable:
        advice += f' Or go on with what is left of it: solo-desktop restore "{home.database}".'
    return SoloError(
        "storage",
        f"The database {home.database} is damaged ({cause}) and was left as it is. {advice} "
        f"To start empty instead, move the folder {home.path} away.",
        damaged=True,
        backup=str(backup) if backup else None,
        cause=cause,
        readable=is_readable,
    )


def moved(home: Home, target: Path) -> SoloError:
    advice = (
        "Restart this program (for an agent: reconnect its MCP server)."
        if target.is_dir()
        else "That folder is missing: connect its disk, or put it back."
    )
    message = f"The data in {home.path} has been moved to {target}. Nothing was changed."
    return SoloError("storage", f"{message} {advice}", moved_to=str(target))


@contextmanager
def explained(home: Home) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if (explanation := _explain(home, error)) is None:
            raise
        raise explanation from error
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


def _explain(home: Home, error: sqlite3.Error) -> SoloError | None:
    code = code_of(error)
    if code in _DAMAGED:
        return damaged(home, str(error))
    # Python gives this error no code. Its message holds the stored text, so it is not passed on.
    if str(error).startswith("Could not decode to UTF-8"):
        cause = "it holds bytes that are not UTF-8 text; solo-desktop doctor says where"
        return damaged(home, cause, is_readable=True)
    if code == sqlite3.SQLITE_BUSY:
        # Our own running processes have the file open too, but never hold it for long.
        holders = [
            each for each in holders_of(home.database) if each.is_stopped or not each.is_ours
        ]
        message = f"Another program is holding the database in {home.path}. Nothing was changed."
        return SoloError("storage", f"{message} {describe_holders(holders)}")
    if code in _ADVICE:
        advice = _ADVICE[code].format(path=home.path)
        return SoloError("storage", f"{advice}, then try again. Nothing was changed.")
    return None
