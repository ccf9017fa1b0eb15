"""From a folder, however it is spelled, to the folders that could be its project."""

import sys
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.projects.checkouts import (
    Checkout,
    find_checkout,
    is_folder,
    place_in_repository,
)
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
        shared = self.shared_path(project_folder)
        return self.checkout.root / shared if self.checkout and shared else project_folder

    def shared_path(self, project_folder: Path) -> Path | None:
        """Its path in the repository, if it is this folder or one above it in another checkout.

        A separate git directory does not say where its main checkout is, so paths cannot tell.
        """
        if self.checkout is None or self.checkout.common_dir == self.root / ".git":
            return None
        repository, path = place_in_repository(project_folder) or (None, Path())
        is_above = self.folder.relative_to(self.root).is_relative_to(path)
        return path if repository == self.checkout.repository and is_above else None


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
    elif "%" in text and not is_folder(Path(text)):
        text = _unescaped(text)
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


def _unescaped(text: str) -> str:
    """Some editors fill in ${workspaceFolder} with the path of a URI, which is still escaped."""
    from urllib.parse import unquote

    path = unquote(text)
    if sys.platform == "win32" and path[2:3] == ":":
        path = path[1:]
    return path if is_folder(Path(path)) else text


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
