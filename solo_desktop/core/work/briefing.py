"""What a worker is told, beyond what any agent is told about a todo."""

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo, TodoRow
from solo_desktop.core.work.jobs import WorkerJob, job_of_caller, latest_job
from solo_desktop.core.work.runs import has_runner, load_run
from solo_desktop.core.work.settings import project_settings
from solo_desktop.core.work.stages import AWAITS_MERGE
from solo_desktop.core.work.workplaces import find_workplace

AWAITING_MERGE = (
    "The app now checks and merges the work, and then completes the todo. Change no more files, "
    "and end your turn. You will be told if it comes back to you."
)


def why_started_again(scope: Scope, todo: Todo) -> str:
    job = _own_job(scope, todo)
    return job.reason if job and job.launches > 1 else ""


def how_to_work(scope: Scope, todo: Todo) -> str:
    job = _own_job(scope, todo)
    if job is None:
        return ""
    check = "runs the project's check, " if project_settings(scope).check_command else ""
    return (
        f"You have a worktree of your own, {job.folder}, on the branch {job.branch}. Edit only "
        "there. Do not switch branches, stash or push. You need not commit: when you complete the "
        f"todo, the app commits your files, merges {job.target} in, {check}and lands the result. "
        "A conflict or a failure comes back to you. For servers, use the ports "
        f"{job.port} to {job.port + 9} (SOLO_PORT is the first)."
    )


def nothing_to_do(job: WorkerJob, todo: TodoRow | None) -> str:
    """For a worker that asks for work while its todo is out of its hands."""
    if todo and todo.is_blocked and todo.stage in ("working", "waiting"):
        state = "waits on another todo"
    elif todo and todo.stage in AWAITS_MERGE:
        state = "is being checked, reviewed or merged"
    else:
        state = "is finished or stopped"
    return (
        f"Your todo, #{job.todo_id}, {state}, and a worker takes no other. End your turn, and "
        "change no more files. You will be told if it comes back to you."
    )


def what_follows_dispatch(scope: Scope) -> str:
    if pause := load_run(scope).pause:
        return f"Nothing starts until the person resumes the run. {pause}"
    waiting = "Wait for them with `solo-desktop wait --todo ID` in a background shell."
    if has_runner(scope):
        return waiting
    return f"They start while the window is open, or the person runs `solo-desktop run`. {waiting}"


def where_it_is(scope: Scope, blocker: Todo) -> str:
    """For the brief of a todo that waited on `blocker`."""
    if blocker.work is None:
        return ""
    place, done = find_workplace(scope, blocker.id), f"Done in {blocker.work.describe()}."
    is_uncommitted = place is not None and place.base == blocker.work.commit
    caution = (
        " That commit is older than the work, which was not committed." if is_uncommitted else ""
    )
    if blocker.is_unmerged:
        return f"{done} It is not merged yet.{caution}"
    job = latest_job(scope, blocker.id)
    if job and job.outcome == "merged":
        commit = blocker.work.commit[:12]
        return f"Merged into {job.target} as {commit}." if commit else "It changed no file."
    return f"{done} It may not be merged into yours.{caution}"


def _own_job(scope: Scope, todo: Todo) -> WorkerJob | None:
    job = job_of_caller(scope) if todo.stage else None
    return job if job and job.todo_id == todo.id else None
