"""Making the todos agree with the repository and the processes, after a crash or a restore."""

from contextlib import suppress
from pathlib import Path

from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todos
from solo_desktop.core.todos.model import Work
from solo_desktop.core.undo.after_restore import match_stages_to_jobs
from solo_desktop.core.work import progress
from solo_desktop.core.work.finishing import (
    finish_merged,
    finish_reverted,
    known_merges,
    latest_merge,
    trailer_prefix,
)
from solo_desktop.core.work.jobs import jobs_on_disk, latest_job
from solo_desktop.core.work.settings import project_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.locks import is_held
from solo_desktop.workers.git.landing import find_landings
from solo_desktop.workers.landing.merging import CLOCK_MARGIN_SECONDS
from solo_desktop.workers.processes import end_tree
from solo_desktop.workers.workspace import (
    Workspace,
    end_processes,
    job_lock,
    project_repository,
    tree_name,
    wait_for_git,
)

RESTARTED = "The app was restarted while you worked. Your files are as you left them."


def end_survivors(scope: Scope) -> None:
    """What an earlier runner left running. Its death counts against no worker."""
    jobs = [job for job in jobs_on_disk(scope) if job.folder]
    if not jobs:
        return
    # `todo approve` may be checking one of them right now.
    free = [job for job in jobs if not is_held(job_lock(scope, job).path)]
    end_tree(*(tree_name(job, "agent") for job in jobs))
    end_processes(*free)
    wait_for_git(*free)
    for job in jobs:
        progress.end_worker_session(scope, job)
        progress.start_again(scope, job, RESTARTED)
    for job in free:
        if (
            progress.todo_at(scope, job, "waiting", "checking", "merging")
            and Path(job.folder).exists()
        ):
            with suppress(SoloError, OSError):
                space = Workspace(scope, job)
                # A git that was killed leaves this behind, and every later one would refuse.
                (space.git.own_folder / "index.lock").unlink(missing_ok=True)


def reconcile(scope: Scope) -> None:
    """The target's trailers are the truth, so that merged work is never done twice."""
    target = project_settings(scope).target_branch
    since = get_project(scope.store, scope.project_id).created_at - CLOCK_MARGIN_SECONDS
    landings = find_landings(project_repository(scope), target, since) if target else {}
    known = known_merges(scope)
    # Oldest first, so that each todo ends at its latest.
    for name, landing in reversed(landings.items()):
        number = name.partition("-")[0]
        if (name in known and not landing.is_revert) or not number.isdecimal() or number[18:]:
            continue
        with scope.write():
            for todo in load_todos(scope, [int(number)]):
                job = latest_job(scope, todo.id)
                if not name.startswith(trailer_prefix(todo)):
                    continue
                if not landing.is_revert:
                    work = Work("", target, landing.commit)
                    finish_merged(scope, todo.id, work, name)
                elif latest_merge(scope, todo.id) == name:
                    finish_reverted(scope, todo.id, job, landing.commit)
    match_stages_to_jobs(scope)
