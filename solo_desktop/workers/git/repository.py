"""A repository's branches and worktrees, and what is under way in them."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.workers.git.command import Git, GitError

_HEADS = "refs/heads/"
# The file or folder that git keeps while each of these is unfinished.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "sequencer": "cherry-pick",
    "BISECT_LOG": "bisect",
}
_REBASED_REFS = ("rebase-merge/head-name", "rebase-apply/head-name", "rebase-merge/update-refs")


class Worktree(NamedTuple):
    folder: Path
    # Empty when it is on none.
    branch: str
    is_locked: bool


def open_repository(folder: Path) -> Git:
    """Git at the top of the checkout that holds `folder`."""
    result = Git(folder).attempt("rev-parse", "--show-toplevel")
    if result.exit_code == 0:
        return Git(Path(result.text))
    if Git(folder).attempt("rev-parse", "--is-bare-repository").text == "true":
        return Git(folder)
    raise GitError(f"Workers need a git repository, and {folder} is not one:\n{result.complaint}")


def branch_ref(branch: str) -> str:
    """Spelled in full, a branch cannot be taken for a tag, a file or an option."""
    return _HEADS + branch


def current_branch(git: Git) -> str:
    """Empty when it is on none."""
    return git.attempt("symbolic-ref", "--quiet", "HEAD").text.removeprefix(_HEADS)


def list_branches(git: Git) -> list[str]:
    return git.text("for-each-ref", "--format=%(refname:lstrip=2)", _HEADS).splitlines()


def branch_tip(git: Git, branch: str) -> str:
    # Unlike rev-parse, show-ref does not read `main~1` as an expression.
    result = git.attempt("show-ref", "--verify", "--hash", branch_ref(branch))
    if result.exit_code == 0:
        return result.text
    if current_branch(git) == branch:
        raise GitError(f"The branch {branch} has no commit yet. Make a first commit.")
    raise GitError(f"{git.folder} has no branch {branch}. Make it, or set another target_branch.")


def list_worktrees(git: Git) -> list[Worktree]:
    worktrees = []
    for entry in "\0".join(git.fields("worktree", "list", "--porcelain", "-z")).split("\0\0"):
        facts = {key: value for key, _, value in (f.partition(" ") for f in entry.split("\0"))}
        branch = facts.get("branch", "").removeprefix(_HEADS)
        worktrees.append(Worktree(Path(facts["worktree"]).resolve(), branch, "locked" in facts))
    return worktrees


def operation_under_way(git: Git) -> str | None:
    """`rebase`, `merge` or the like, if one is unfinished in this worktree."""
    own = git.own_folder
    return next((name for file, name in _OPERATIONS.items() if (own / file).exists()), None)


def is_being_rebased(git: Git, branch: str) -> bool:
    """In any worktree. It then shows as detached, and `rebase --abort` would undo a merge."""
    shared = git.shared_folder
    files = (own / name for own in (shared, *shared.glob("worktrees/*")) for name in _REBASED_REFS)
    return any(
        branch_ref(branch) in file.read_text(encoding="utf-8", errors="replace").split()
        for file in files
        if file.exists()
    )
