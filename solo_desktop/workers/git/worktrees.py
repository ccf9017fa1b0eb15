"""Making and removing the app's own worktrees and branches."""

import os
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

from solo_desktop.workers.folders import remove_folder
from solo_desktop.workers.git.command import Git, GitError
from solo_desktop.workers.git.repository import (
    branch_ref,
    list_branches,
    list_worktrees,
)

# Short, since a deep repository is soon at Windows' limit for a path.
_SLUG_LENGTH = 30


def slug(text: str) -> str:
    """Lower-case ASCII words joined by hyphens, safe in any branch, path and shell."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", plain))
    if len(words) <= _SLUG_LENGTH:
        return words
    return words[: _SLUG_LENGTH + 1].rpartition("-")[0] or words[:_SLUG_LENGTH]


def free_place(git: Git, parent: Path, name: str, taken: Collection[str] = ()) -> tuple[Path, str]:
    """A folder in `parent` and a branch, both named after `name`, that do not exist yet."""
    branches = {branch.casefold() for branch in (*list_branches(git), *taken)}
    folders = {worktree.folder for worktree in list_worktrees(git)}
    require_outside(git, parent)
    # Git cannot have both a branch `solo` and branches below `solo/`.
    prefix = "solo-" if "solo" in branches else "solo/"
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    places = ((parent.resolve() / each, prefix + each) for each in names)
    return next(
        (folder, branch)
        for folder, branch in places
        if branch not in branches and folder not in folders and not os.path.lexists(folder)
    )


def require_outside(git: Git, parent: Path) -> None:
    if parent.resolve().is_relative_to(git.folder.resolve()):
        raise GitError(
            f"Worktrees cannot be kept in {parent}, which is inside the repository. "
            "Choose another folder with `solo-desktop config set worktree_folder`."
        )


def add_worktree(git: Git, folder: Path, branch: str, start: str) -> Git:
    """The branch is made at `start`, unless it is there from before."""
    if git.resolve(branch_ref(branch)) is None:
        # With tracking, git would write its configuration, which fails when several do at once.
        git.run("branch", "--no-track", branch, start)
    _forget(git, folder)
    git.run("worktree", "add", "--quiet", str(folder), branch)
    return git.at(folder)


def open_worktree(git: Git, folder: Path) -> Git:
    """Git in `folder`, once it is sure that this is still one of the repository's worktrees.

    Its `.git` file is an agent's to edit. Were it gone or changed, commands would reach another
    repository, or the person's own checkout.
    """
    if not folder.is_dir():
        raise GitError(f"The worktree {folder} is gone.")
    with suppress(OSError):
        pointer = os.fsdecode((folder / ".git").read_bytes()).removeprefix("gitdir:").strip()
        own = (folder / pointer).resolve()
        back = own / os.fsdecode((own / "gitdir").read_bytes()).strip()
        if own.parent.parent == git.shared_folder and back.parent.samefile(folder):
            return git.at(folder)
    raise GitError(
        f"{folder} is no longer a worktree of {git.folder}. If either was moved, run "
        "`git worktree repair` with the worktree's path."
    )


def remove_worktree(git: Git, folder: Path) -> None:
    """Delete it with all that it holds. Links are removed, and never followed."""
    if any(each.folder == folder and each.is_locked for each in list_worktrees(git)):
        raise GitError(f"{folder} is locked. Run `git worktree unlock` on it first.")
    try:
        remove_folder(folder)
    except OSError as error:
        message = f"{folder} cannot be removed: {error.strerror}. Close whatever is using it."
        raise GitError(message) from error
    _forget(git, folder)


def remove_branch(git: Git, branch: str) -> None:
    """Git refuses if someone has it checked out."""
    if git.resolve(branch_ref(branch)):
        git.run("branch", "--quiet", "--delete", "--force", branch)


def _forget(git: Git, folder: Path) -> None:
    """Drop git's record of one missing worktree. `prune` would drop the person's too."""
    if not folder.exists() and any(each.folder == folder for each in list_worktrees(git)):
        # Twice, for the lock that git leaves when it is killed while adding one.
        git.run("worktree", "remove", "--force", "--force", str(folder))
