"""From a folder, however it is spelled, to the folders that could be its project."""

import sys
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.projects.checkouts import Checkout, find_checkout
from solo_desktop.errors import SoloError


class Location(NamedTuple):
    """A folder. One inside a git worktree is given as the same folder of the main checkout."""

    folder: Path
    checkout: Checkout | None

    @property
    def root(self) -> Path:
        """What a first write registers."""
        return self.checkout.main_root if self.checkout else self.folder

    def candidates(self) -> list[Path]:
        """Nearest first. They stop at the repository's root: a nested one is its own project."""
        upward = [self.folder, *self.folder.parents]
        return upward[: upward.index(self.root) + 1] if self.checkout else upward

    def own_copy_of(self, project_folder: Path) -> Path:
        """The project's folder in the worktree that the caller is in."""
        for candidate in self.candidates():
            if self.checkout and same_folder(candidate, project_folder):
                return self.checkout.root / candidate.relative_to(self.root)
        return project_folder


def locate(path: str | Path) -> Location:
    folder = real_folder(path)
    checkout = find_checkout(folder)
    # Some people make their home folder a repository, for dotfiles. That one is ignored.
    if checkout is None or not can_be_project(checkout.main_root):
        return Location(folder, None)
    return Location(checkout.main_root / folder.relative_to(checkout.root), checkout)


def real_folder(path: str | Path) -> Path:
    text = str(path)
    if text.lower().startswith("file:"):
        text = path_from_uri(text, windows=sys.platform == "win32")
    try:
        return Path(text).expanduser().resolve()
    except (OSError, ValueError, RuntimeError) as error:
        raise SoloError("invalid", f"That path cannot be used ({error}). Give another.") from error


def path_from_uri(uri: str, *, windows: bool) -> str:
    """Editors send folders as URIs, VS Code with the drive's colon escaped."""
    from urllib.parse import unquote

    host, slash, rest = uri[len("file:") :].removeprefix("//").partition("/")
    path = unquote(slash + rest)
    if windows and path[2:3] == ":":
        return path[1:]
    return path if host in ("", "localhost") else f"//{unquote(host)}{path}"


def can_be_project(folder: Path) -> bool:
    return folder != folder.parent and not same_folder(folder, real_folder("~"))


def same_folder(one: Path, other: Path) -> bool:
    """Paths that differ in letter case are the same folder on some disks, so ask the disk."""
    if one == other:
        return True
    try:
        return str(one).casefold() == str(other).casefold() and one.samefile(other)
    except OSError:
        return False
