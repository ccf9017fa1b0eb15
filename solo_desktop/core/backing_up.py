"""A backup that the person asks for."""

from pathlib import Path

from solo_desktop.errors import SoloError
from solo_desktop.store import backups
from solo_desktop.store.database import Store
from solo_desktop.store.faults import explained
from solo_desktop.store.home import Home


def back_up(home: Home, target: Path | None = None, *, overwrite: bool = False) -> Path:
    """To `target`, or else beside the automatic backups, where it is never thinned away."""
    with Store(home), explained(home):
        if target is None:
            return backups.make(home, backups.MANUAL)
        target = target.expanduser().resolve()
        if target.is_dir():
            target /= backups.file_name(backups.MANUAL)
        if target.parent == home.path.resolve():
            raise SoloError("invalid", "That folder holds the database itself. Choose another.")
        if target.exists() and not overwrite:
            raise SoloError("conflict", f"{target} exists. Choose another name, or overwrite it.")
        target.parent.mkdir(parents=True, exist_ok=True)
        backups.copy(home.database, target)
        return target
