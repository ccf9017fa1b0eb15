"""Checkouts, worktrees and branches, read from `.git` files, which is quicker than running git."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

_BRANCH = "refs/heads/"
# A repository that keeps its refs in reftables has this in HEAD, to stop older tools.
_REFTABLE_HEAD = "ref: refs/heads/.invalid"
_GIT_SECONDS = 5


class Checkout(NamedTuple):
    root: Path
    git_dir: Path
    # Shared by a repository's main checkout and all its worktrees.
    common_dir: Path

    @property
    def main_root(self) -> Path:
        if self.git_dir == self.common_dir:
            outer = self._outer_worktree()
            return outer.main_root / self.root.relative_to(outer.root) if outer else self.root
        if self.common_dir.name in (".git", ".bare"):
            return self.common_dir.parent
        # A submodule's repository names its checkout. A bare or separate one stands for itself.
        named = re.search(r"^\s*worktree\s*=\s*(.+)$", _read(self.common_dir / "config"), re.M)
        return (self.common_dir / named[1].strip()).resolve() if named else self.common_dir

    @property
    def repository(self) -> Path:
        """The same for all its checkouts, also for the copies of a submodule in worktrees."""
        outer = self._outer_worktree()
        if outer is None:
            return self.common_dir
        return outer.repository / self.common_dir.relative_to(outer.git_dir)

    def superproject(self) -> "Checkout | None":
        """The checkout that has this one as a submodule."""
        if "modules" not in self.common_dir.parts:
            return None
        outer = find_checkout(self.root.parent)
        is_submodule = outer and self.common_dir.is_relative_to(outer.git_dir / "modules")
        return outer if is_submodule else None

    def branch(self) -> str:
        head = _read(self.git_dir / "HEAD")
        if head == _REFTABLE_HEAD:
            head = "ref: " + self._ask_git("symbolic-ref", "--quiet", "HEAD")
        return head.partition(_BRANCH)[2] if head.startswith("ref:") else ""

    def commit(self, branch: str = "") -> str:
        """That of `branch`, or else the one that is checked out."""
        head = _read(self.git_dir / "HEAD")
        name = _BRANCH + branch if branch else "HEAD"
        if head == _REFTABLE_HEAD:
            head = self._ask_git("rev-parse", "--verify", "--quiet", name)
        elif branch or head.startswith("ref:"):
            ref = name if branch else head.removeprefix("ref:").strip()
            packed = (
                line.split(" ", 1) for line in _read(self.common_dir / "packed-refs").split("\n")
            )
            head = _read(self.common_dir / ref) or next((p[0] for p in packed if p[-1] == ref), "")
        return head if re.fullmatch("[0-9a-f]{40,64}", head) else ""

    def read_ahead(self) -> None:
        """Run git now if `branch` and `commit` need it, so that they do not inside a write."""
        if os.path.isdir(f"{self.common_dir}/reftable"):  # noqa: PTH112
            self.branch()
            self.commit()

    def _outer_worktree(self) -> "Checkout | None":
        """Its superproject, if that is not the main checkout."""
        outer = self.superproject()
        return outer if outer and outer.repository != outer.git_dir else None

    def _ask_git(self, *arguments: str) -> str:
        folders = (self.git_dir, self.common_dir)
        tables = tuple(_read(folder / "reftable" / "tables.list") for folder in folders)
        return _git_output(self.git_dir, arguments, tables)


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


def place_in_repository(folder: Path) -> tuple[Path, Path] | None:
    """Its repository, and its path within a checkout. A bare repository stands for the top."""
    if _read(folder / "HEAD") and is_folder(folder / "objects"):
        return folder, Path()
    checkout = find_checkout(folder)
    return (checkout.repository, folder.relative_to(checkout.root)) if checkout else None


def is_folder(path: Path) -> bool:
    """Unlike `Path.is_dir`, false for a path that is too long or may not be looked at."""
    try:
        return path.is_dir()
    except OSError:
        return False


@lru_cache(maxsize=64)
def _git_output(git_dir: Path, arguments: tuple[str, ...], tables: tuple[str, ...]) -> str:
    """`tables` changes with every change to a ref, and so keeps the cache fresh."""
    import subprocess

    try:
        output = subprocess.run(
            ["git", f"--git-dir={git_dir}", *arguments],
            # On Windows, a child that inherits the protocol's pipe hangs the server.
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_GIT_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return output.decode(errors="replace").strip()


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except (OSError, ValueError):
        return ""
