"""Ignored files: those that `.worktreeinclude` asks for, such as `.env`, and those worth saving."""

import hashlib
import os
import shutil
from collections.abc import Collection, Mapping
from itertools import islice
from pathlib import Path

from solo_desktop.workers.git.command import Git, nul_separated
from solo_desktop.workers.git.snapshots import ignored_files

INCLUDE_FILE = ".worktreeinclude"
# An ignored folder with more files than this is a tool's, such as node_modules.
_MOST_FILES_BY_HAND = 100
_MOST_KEPT_BYTES = 2_000_000


def included_files(git: Git) -> list[str]:
    """Those that match it, in .gitignore's syntax, and that git also ignores."""
    patterns = git.folder / INCLUDE_FILE
    if not patterns.is_file():
        return []
    matching = git.fields("ls-files", "-z", "--others", "--ignored", f"--exclude-from={patterns}")
    ignored = git.attempt("check-ignore", "-z", "--stdin", given=nul_separated(matching))
    # A nested repository is listed as a folder.
    return [path for path in ignored.text.split("\0") if path and not path.endswith("/")]


def copy_included(git: Git, worktree: Path) -> dict[str, str]:
    """Returns a digest of each file that was copied, by its path."""
    copied = {}
    for path in included_files(git):
        source, copy = git.folder / path, worktree / path
        # The branch may have a file there, or a link that leads out of the worktree.
        if source.is_file() and not os.path.lexists(copy) and _is_inside(copy, worktree):
            _copy(source, copy)
            copied[path] = _digest(copy)
    return copied


def keep_changed(worktree: Path, copied: Mapping[str, str], keep: Path) -> list[str]:
    """Save the copies that were changed in the folder `keep`: secrets must stay out of git."""
    changed = [
        path
        for path, digest in copied.items()
        if (worktree / path).is_file() and _digest(worktree / path) != digest
    ]
    for path in changed:
        _copy(worktree / path, keep / path)
    return changed


def keep_ignored_text(git: Git, copied: Collection[str], keep: Path) -> None:
    """A worker may not notice that git ignores a file that it wrote. The smallest go first."""
    files = [
        file
        for entry in ignored_files(git)
        for file in _few_files(git.folder / entry)
        if file.relative_to(git.folder).as_posix() not in copied
    ]
    room = _MOST_KEPT_BYTES
    for size, file in sorted((file.stat().st_size, file) for file in files):
        if 0 < size <= room and b"\0" not in file.read_bytes():
            _copy(file, keep / file.relative_to(git.folder))
            room -= size


def bring_back_changed(keep: Path, worktree: Path) -> None:
    for kept in keep.rglob("*"):
        copy = worktree / kept.relative_to(keep)
        if kept.is_file() and _is_inside(copy, worktree):
            _copy(kept, copy)


def _few_files(entry: Path) -> list[Path]:
    """The file, or those in the folder unless they are many. Links are not followed."""
    if entry.is_symlink():
        return []
    inside = (Path(folder, name) for folder, _, names in os.walk(entry) for name in names)
    found = list(islice(inside, _MOST_FILES_BY_HAND + 1)) or [entry]
    plain = [file for file in found if file.is_file() and not file.is_symlink()]
    return plain if len(found) <= _MOST_FILES_BY_HAND else []


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _copy(source: Path, copy: Path) -> None:
    """A link's content is copied, so that a worker's edit cannot reach the original."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.unlink(missing_ok=True)
    shutil.copy2(source, copy)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
