"""Making a job's worktree, and setting it up."""

import os
from collections.abc import Callable
from pathlib import Path

from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import load_settings
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.jobs import ports_in_use, select_jobs
from solo_desktop.core.work.line_comments import fenced
from solo_desktop.core.work.progress import record_place
from solo_desktop.core.work.settings import project_settings
from solo_desktop.errors import SoloError
from solo_desktop.workers.git.included_files import bring_back_changed, copy_included
from solo_desktop.workers.git.repository import branch_ref, branch_tip, list_worktrees
from solo_desktop.workers.git.snapshots import change_files, untracked_files
from solo_desktop.workers.git.worktrees import add_worktree, free_place, remove_worktree, slug
from solo_desktop.workers.ports import free_ports
from solo_desktop.workers.shell import run_line
from solo_desktop.workers.workspace import Workspace, stamp


def prepare_worktree(space: Workspace, is_cancelled: Callable[[], bool]) -> None:
    if not space.job.folder:
        _choose_place(space)
    elif not space.job.launches:
        _remove_if_half_made(space)
    if not os.path.lexists(space.job.folder):
        make_worktree(space)
    if not space.job.is_set_up:
        _set_up(space, is_cancelled)


def make_worktree(space: Workspace) -> None:
    """A new one, or one that was removed, with the files of its latest snapshot."""
    job, repository = space.job, space.repository
    snapshot = repository.resolve(job.snapshot_ref)
    start = f"{snapshot}^" if snapshot else job.base
    space.update(job._replace(is_set_up=False))
    git = add_worktree(repository, Path(job.folder), job.branch, start)
    if snapshot and git.resolve(f"{snapshot}^") == git.resolve(branch_ref(job.branch)):
        change_files(git, "HEAD", snapshot)


def worktrees_folder(scope: Scope) -> Path:
    """This project's. Many build tools fail on a space in a path, which macOS's data folder has."""
    home, chosen = scope.store.home, load_settings(scope.store).worktree_folder
    if chosen:
        parent = Path(chosen).expanduser()
        if not parent.is_absolute():
            raise SoloError("invalid", "Set worktree_folder to a whole path, or to nothing.")
    elif home.is_default and " " in str(home.path):
        parent = Path.home() / ".solo-desktop" / "worktrees"
    else:
        parent = home.path / "worktrees"
    name = slug(Path(get_project(scope.store, scope.project_id).path).name) or "project"
    return parent / f"{name}-{scope.project_id}"


def _choose_place(space: Workspace) -> None:
    scope, job, repository = space.scope, space.job, space.repository
    target = project_settings(scope).target_branch
    base, name = (
        branch_tip(repository, target),
        f"{job.todo_id} {load_todo(scope, job.todo_id).title}",
    )
    # A discarded attempt keeps its names, so that the Discard can be undone.
    taken = [each.branch for each in select_jobs(scope, "todo_id = ?", job.todo_id)]
    folder, branch = free_place(repository, worktrees_folder(scope), slug(name), taken)
    with scope.write():
        port = free_ports(str(folder), ports_in_use(scope))
        place = job._replace(folder=str(folder), branch=branch, target=target, base=base, port=port)
        space.job = record_place(scope, job, place)


def _remove_if_half_made(space: Workspace) -> None:
    """Git locks a worktree until it has checked all of its files out."""
    folder = Path(space.job.folder)
    if any(each.folder == folder and each.is_locked for each in list_worktrees(space.repository)):
        space.repository.run("worktree", "unlock", str(folder))
        remove_worktree(space.repository, folder)


def _set_up(space: Workspace, is_cancelled: Callable[[], bool]) -> None:
    git, settings = space.git, project_settings(space.scope)
    copied = {**space.job.copied, **copy_included(space.repository, git.folder)}
    bring_back_changed(space.kept_folder, git.folder)
    space.update(space.job._replace(copied=copied))
    if settings.setup_command:
        # Before the first launch, every file is set-up's, also those of an attempt that failed.
        earlier = set(untracked_files(git)) if space.job.launches else set()
        outcome = run_line(
            settings.setup_command,
            space.project_folder,
            space.environment("setup"),
            seconds=settings.command_seconds,
            is_cancelled=is_cancelled,
        )
        made = {path: stamp(git.folder / path) for path in set(untracked_files(git)) - earlier}
        space.update(space.job._replace(set_up_files=made))
        if not outcome.passed:
            message = f"The set-up command {outcome.ending}.\n{fenced(outcome.output)}"
            raise SoloError("invalid", message)
    space.update(space.job._replace(is_set_up=True))
