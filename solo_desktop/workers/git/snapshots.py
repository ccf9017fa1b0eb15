"""A worktree's files as a tree, committed or not, and keeping that in a private ref."""

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solo_desktop.workers.git.command import Git, nul_separated
from solo_desktop.workers.git.repository import list_worktrees
from solo_desktop.workers.git.trees import SUBMODULE_MODE, compare_trees, private_commit


def files_as_tree(git: Git, leave_out: Collection[str] = ()) -> str:
    """Every file that git does not ignore. The worktree's own index is left alone."""
    with _spare_index(git) as spare:
        stage_all(spare, leave_out)
        return spare.text("write-tree")


def stage_all(git: Git, leave_out: Collection[str] = ()) -> None:
    """Like `git add -A`, but without nested repositories, and without `leave_out`."""
    changed = git.fields("ls-files", "-z", "--modified", "--others", "--exclude-standard")
    unmerged = unmerged_files(git)
    left_out = set(leave_out)
    paths = {path for path in (*changed, *unmerged) if not path.endswith("/")} - left_out
    if paths:
        options = ("--add", "--remove", "--replace", "-z", "--stdin")
        git.run("update-index", *options, given=nul_separated(sorted(paths)))
    if left_out:
        git.run("update-index", "--force-remove", "-z", "--stdin", given=nul_separated(left_out))


def unmerged_files(git: Git) -> list[str]:
    entries = git.fields("ls-files", "-z", "--unmerged")
    return list(dict.fromkeys(entry.partition("\t")[2] for entry in entries))


def save_snapshot(git: Git, ref: str, leave_out: Collection[str] = ()) -> str:
    """Returns the snapshot: a commit whose first parent is the worktree's HEAD.

    Its other parent is the snapshot before, so that the ref keeps every state that it has seen.
    """
    tree, head = files_as_tree(git, leave_out), git.text("rev-parse", "HEAD")
    earlier = git.resolve(ref)
    if earlier and git.text("rev-parse", f"{ref}^{{tree}}", f"{ref}^").split() == [tree, head]:
        return earlier
    return _add_snapshot(git, ref, tree, head)


def keep_commit(git: Git, ref: str, commit: str) -> None:
    """As a snapshot of a worktree that had this commit checked out, and no change."""
    _add_snapshot(git, ref, git.tree_of(commit), commit)


def restore_files(git: Git, tree: str, paths: Collection[str]) -> None:
    """Make just these files as they are in `tree`, leaving the index alone."""
    options = (f"--source={tree}", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul")
    git.using({"GIT_LITERAL_PATHSPECS": "1"}).run("restore", *options, given=nul_separated(paths))


def change_files(git: Git, present: str, wanted: str) -> None:
    """Turn the files of the tree `present` into those of `wanted`, leaving the index alone.

    Git refuses if one of them has been edited since `present`, so nothing unsaved is overwritten.
    """
    with _spare_index(git) as spare:
        spare.run("read-tree", "--reset", present)
        spare.attempt("update-index", "-q", "--refresh")
        spare.run("read-tree", "-m", "-u", "--no-recurse-submodules", present, wanted)


def ignored_files(git: Git) -> list[str]:
    """What no snapshot holds. A folder that is ignored as a whole is one entry, with a slash."""
    entries = git.fields("status", "--porcelain", "-z", "--ignored=matching", "-unormal")
    return [entry.removeprefix("!! ") for entry in entries if entry.startswith("!! ")]


def untracked_files(git: Git) -> list[str]:
    """Not the ignored ones. A nested repository is one entry, with a slash."""
    return git.fields("ls-files", "-z", "--others", "--exclude-standard")


def large_untracked_files(git: Git, size: int) -> list[str]:
    large = []
    for path in untracked_files(git):
        with suppress(OSError):
            large += [path] if (git.folder / path).lstat().st_size > size else []
    return large


def beyond_snapshots(git: Git, base: str) -> list[str]:
    """The changed submodules and nested repositories. A snapshot holds none of their files."""
    found = [path for path in untracked_files(git) if path.endswith("/")]
    found += [path for path in ignored_files(git) if (git.folder / path / ".git").exists()]
    found += [
        each.folder.relative_to(git.folder).as_posix()
        for each in list_worktrees(git)
        if git.folder in each.folder.parents
    ]
    # A commit that was made in a submodule is stored with this worktree, and would go with it.
    moved = {each.path for each in compare_trees(git, base, "HEAD") if each.is_submodule}
    found += [path for path in _submodules(git) if _holds_work(git, path, path in moved)]
    return sorted({path.removesuffix("/") for path in found})


def _add_snapshot(git: Git, ref: str, tree: str, head: str) -> str:
    earlier = git.resolve(ref)
    snapshot = private_commit(git, tree, [head, *filter(None, [earlier])], "Snapshot of a worktree")
    git.run("update-ref", ref, snapshot, earlier or "")
    return snapshot


def _submodules(git: Git) -> list[str]:
    entries = git.fields("ls-files", "-z", "--stage")
    return [entry.partition("\t")[2] for entry in entries if entry.startswith(SUBMODULE_MODE)]


def _holds_work(git: Git, submodule: str, has_moved: bool) -> bool:
    folder = git.folder / submodule
    if not (folder / ".git").exists():
        # Git does not look at files that were written into a submodule that is not checked out.
        return folder.is_dir() and any(folder.iterdir())
    options = ("--porcelain", "--ignore-submodules=none", "-unormal")
    return has_moved or bool(git.text("status", *options, "--", f":(literal){submodule}"))


@contextmanager
def _spare_index(git: Git) -> Iterator[Git]:
    """A copy of the index, whose record of file times saves reading every file."""
    with tempfile.TemporaryDirectory(prefix="solo-index-") as folder:
        spare = Path(folder, "index")
        with suppress(FileNotFoundError):
            shutil.copy2(git.own_folder / "index", spare)
        yield git.using({"GIT_INDEX_FILE": str(spare)})
