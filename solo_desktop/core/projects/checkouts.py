"""Checkouts, worktrees and branches, read from `.git` files.

Running git is slower, and on Windows a child that inherits the protocol pipe hangs the server.
"""

import re
from pathlib import Path
from typing import NamedTuple

_BRANCH = "refs/heads/"


class Checkout(NamedTuple):
    root: Path
    git_dir: Path
    # Shared by a repository's main checkout and all its worktrees.
    common_dir: Path

    @property
    def main_root(self) -> Path:
        if self.git_dir == self.common_dir:
            return self.root
        if self.common_dir.name in (".git", ".bare"):
            return self.common_dir.parent
        # A submodule's repository names its checkout; a bare one stands for itself.
        named = re.search(r"^\s*worktree\s*=\s*(.+)$", _read(self.common_dir / "config"), re.M)
        return (self.common_dir / named[1].strip()).resolve() if named else self.common_dir

    def branch(self) -> str:
        head = _read(self.git_dir / "HEAD")
        return head.partition(_BRANCH)[2] if head.startswith("ref:") else ""

    def commit(self) -> str:
        head = _read(self.git_dir / "HEAD")
        if head.startswith("ref:"):
            ref = head.removeprefix("ref:").strip()
            packed = (
                line.split(" ", 1) for line in _read(self.common_dir / "packed-refs").split("\n")
            )
            head = _read(self.common_dir / ref) or next((p[0] for p in packed if p[-1] == ref), "")
        return head if re.fullmatch("[0-9a-f]{40,64}", head) else ""


def find_checkout(folder: Path) -> Checkout | None:
    for root in (folder, *folder.parents):
        marker = root / ".git"
        pointer = _read(marker)
        if pointer.startswith("gitdir:"):
            git_dir = (root / pointer.removeprefix("gitdir:").strip()).resolve()
            return Checkout(root, git_dir, (git_dir / _read(git_dir / "commondir")).resolve())
        if is_folder(marker):
            return Checkout(root, marker, marker)
    return None


def is_folder(path: Path) -> bool:
    """Unlike `Path.is_dir`, false for a path that is too long or may not be looked at."""
    try:
        return path.is_dir()
    except OSError:
        return False


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except (OSError, ValueError):
        return ""
