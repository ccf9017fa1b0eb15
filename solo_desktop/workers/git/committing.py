"""In a worker's worktree: committing what it left, and merging the target in."""

import re
from collections.abc import Collection
from typing import NamedTuple

from solo_desktop.workers.git.command import Git, GitError
from solo_desktop.workers.git.snapshots import stage_all, unmerged_files
from solo_desktop.workers.git.trees import Difference, compare_trees

_MARKER = r"^(<{7,}|>{7,})( |$)"
# Each overrides a setting of the person's that would refuse the merge, or hide its conflicts.
_MERGE_OPTIONS = (
    *("--ff", "--no-edit", "--no-commit", "--no-squash", "--no-autostash"),
    *("--no-verify-signatures", "--no-rerere-autoupdate"),
)
_CLIENT_SETTINGS = re.compile(
    r"(^|/)(\.(claude|codex|gemini|cursor|opencode)/|(\.mcp\.json|opencode\.jsonc?)$"
    r"|\.vscode/(mcp|settings|tasks)\.json$)",
    re.IGNORECASE,
)
_HOOKS = re.compile(
    r"(^|/)(\.(husky|githooks|lefthook)/|(\.pre-commit-config|\.?lefthook(-local)?)\.\w+$)",
    re.IGNORECASE,
)


class HookRefusedError(GitError):
    """One of the repository's hooks refused the commit. A worker may be able to mend that."""


class Markers(NamedTuple):
    """The files that gained conflict markers."""

    # No conflict can have put them in a new file, which may be a test's or a manual's example.
    in_new_files: list[str]
    in_changed_files: list[str]


def commit_all(git: Git, message: str, leave_out: Collection[str] = ()) -> None:
    """With the person's identity, hooks and signing. It concludes a merge that is under way."""
    # A hook that formats files fails once, and passes when its changes are staged.
    for _ in range(2):
        stage_all(git, leave_out)
        if git.text("write-tree") == git.tree_of("HEAD") and not git.resolve("MERGE_HEAD"):
            return
        result = git.attempt("commit", "--quiet", "--cleanup=whitespace", "-m", message)
        if result.exit_code == 0:
            return
        # This runs no hook, so it fails only for the identity or the signing.
        signed_commit(git, git.tree_of("HEAD"), git.text("rev-parse", "HEAD"), message)
        if not git.text("diff-files", "--name-only"):
            break
    raise HookRefusedError(f"A git hook refused the commit:\n{result.complaint}")


def signed_commit(git: Git, tree: str, parent: str, message: str) -> str:
    """A commit by the person, signed if theirs are, that is on no branch yet."""
    signs = git.attempt("config", "--type=bool", "commit.gpgsign").text == "true"
    options = ("--gpg-sign" if signs else "--no-gpg-sign", "-p", parent)
    result = git.attempt("commit-tree", *options, tree, given=message.encode())
    if result.exit_code != 0:
        raise GitError(
            f"Git cannot commit as you. Check your name, email and signing:\n{result.complaint}"
        )
    return result.text


def start_merge(git: Git, commit: str) -> list[str]:
    """Merge `commit` into the files, for `commit_all` to conclude. Returns those in conflict."""
    result = git.attempt("merge", *_MERGE_OPTIONS, commit)
    conflicts = unmerged_files(git) if result.exit_code != 0 else []
    if result.exit_code != 0 and not conflicts:
        raise GitError(f"The target branch cannot be merged into {git.folder}:\n{result.complaint}")
    return conflicts


def find_markers(git: Git, base: str, tree: str) -> Markers:
    options = ("-r", "-z", "--name-only", "-M", "--text", f"-G{_MARKER}")
    touched = set(git.fields("diff-tree", *options, base, tree))
    gained = [
        each
        for each in (compare_trees(git, base, tree, renames=True) if touched else [])
        if each.path in touched and _markers(git, each.new_id) > _markers(git, each.old_id)
    ]
    return Markers(
        [each.path for each in gained if each.status == "A"],
        [each.path for each in gained if each.status != "A"],
    )


def sensitive_files(git: Git, base: str, tree: str) -> list[str]:
    """Changes to a client's settings, git hooks or a submodule: they decide what else may run."""
    hooks = tuple(f"{path}/" for path in _hooks_in_checkout(git))

    def is_sensitive(file: Difference) -> bool:
        # The slash makes a link that takes a folder's place count too.
        spellings = (file.path, f"{file.path}/")
        return (
            file.is_submodule
            or file.path == ".gitmodules"
            or f"{file.path}/".startswith(hooks)
            or any(kind.search(each) for kind in (_CLIENT_SETTINGS, _HOOKS) for each in spellings)
        )

    return [each.path for each in compare_trees(git, base, tree) if is_sensitive(each)]


def _hooks_in_checkout(git: Git) -> list[str]:
    """The folder of hooks, and the scripts that its links lead to, where those are in the tree."""
    folder, root = git.folder / git.text("rev-parse", "--git-path", "hooks"), git.folder.resolve()
    places = (each.resolve() for each in (folder, *folder.glob("*")))
    return [each.relative_to(root).as_posix() for each in places if root in each.parents]


def _markers(git: Git, blob: str) -> int:
    content = git.attempt("cat-file", "blob", blob).output
    return len(re.findall(_MARKER.encode(), content, re.MULTILINE))
