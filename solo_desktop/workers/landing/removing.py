"""Discarding work, and removing the worktrees that are no longer needed. Nothing is lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todos
from solo_desktop.core.work import progress
from solo_desktop.core.work.finishing import finish_discarded
from solo_desktop.core.work.jobs import WorkerJob, current, jobs_on_disk, require_job
from solo_desktop.core.work.stages import Stage
from solo_desktop.core.work.steering import stop_worker
from solo_desktop.errors import SoloError
from solo_desktop.workers.folders import folder_size
from solo_desktop.workers.git.command import GitError
from solo_desktop.workers.git.included_files import keep_ignored_text
from solo_desktop.workers.git.landing import listed
from solo_desktop.workers.git.merged import is_merged
from solo_desktop.workers.git.repository import branch_ref
from solo_desktop.workers.git.snapshots import (
    beyond_snapshots,
    files_as_tree,
    ignored_files,
    keep_commit,
)
from solo_desktop.workers.git.trees import private_commit
from solo_desktop.workers.git.worktrees import remove_branch, remove_worktree
from solo_desktop.workers.landing.merging import finish_if_landed
from solo_desktop.workers.workspace import Workspace, end_processes, holding, job_lock

MergeState = Literal["merged", "not merged", "discarded"]


class Discarded(NamedTuple):
    job: WorkerJob
    # The ignored files and folders that were not kept.
    not_kept: list[str]


class ListedWorktree(NamedTuple):
    job: WorkerJob
    # Empty if the todo has been deleted or moved.
    title: str
    stage: Stage | None
    state: MergeState
    size: int


def stop_now(scope: Scope, todo_id: int) -> None:
    """As `stop_worker`, but it also ends processes that no runner is left to end."""
    stop_worker(scope, todo_id)
    with _stopped(scope, require_job(scope, todo_id)):
        pass


def files_not_kept(scope: Scope, todo_id: int) -> list[str]:
    """What Discard would delete for good: ignored files, such as build output."""
    space = Workspace(scope, _job_on_disk(scope, todo_id))
    if not (space.job.folder and os.path.lexists(space.job.folder)):
        return []
    return [path for path in ignored_files(space.git) if path not in space.job.copied]


def discard(scope: Scope, todo_id: int) -> Discarded:
    """End the worker, keep a snapshot, and remove its worktree and branch. It can be undone.

    If the snapshot cannot be made, this raises, and the worker is only stopped.
    """
    scope.require_person("discard work")
    job = _job_on_disk(scope, todo_id)
    if _is_staged(scope, job):
        stop_worker(scope, todo_id)
    with _stopped(scope, job) as space:
        todo = progress.todo_of(scope, job)
        if (todo and finish_if_landed(space, todo)) or space.job.outcome != job.outcome:
            raise SoloError("conflict", f"#{todo_id} was merged or discarded meanwhile.")
        not_kept = files_not_kept(scope, todo_id)
        _keep_everything(space)
        finish_discarded(scope, space.job)
        space.job = current(scope, job)
        remove_if_finished(space)
    return Discarded(space.job, not_kept if space.job.is_removed else [])


def list_app_worktrees(scope: Scope) -> list[ListedWorktree]:
    listing = []
    for job in jobs_on_disk(scope):
        if job.folder:
            todo = next(iter(load_todos(scope, [job.todo_id])), None)
            stage = todo.stage if todo and not job.outcome else None
            state, size = _merge_state(Workspace(scope, job)), folder_size(Path(job.folder))
            listing.append(ListedWorktree(job, todo.title if todo else "", stage, state, size))
    return listing


def clean_worktrees(scope: Scope) -> list[WorkerJob]:
    """Remove those whose work is merged or discarded. Returns every finished job, as it now is."""
    finished = [job for job in jobs_on_disk(scope) if job.outcome]
    for job in finished:
        with holding(job_lock(scope, job)):
            remove_if_finished(Workspace(scope, current(scope, job)))
    return [current(scope, job) for job in finished]


def remove_if_finished(space: Workspace) -> None:
    """If it must stay, the job says why. The caller holds its lock."""
    if space.job.is_removed or not space.job.outcome:
        return
    try:
        if space.job.outcome == "unmerged":
            _require_merged(space)
        end_processes(space.job)
        progress.end_worker_session(space.scope, space.job)
        if space.job.folder:
            _remove(space)
        space.update(space.job._replace(is_removed=True, kept_because=""))
    except (SoloError, OSError) as error:
        space.update(space.job._replace(kept_because=str(error)))


@contextmanager
def _stopped(scope: Scope, job: WorkerJob) -> Iterator[Workspace]:
    """With its lock held, and none of its processes left."""
    # Before the lock, to cut short a step that holds it. After it, for an agent just launched.
    end_processes(job)
    with holding(job_lock(scope, job)):
        end_processes(job)
        progress.end_worker_session(scope, job)
        yield Workspace(scope, current(scope, job))


def _is_staged(scope: Scope, job: WorkerJob) -> bool:
    todo = progress.todo_of(scope, job)
    return todo is not None and todo.stage is not None


def _remove(space: Workspace) -> None:
    job = space.job
    _keep_everything(space)
    if os.path.lexists(job.folder):
        _require_merged(space)
        if beyond := beyond_snapshots(space.git, space.base()):
            raise GitError(
                f"No snapshot can hold {listed(beyond)}: a changed submodule or a nested "
                "repository. Move that out of the worktree first."
            )
        if job.outcome != "discarded":
            # Only Discard has told the person which ignored files go.
            keep = space.kept_folder.with_name(f"{space.kept_folder.name}-ignored")
            keep_ignored_text(space.git, job.copied, keep)
    remove_worktree(space.repository, Path(job.folder))
    remove_branch(space.repository, job.branch)


def _keep_everything(space: Workspace) -> None:
    job = space.job
    if not job.folder:
        return
    try:
        snapshot = space.save() if os.path.lexists(job.folder) else None
    except OSError as error:
        raise GitError(f"The work in {job.folder} cannot be saved: {error}.") from error
    # The worktree may be gone, or have left its branch.
    tip = space.repository.resolve(branch_ref(job.branch))
    if tip and not space.repository.contains(snapshot or job.snapshot_ref, tip):
        keep_commit(space.repository, job.snapshot_ref, tip)
        if snapshot:
            space.save()


def _require_merged(space: Workspace) -> None:
    if _merge_state(space) == "not merged":
        raise GitError(f"It holds work that is not on {space.job.target}. Merge or discard that.")


def _merge_state(space: Workspace) -> MergeState:
    job = space.job
    if job.outcome in ("discarded", "reverted"):
        return "discarded"
    with suppress(SoloError):
        if job.outcome and _is_all_on_target(space):
            return "merged"
    return "not merged"


def _is_all_on_target(space: Workspace) -> bool:
    job = space.job
    if not os.path.lexists(job.folder):
        git, branch = space.repository.without_writing(), branch_ref(job.branch)
        return job.outcome == "merged" or is_merged(git, branch, branch_ref(job.target))
    git = space.git.without_writing()
    tree = files_as_tree(git, space.left_out())
    if job.outcome == "merged" and job.landing and tree == git.resolve(f"{job.landing}^{{tree}}"):
        return True
    work = "HEAD" if tree == git.tree_of("HEAD") else private_commit(git, tree, ["HEAD"], "Work")
    return is_merged(git, work, branch_ref(job.target))


def _job_on_disk(scope: Scope, todo_id: int) -> WorkerJob:
    jobs = [job for job in jobs_on_disk(scope) if job.todo_id == todo_id]
    jobs = [job for job in jobs if job.folder or _is_staged(scope, job)]
    if not jobs:
        raise SoloError("not_found", f"#{todo_id} has no worker's worktree to discard.")
    return jobs[-1]
