"""Moving the data to another folder, while agents stay connected and their entries stay valid."""

import os
import shutil
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from solo_desktop.errors import SoloError
from solo_desktop.store import backups, opening, schema
from solo_desktop.store.checkup import private_copies
from solo_desktop.store.database import Store, write_lock
from solo_desktop.store.faults import explained
from solo_desktop.store.files import write_atomically
from solo_desktop.store.home import Home, app_data_folders
from solo_desktop.store.locks import FileLock, is_held
from solo_desktop.store.sqlite import connect, connect_in_memory

# A folder with only these counts as empty. Git's worktrees must stay where git made them.
_NOT_DATA = ("*.lock", "worktrees")
# The rest belongs to the old file, or to the processes that are running.
_STAYING = (*_NOT_DATA, "solo.db*", "watermark", "moved-to.txt", "processes", "launches")
# No version reads this format, so even one that knows nothing of moves asks to be restarted.
_CLOSED_FORMAT = 1_000_000


def move_home(home: Home, folder: Path) -> Home:
    """Connected agents can write nothing from here on, and are asked to reconnect.

    Until the forwarding note is written, a failure or a crash leaves the old folder in use.
    """
    target = Home(folder.expanduser().resolve())
    Store(home).close()
    with explained(target), ExitStack() as stack:
        _refuse_unfit(home, target)
        if not stack.enter_context(FileLock(home.path / "window.lock")).acquire():
            raise SoloError("in_use", "The window is open. Quit it, then move the data.")
        if any(map(is_held, home.path.glob("locks/runner-*"))):
            raise SoloError("in_use", "Workers are running. Stop them, then move the data.")
        stack.enter_context(write_lock(home))
        opening.refuse_moved(home)
        stack.enter_context(FileLock(home.path / "backup.lock")).acquire(timeout=60)
        target.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        target.path.chmod(0o700)
        with ExitStack() as on_failure:
            on_failure.callback(_remove, target.path, keeping=_NOT_DATA)
            with write_lock(target):
                arriving = _copy(home, target)
                write_atomically(home.forwarding_note, os.fsencode(target.path))
                on_failure.pop_all()
                arriving.replace(target.database)
        _close_database(home)
        _remove(home.path, keeping=_STAYING)
    return target


def _refuse_unfit(home: Home, target: Home) -> None:
    if target.path.is_relative_to(home.path.resolve()):
        raise SoloError("invalid", f"Choose a folder outside {home.path}, where the data is now.")
    if target.path.exists() and (not target.path.is_dir() or _entries(target.path, _NOT_DATA)):
        raise SoloError("conflict", f"{target.path} is not an empty folder. Choose another.")
    if home.path in app_data_folders() and (private := private_copies(home)):
        raise SoloError(
            "in_use",
            f"{private[0].path} holds changes that only its app, such as Claude Desktop, can see. "
            "Quit that app. If the folder stays, move it away and keep it, then try again.",
        )


def _copy(home: Home, target: Home) -> Path:
    """Returns the new database. Under another name, it does not make its folder the default yet."""
    for entry in _entries(home.path, _STAYING):
        if entry.is_dir():
            shutil.copytree(entry, target.path / entry.name, copy_function=_copy_file)
        else:
            _copy_file(entry, target.path / entry.name)
    # If the move is cut off just after the note is written, this backup has everything.
    backup = target.folder("backups") / backups.file_name(target, "before-move")
    backups.copy(home.database, backup)
    arriving = target.path / ".arriving.partial"
    backups.copy(backup, arriving)
    with closing(connect(arriving)) as db:
        db.execute(
            "UPDATE session_links SET target = :new || substr(target, length(:old) + 1) "
            "WHERE substr(target, 1, length(:old)) = :old",
            {"old": f"{home.path / 'media'}{os.sep}", "new": f"{target.path / 'media'}{os.sep}"},
        )
        db.execute("PRAGMA journal_mode = WAL")
    return arriving


def _copy_file(source: str | Path, target: str | Path) -> None:
    """Synced, since the original is about to be deleted. Its time is how a backup is dated."""
    shutil.copyfile(source, target)
    with Path(target).open("rb+") as copied:
        os.fsync(copied.fileno())
    shutil.copystat(source, target)


def _close_database(home: Home) -> None:
    """Empty it in one transaction. Were it deleted, an earlier version would start a new one."""
    with closing(connect_in_memory()) as empty, closing(connect(home.database)) as db:
        empty.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        empty.execute(f"PRAGMA user_version = {_CLOSED_FORMAT}")
        empty.backup(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _entries(folder: Path, left_out: tuple[str, ...]) -> list[Path]:
    return [entry for entry in folder.iterdir() if not any(map(entry.match, left_out))]


def _remove(folder: Path, keeping: tuple[str, ...]) -> None:
    for entry in _entries(folder, keeping):
        with suppress(OSError):
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
