"""From a todo that has been given to a worker, to its agent's process."""

from collections.abc import Callable

from solo_desktop.core.sessions.states import SessionState, begin_run
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.jobs import session_id_of
from solo_desktop.core.work.progress import WAS_BLOCKED, begin_work
from solo_desktop.workers.landing.checking import undo_unfinished_check
from solo_desktop.workers.landing.updating import ReturnedError, mark_merge_seen, update_branch
from solo_desktop.workers.preparing import prepare_worktree
from solo_desktop.workers.running.agent_commands import plan_agent
from solo_desktop.workers.running.launcher import Launcher, WorkerLaunch
from solo_desktop.workers.running.worker import RunningWorker
from solo_desktop.workers.shell import CancelledError
from solo_desktop.workers.workspace import Workspace


def start_worker(
    space: Workspace, launcher: Launcher, is_cancelled: Callable[[], bool]
) -> RunningWorker:
    """Each step is skipped if an earlier start finished it."""
    scope = space.scope
    prepare_worktree(space, is_cancelled)
    undo_unfinished_check(space)
    if space.job.reason == WAS_BLOCKED:
        _bring_in_blockers_work(space)
    job, folder, session_id = space.job, space.project_folder, session_id_of(scope, space.job) or 0
    plan = plan_agent(scope, job, session_id, folder, has_terminal=launcher.has_terminal)
    with scope.write():
        if is_cancelled() or not begin_work(scope, job):
            raise CancelledError
        begin_run(scope, session_id, expects_hooks=plan.expects_hooks)
    environment = space.environment("agent", plan.environment)
    process = launcher.launch(
        WorkerLaunch(job.todo_id, session_id, plan.words, folder, environment)
    )
    return RunningWorker(scope, job, process, plan.client, SessionState(session_id))


def _bring_in_blockers_work(space: Workspace) -> None:
    try:
        update_branch(space, load_todo(space.scope, space.job.todo_id))
    except ReturnedError as problem:
        space.update(space.job._replace(reason=f"{WAS_BLOCKED}\n{problem}"))
        mark_merge_seen(space)
