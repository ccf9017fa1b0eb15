"""Measuring and removing folders that may hold links, read-only files and very long paths."""

import os
import shutil
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def remove_folder(folder: Path) -> None:
    """It is renamed first. On Windows that fails, with nothing deleted, while a file is in use."""
    leaving = folder.with_name(f"{folder.name}.removed")
    _delete(leaving)
    if os.path.lexists(folder):
        folder.rename(leaving)
        _delete(leaving)


def folder_size(folder: Path) -> int:
    size, waiting = 0, [str(_long(folder))]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                facts = entry.stat(follow_symlinks=False)
                # A junction counts as a folder, and not as a symlink.
                if stat.S_ISDIR(facts.st_mode) and not getattr(facts, "st_reparse_tag", 0):
                    waiting.append(entry.path)
                else:
                    size += facts.st_size
    return size


def _delete(folder: Path) -> None:
    def make_writable_and_retry(_: Callable[..., object], name: str, __: object) -> None:
        path = Path(name)
        if path != _long(folder):
            path.parent.chmod(stat.S_IRWXU)
        if path.is_symlink():
            path.unlink()
        elif path.is_dir():
            path.chmod(stat.S_IRWXU)
            shutil.rmtree(path)
        elif path.exists():
            # Only Windows minds a read-only file. Elsewhere the mode may be a hard link's too.
            if sys.platform == "win32":
                path.chmod(stat.S_IWRITE)
            path.unlink()

    if os.path.lexists(folder):
        shutil.rmtree(_long(folder), onerror=make_writable_and_retry)


def _long(folder: Path) -> Path:
    """The spelling that lifts Windows' limit of 260 characters."""
    is_on_a_drive = sys.platform == "win32" and folder.drive.endswith(":")
    return Path(f"\\\\?\\{folder}") if is_on_a_drive else folder
