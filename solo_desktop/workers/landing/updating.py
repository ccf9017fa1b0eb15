"""Bringing a worker's branch up to date: its leftovers committed, and the target merged in."""

from solo_desktop.core.limits import shortened
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.line_comments import fenced
from solo_desktop.workers.git.committing import (
    HookRefusedError,
    commit_all,
    find_markers,
    start_merge,
)
from solo_desktop.workers.git.landing import listed
from solo_desktop.workers.git.repository import branch_tip, current_branch, operation_under_way
from solo_desktop.workers.git.trees import private_commit
from solo_desktop.workers.workspace import Workspace

_SUBJECT_LENGTH = 200
# This file outlasts a runner that is killed before it can tell the worker of a conflict.
_UNSEEN_MERGE = "solo-unseen-merge"
_HOW_TO_RESOLVE = (
    "Edit the files so that they keep what both sides meant, with no conflict markers, and "
    "complete the todo again. You need not commit, and must not abort the merge."
)


class ReturnedError(Exception):
    """The worker must mend something. The text tells it what."""


def update_branch(space: Workspace, todo: TodoRow) -> str:
    """Returns the commit of the target that the branch now holds."""
    git, job = space.git, space.job
    commit_leftovers(space, todo)
    tip, base = branch_tip(git, job.target), space.base()
    if tip == base:
        return tip
    theirs = tip
    if not git.contains(tip, base):
        # The person has rewritten the target. Merged as it is, it would get back what they dropped.
        theirs = private_commit(git, git.tree_of(tip), [tip, base], f"{job.target}, rewritten")
    # Set-up's own copy of a file that the target now has would stop the merge.
    arriving = (
        set(git.fields("ls-tree", "-r", "-z", "--name-only", tip)) if job.set_up_files else ()
    )
    for path in space.left_out().intersection(arriving, job.set_up_files):
        (git.folder / path).unlink()
    (git.own_folder / _UNSEEN_MERGE).touch()
    conflicts = start_merge(git, theirs)
    space.update(space.job._replace(base=tip))
    if conflicts:
        raise ReturnedError(_describe_conflicts(space, tip, conflicts))
    _commit(space, f"Merge {job.target} into {job.branch}")
    mark_merge_seen(space)
    return tip


def mark_merge_seen(space: Workspace) -> None:
    """The merge is finished, or the worker has been told what to mend."""
    (space.git.own_folder / _UNSEEN_MERGE).unlink(missing_ok=True)


def abort_unseen_merge(space: Workspace) -> None:
    """Otherwise the next commit would take a conflict that has no markers for resolved."""
    mark = space.git.own_folder / _UNSEEN_MERGE
    if mark.exists():
        space.save()
        space.git.attempt("merge", "--abort")
        mark.unlink()


def commit_leftovers(space: Workspace, todo: TodoRow) -> None:
    git, branch = space.git, space.job.branch
    abort_unseen_merge(space)
    operation = operation_under_way(git)
    if operation not in (None, "merge"):
        raise ReturnedError(f"A {operation} is under way in your worktree. Finish or abort it.")
    if current_branch(git) != branch:
        raise ReturnedError(f"Your worktree has left its branch. Put the work on {branch}.")
    if marked := find_markers(git, space.base(), space.tree()).in_changed_files:
        raise ReturnedError(f"There are conflict markers in {listed(marked)}.\n{_HOW_TO_RESOLVE}")
    _commit(space, subject(todo))


def subject(todo: TodoRow) -> str:
    return shortened(todo.title.replace("\0", " "), _SUBJECT_LENGTH)


def _describe_conflicts(space: Workspace, tip: str, conflicts: list[str]) -> str:
    target, markers = space.job.target, find_markers(space.git, tip, space.tree())
    lines = [f"Merging {target} into your branch conflicts in {listed(conflicts)}."]
    if unmarked := [path for path in conflicts if path not in markers.in_changed_files]:
        lines.append(
            f"There are no markers in {listed(unmarked)}: one side deleted or renamed it, or it is "
            f"not text. See what {target} did with `git log`. It is merged as you leave it."
        )
    return "\n".join([*lines, _HOW_TO_RESOLVE])


def _commit(space: Workspace, message: str) -> None:
    try:
        commit_all(space.git, message, space.left_out())
    except HookRefusedError as error:
        first, _, output = error.message.partition("\n")
        raise ReturnedError(f"{first}\n{fenced(output)}") from error
