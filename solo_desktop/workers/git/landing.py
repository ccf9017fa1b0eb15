"""Moving the target branch forward by one commit, and finding such commits again."""

import shutil
import time
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from solo_desktop.workers.git.command import Git, GitError
from solo_desktop.workers.git.repository import (
    branch_ref,
    branch_tip,
    is_being_rebased,
    list_worktrees,
    operation_under_way,
)
from solo_desktop.workers.git.trees import Difference, apply_change, compare_trees

MERGE_TRAILER, REVERT_TRAILER = "Solo-Todo", "Solo-Reverts"
_NAMED_FILES = 10
_SPARE_BYTES = 50_000_000
_LOCK_PATIENCE_SECONDS = 2
# Left to the person's settings, git would stash their edits and overwrite ignored files.
_MERGE_OPTIONS = (
    "--no-autostash",
    "--no-overwrite-ignore",
    "--no-squash",
    "--no-verify-signatures",
)


class InTheWayError(GitError):
    """Something that the person is in the middle of. It may be gone a moment later."""


class TargetMovedError(GitError):
    """The target is no longer where the commit was made for."""


class Landing(NamedTuple):
    commit: str
    is_revert: bool


def advance_branch(git: Git, branch: str, tip: str, commit: str) -> None:
    """Move `branch` from `tip` to its child `commit`, with the files of its checkout.

    Uncommitted work stays as it is. If that cannot be, nothing changes.
    """
    checkout = require_clear_way(git, branch, tip, commit)
    try:
        if checkout:
            checkout.run("merge", "--quiet", "--ff-only", *_MERGE_OPTIONS, commit)
        else:
            git.run("update-ref", "-m", "Solo Desktop: merge", branch_ref(branch), commit, tip)
    except GitError:
        _require_at(git, branch, tip)
        raise
    if not git.contains(branch_ref(branch), commit):
        raise GitError(f"The checkout left {branch} during the merge. Look at `git reflog`.")


def require_clear_way(git: Git, branch: str, tip: str, tree: str) -> Git | None:
    """Refuse unless `branch` could move from `tip` to `tree`. Returns its checkout, if any."""
    if is_being_rebased(git, branch):
        raise InTheWayError(f"{branch} is being rebased. Finish or abort that first.")
    _require_at(git, branch, tip)
    checkouts = [git.at(each.folder) for each in list_worktrees(git) if each.branch == branch]
    if len(checkouts) > 1:
        raise InTheWayError(f"{branch} is checked out in several folders. Leave it in one.")
    for checkout in checkouts:
        if operation := operation_under_way(checkout):
            message = f"A {operation} is under way in {checkout.folder}. Finish or abort it first."
            raise InTheWayError(message)
        _require_unlocked(checkout)
        changes = compare_trees(checkout, tip, tree)
        if in_the_way := _in_the_way(checkout, changes):
            raise InTheWayError(
                f"The merge would overwrite your uncommitted {listed(in_the_way)} in "
                f"{checkout.folder}. Commit or move that first."
            )
        _require_room(checkout, changes)
    return next(iter(checkouts), None)


def reverted_tree(git: Git, commit: str, tip: str) -> str:
    tree, conflicts = apply_change(git, commit, f"{commit}^", onto=tip)
    if conflicts:
        raise GitError(
            f"Later commits changed the same lines of {listed(conflicts)}. "
            f"Revert it by hand, with `git revert {commit[:12]}`."
        )
    return tree


def find_landings(git: Git, branch: str, since: float = 0) -> dict[str, Landing]:
    """The latest merge or revert on `branch` for each trailer value, from the time `since` on."""
    trailers = (f"%(trailers:key={key},valueonly)" for key in (MERGE_TRAILER, REVERT_TRAILER))
    fields = git.fields(
        *("log", "-z", "--topo-order", "--no-show-signature", "--basic-regexp", "--grep=^Solo-"),
        f"--format=tformat:%H%x00{'%x00'.join(trailers)}",
        *(f"--max-age={max(0, int(since))}", branch_ref(branch), "--"),
    )
    landings: dict[str, Landing] = {}
    for commit, merged, reverted in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        for value in (merged or reverted).split():
            landings.setdefault(value, Landing(commit, is_revert=not merged))
    return landings


def listed(paths: list[str]) -> str:
    rest = len(paths) - _NAMED_FILES
    return ", ".join(paths[:_NAMED_FILES]) + (f" and {rest} more" if rest > 0 else "")


def _require_at(git: Git, branch: str, tip: str) -> None:
    if branch_tip(git, branch) != tip:
        raise TargetMovedError(f"{branch} has moved meanwhile. Try again.")


def _require_unlocked(checkout: Git) -> None:
    """An editor takes the lock for a moment. `git commit -a` has it until the commit is made."""
    lock, deadline = checkout.own_folder / "index.lock", time.monotonic() + _LOCK_PATIENCE_SECONDS
    while lock.exists():
        if time.monotonic() >= deadline:
            raise InTheWayError(
                f"Git is busy in {checkout.folder}. Finish your commit, or delete {lock} if no "
                "git is running."
            )
        time.sleep(0.05)


def _in_the_way(checkout: Git, changes: list[Difference]) -> list[str]:
    """Git refuses most of these too, but it brings back a file that the person had deleted."""
    options = ("--porcelain", "-z", "--no-renames", "-uno", "--ignore-submodules=all")
    edited = {entry[3:] for entry in checkout.fields("status", *options)}
    # Folded, so that renaming a file to another case is no collision on a disk that ignores case.
    leaving = {each.path.casefold() for each in changes if each.status == "D"}
    found = [each.path for each in changes if each.path in edited]
    for added in (each for each in changes if each.status == "A" and not each.is_submodule):
        there = _files_at(checkout.folder, added.path)
        found += [path for path in there if path.casefold() not in leaving]
    return list(dict.fromkeys(found))


def _files_at(root: Path, path: str) -> list[str]:
    """Those that would have to go for a file to be made at `path`."""
    for step in (*reversed(PurePosixPath(path).parents[:-1]), PurePosixPath(path)):
        if (root / step).is_symlink() or (root / step).is_file():
            return [str(step)]
    inside = (root / path).rglob("*") if (root / path).is_dir() else ()
    return [each.relative_to(root).as_posix() for each in inside if not each.is_dir()]


def _require_room(checkout: Git, changes: list[Difference]) -> None:
    """On a full disk, git would stop with some of the person's files changed, and one cut short."""
    blobs = "\n".join(each.new_id for each in changes).encode()
    sizes = checkout.text("cat-file", "--batch-check=%(objectsize)", given=blobs).splitlines()
    needed = _SPARE_BYTES + sum(int(size) for size in sizes if size.isdecimal())
    if shutil.disk_usage(checkout.folder).free < needed:
        raise InTheWayError(f"The disk that holds {checkout.folder} is full. Free some space.")
