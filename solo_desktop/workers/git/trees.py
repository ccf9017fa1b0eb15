"""Comparing and merging trees, without touching any worktree."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.workers.git.command import Git

SUBMODULE_MODE = "160000"
# For commits that only the app reads. They must work with no identity set, or broken signing.
_APP_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Solo Desktop"), ("EMAIL", "solo-desktop@localhost"))
}


class Difference(NamedTuple):
    """One file in two trees. A side that lacks it has a mode and an id of zeros."""

    path: str
    old_path: str
    # Git's letter: A, M, D, R or T.
    status: str
    old_mode: str
    new_mode: str
    old_id: str
    new_id: str

    @property
    def is_submodule(self) -> bool:
        return SUBMODULE_MODE in (self.old_mode, self.new_mode)


class MergedTree(NamedTuple):
    tree: str
    conflicts: list[str]


def compare_trees(git: Git, old: str, new: str, *, renames: bool = False) -> list[Difference]:
    options = ("-r", "-z", "--raw", "--ignore-submodules=none", "-M" if renames else "--no-renames")
    fields = iter(git.fields("diff-tree", *options, old, new))
    differences = []
    for header in fields:
        old_mode, new_mode, old_id, new_id, status = header.removeprefix(":").split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        differences.append(
            Difference(path, old_path, status[0], old_mode, new_mode, old_id, new_id)
        )
    return differences


def private_commit(git: Git, tree: str, parents: Sequence[str], message: str) -> str:
    options = [word for parent in dict.fromkeys(parents) for word in ("-p", parent)]
    git = git.using(_APP_IDENTITY)
    return git.text("commit-tree", "--no-gpg-sign", *options, "-m", message, tree)


def merge_commits(git: Git, ours: str, theirs: str) -> MergedTree:
    options = ("--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories")
    result = git.attempt("merge-tree", *options, ours, theirs)
    if not result.output:
        result = git.run("merge-tree", *options, ours, theirs)
    tree, *conflicts = filter(None, result.text.split("\0"))
    # A few conflicts, such as those of a renamed folder, belong to no one file.
    return MergedTree(tree, conflicts or (["a renamed folder"] if result.exit_code else []))


def apply_change(git: Git, before: str, after: str, onto: str) -> MergedTree:
    """Make the change from `before` to `after` in `onto`. Each is a tree or a commit."""
    # Git 2.38 cannot be told the merge base, so give both sides a parent that holds it.
    base = private_commit(git, git.tree_of(before), [], "base")
    ours, theirs = (
        private_commit(git, git.tree_of(each), [base], "side") for each in (onto, after)
    )
    return merge_commits(git, ours, theirs)
