"""Taking back a Discard, or a merge."""

import os

from solo_desktop.core.history.events import Event
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.finishing import finish_reverted, latest_merge, reopen_job, require_free
from solo_desktop.core.work.jobs import current, ports_in_use, select_jobs
from solo_desktop.core.work.workplaces import target_of
from solo_desktop.errors import SoloError
from solo_desktop.workers.git.committing import signed_commit
from solo_desktop.workers.git.included_files import bring_back_changed, copy_included
from solo_desktop.workers.git.landing import (
    REVERT_TRAILER,
    advance_branch,
    find_landings,
    require_clear_way,
    reverted_tree,
)
from solo_desktop.workers.git.repository import branch_ref, branch_tip
from solo_desktop.workers.landing.merging import CLOCK_MARGIN_SECONDS
from solo_desktop.workers.landing.updating import subject
from solo_desktop.workers.ports import free_ports
from solo_desktop.workers.preparing import make_worktree
from solo_desktop.workers.workspace import (
    Workspace,
    holding,
    job_lock,
    merge_lock,
    project_repository,
)


def can_take_back(event: Event) -> bool:
    """The core's own undo cannot, since these need git. The two functions below do."""
    is_merge = event.kind == "todo_merged" and bool(event.changes["trailer"][1])
    return is_merge or event.kind == "todo_discarded"


def undo_discard(scope: Scope, todo_id: int) -> str:
    """Returns the worktree, with its branch and files as they were. Its worker is stopped."""
    scope.require_person("undo a Discard")
    discarded = select_jobs(
        scope, "todo_id = ? AND outcome = 'discarded' AND folder != ''", todo_id
    )
    if not discarded:
        raise SoloError("not_found", f"No work on #{todo_id} has been discarded.")
    with holding(job_lock(scope, discarded[-1])):
        space = Workspace(scope, current(scope, discarded[-1]))
        require_free(scope, todo_id)
        job, branch = space.job, branch_ref(space.job.branch)
        if job.is_removed and (os.path.lexists(job.folder) or space.repository.resolve(branch)):
            message = (
                f"Something else is now called {job.branch} or {job.folder}. Rename that first."
            )
            raise SoloError("conflict", message)
        if not os.path.lexists(job.folder):
            # Listed again first, so that a failure below leaves no worktree that the app forgets.
            space.update(space.job._replace(is_removed=False, kept_because="It is being restored."))
            make_worktree(space)
            copy_included(space.repository, space.git.folder)
            bring_back_changed(space.kept_folder, space.git.folder)
        with scope.write():
            space.update(space.job._replace(port=free_ports(space.job.folder, ports_in_use(scope))))
            reopen_job(scope, space.job)
    return space.job.folder


def undo_merge(scope: Scope, todo_id: int) -> str:
    """Add a commit that reverts the todo's, and reopen the todo. Returns that commit."""
    scope.require_person("undo a merge")
    repository = project_repository(scope)
    with holding(merge_lock(scope, repository)):
        todo, name = load_todo(scope, todo_id), latest_merge(scope, todo_id)
        if name is None:
            raise SoloError("not_found", f"The app has merged no commit for #{todo_id}.")
        jobs = [
            job for job in select_jobs(scope, "todo_id = ?", todo_id) if name[-6:] == job.key[:6]
        ]
        target = jobs[0].target if jobs else target_of(scope).branch
        landing = find_landings(repository, target, todo.created_at - CLOCK_MARGIN_SECONDS).get(
            name
        )
        if landing is None:
            raise SoloError("not_found", f"The commit for #{todo_id} is no longer on {target}.")
        revert = landing.commit
        if not landing.is_revert:
            tip = branch_tip(repository, target)
            tree = reverted_tree(repository, landing.commit, tip)
            require_clear_way(repository, target, tip, tree)
            message = (
                f'Revert "{subject(todo)}"\n\nThis reverts commit {landing.commit}.\n\n'
                f"{REVERT_TRAILER}: {name}\n"
            )
            revert = signed_commit(repository, tree, tip, message)
            advance_branch(repository, target, tip, revert)
        finish_reverted(scope, todo_id, next(iter(jobs), None), revert)
    return revert
