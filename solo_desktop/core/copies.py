"""Where backups and exports were saved, so that they can be named when text must go for good."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from solo_desktop.store.files import write_atomically
from solo_desktop.store.home import Home
from solo_desktop.store.locks import FileLock


def remember_copy(home: Home, path: Path) -> None:
    """A failure is ignored: the copy may be a rescue from a disk that is full."""
    with suppress(OSError), FileLock(home.path / "copies.lock") as lock:
        lock.acquire(timeout=1)
        known = _remembered(home)
        if str(path) not in known:
            write_atomically(_list_file(home), json.dumps([*known, str(path)]).encode())


def saved_copies(home: Home) -> list[Path]:
    return [Path(path) for path in _remembered(home)]


def not_deleted(paths: Iterable[Path]) -> list[Path]:
    """A file whose folder is missing counts, since it may be on a disk that is unplugged."""
    return [path for path in paths if not _is_deleted(path)]


def _is_deleted(path: Path) -> bool:
    with suppress(OSError):
        return path.parent.is_dir() and not path.exists()
    return False


def _remembered(home: Home) -> list[str]:
    with suppress(OSError, ValueError):
        return list(json.loads(_list_file(home).read_bytes()))
    return []


def _list_file(home: Home) -> Path:
    # Not in the database, where a restore would forget every copy made since its backup.
    return home.path / "copies.json"
