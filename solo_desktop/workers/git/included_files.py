"""The ignored files, such as `.env`, that `.worktreeinclude` asks to have in every worktree."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from solo_desktop.workers.git.command import Git, nul_separated

INCLUDE_FILE = ".worktreeinclude"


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


def bring_back_changed(keep: Path, worktree: Path) -> None:
    for kept in keep.rglob("*"):
        copy = worktree / kept.relative_to(keep)
        if kept.is_file() and _is_inside(copy, worktree):
            _copy(kept, copy)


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
