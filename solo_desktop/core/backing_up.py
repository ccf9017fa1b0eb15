"""A backup that the person asks for."""

import sqlite3
from pathlib import Path

from solo_desktop.core.copies import remember_copy
from solo_desktop.errors import SoloError
from solo_desktop.store import backups
from solo_desktop.store.database import Store
from solo_desktop.store.faults import explained
from solo_desktop.store.home import Home
from solo_desktop.store.sqlite import is_unwritable


def back_up(home: Home, target: Path | None = None, *, overwrite: bool = False) -> Path:
    """To `target`, or else beside the automatic backups, where it is never thinned away."""
    with Store(home), explained(home):
        try:
            return (
                _copy_to(home, target, overwrite) if target else backups.make(home, backups.MANUAL)
            )
        except (sqlite3.Error, OSError) as error:
            if not is_unwritable(error):
                raise
            place = target or home.path / "backups"
            reason = error.strerror if isinstance(error, OSError) else error
            raise SoloError(
                "storage",
                f"The backup cannot be written to {place} ({reason}). Back up to a file on a disk "
                "that has room and can be written.",
            ) from error


def _copy_to(home: Home, target: Path, overwrite: bool) -> Path:
    target = target.expanduser().resolve()
    if target.is_dir():
        target /= backups.file_name(home, backups.MANUAL)
    if target.parent == home.path.resolve():
        raise SoloError("invalid", "That folder holds the database itself. Choose another.")
    if target.exists() and not overwrite:
        raise SoloError("conflict", f"{target} exists. Choose another name, or overwrite it.")
    target.parent.mkdir(parents=True, exist_ok=True)
    backups.copy(home.database, target)
    remember_copy(home, target)
    return target
