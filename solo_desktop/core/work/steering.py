"""What the person, or a lead that they allow to, asks of workers. The runner then does it."""

from collections.abc import Sequence

from solo_desktop.core.history.events import latest_event_id
from solo_desktop.core.limits import clean_tags
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo, load_todos
from solo_desktop.core.todos.model import Todo, TodoRow
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import claimed
from solo_desktop.core.work.jobs import (
    WorkerJob,
    ensure_job,
    job_of_caller,
    jobs_on_disk,
    require_job,
    save_job,
)
from solo_desktop.core.work.progress import hand_back
from solo_desktop.core.work.runs import (
    RunChoice,
    latest_restore,
    load_run,
    require_agreed,
    save_run,
)
from solo_desktop.core.work.scheduling import load_schedule
from solo_desktop.core.work.settings import project_settings
from solo_desktop.core.work.stages import AT_REST, UNDER_WAY, Stage
from solo_desktop.errors import SoloError

_STOPPED = "The person stopped you, and has now started you again."


def start_workers(scope: Scope, todo_ids: Sequence[int], agent: str = "") -> None:
    """Queue these todos, or start their stopped workers again. All of them, or none.

    For a todo that is held back by a blocker's unmerged work, this is the person's go.
    """
    scope.require_person("start a worker")
    with scope.write() as db:
        require_agreed(scope)
        for todo in (load_todo(scope, todo_id) for todo_id in todo_ids):
            if todo.stage in AT_REST:
                _start_again(scope, require_job(scope, todo.id), todo)
            elif todo.stage in (None, "queued"):
                job = _queue(scope, todo)
                save_job(scope, job, job._replace(by_person=True, agent=agent or job.agent))
        while held_by := set(map(load_schedule(scope).after_unmerged.get, todo_ids)) - {None}:
            sql = "UPDATE workplaces SET holds_dependents = 0 WHERE todo_id = ?"
            db.executemany(sql, [(blocker_id,) for blocker_id in held_by])


def dispatch(scope: Scope, todo_ids: Sequence[int]) -> None:
    """A lead queues these todos. Each starts once it is ready. All of them, or none."""
    with scope.write():
        todos = [load_todo(scope, todo_id) for todo_id in dict.fromkeys(todo_ids)]
        if not project_settings(scope).leads_may_dispatch:
            raise SoloError(
                "disabled",
                "Agents may not start workers in this project. The person can allow it with "
                "`solo-desktop project set leads_may_dispatch on`.",
            )
        if job_of_caller(scope):
            raise SoloError("forbidden", "A worker cannot dispatch. Create the todo instead.")
        require_agreed(scope)
        for todo in todos:
            if todo.stage in AT_REST:
                message = (
                    f"The worker on #{todo.id} was stopped. Only the person can start it again."
                )
                raise SoloError("forbidden", message)
            if todo.stage is None:
                _refuse_if_anothers(scope, todo)
                _queue(scope, todo)


def can_start(todo: TodoRow) -> bool:
    """Whether `start_workers` would do something. A blocked todo is queued until it is ready."""
    if todo.stage is not None:
        return todo.stage in AT_REST or todo.stage == "queued"
    is_for_person = todo.is_question or todo.in_review
    return not (is_for_person or todo.agents_lease or todo.status == "completed")


def stop_worker(scope: Scope, todo_id: int) -> None:
    """Its work is kept. It stays stopped, through runs and restarts, until the person starts it."""
    scope.require_person("stop a worker")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        if todo.stage is None:
            raise SoloError("invalid", f"No worker has #{todo_id}, and it is not queued for one.")
        stage: Stage | None = None if todo.stage == "queued" else "stopped"
        save_todo(scope, db, todo, replace(todo, stage=stage))


def start_run(scope: Scope, choice: RunChoice) -> None:
    """Switch the run on. Workers that were stopped with the last run go on."""
    scope.require_person("start a run")
    choice = choice._replace(tags=clean_tags(choice.tags))
    with scope.write() as db:
        require_agreed(scope)
        for todo_id in filter(None, (*choice.todo_ids, choice.parent_id)):
            load_todo(scope, todo_id)
        run = load_run(scope)
        # A run that is still on was cut short, by a crash for example. This continues it.
        since = run.since_event if run.is_on else latest_event_id(db)
        run = run._replace(is_on=True, pause="", choice=choice, since_event=since, failures=0)
        save_run(scope, run._replace(restore_event=max(run.restore_event, latest_restore(scope))))
        _continue_halted(scope)


def resume_run(scope: Scope) -> None:
    scope.require_person("resume a run")
    with scope.write():
        save_run(scope, load_run(scope)._replace(pause="", failures=0))
        _continue_halted(scope)


def stop_run(scope: Scope) -> list[int]:
    """Switch the run off, empty the queue, and stop every worker until the next run.

    Returns the todos that were queued or under way.
    """
    scope.require_person("stop a run")
    with scope.write() as db:
        save_run(scope, load_run(scope)._replace(is_on=False, pause="", choice=RunChoice()))
        todos = load_todos(scope, [job.todo_id for job in jobs_on_disk(scope)])
        stopped = [todo for todo in todos if todo.stage in UNDER_WAY]
        for todo in stopped:
            stage: Stage | None = None if todo.stage == "queued" else "halted"
            save_todo(scope, db, todo, replace(todo, stage=stage))
        return [todo.id for todo in stopped]


def send_back_to_worker(scope: Scope, todo: Todo, text: str) -> Todo:
    """From review, or from any stage at which it waits for the person."""
    with scope.write():
        job = require_job(scope, todo.id)
        if todo.stage not in ("review", "held", *AT_REST):
            raise SoloError(
                "invalid", f"#{todo.id} no longer waits for you. Comment on it instead."
            )
        job = save_job(scope, job, job._replace(failed_starts=0, returned_checks=0))
        return hand_back(scope, job, todo, text, "todo_sent_back")


def _continue_halted(scope: Scope) -> None:
    schedule = load_schedule(scope)
    for todo in schedule.staged:
        if todo.stage == "halted" and schedule.is_chosen(todo):
            _start_again(scope, require_job(scope, todo.id), load_todo(scope, todo.id))


def _start_again(scope: Scope, job: WorkerJob, todo: Todo) -> None:
    """Work that was finished is checked again. If it still fails, it goes back to its worker."""
    with scope.write() as db:
        reason = job.reason if todo.stage == "stuck" else _STOPPED
        fresh = job._replace(failed_starts=0, returned_checks=0, last_check=None, reason=reason)
        save_job(scope, job, fresh)
        stage: Stage = "checking" if todo.work else "waiting"
        save_todo(scope, db, todo, replace(todo, status="in_progress", stage=stage))


def _queue(scope: Scope, todo: Todo) -> WorkerJob:
    if todo.is_question or todo.status == "completed" or todo.in_review:
        what = "a question" if todo.is_question else "finished"
        raise SoloError("invalid", f"#{todo.id} is {what}, so no worker can take it.")
    if todo.agents_lease:
        raise claimed(todo.agents_lease, "Release it first.")
    with scope.write() as db:
        wanted = replace(todo, status="open", stage="queued")
        save_todo(scope, db, todo, wanted, "todo_dispatched", ends_lease=todo.stage is None)
        job = ensure_job(scope, todo.id)
        return save_job(scope, job, job._replace(by_person=False))


def _refuse_if_anothers(scope: Scope, todo: Todo) -> None:
    if todo.status != "open" or set(todo.assignee_ids) - {scope.actor.session_id}:
        raise SoloError(
            "invalid",
            f"#{todo.id} is not open, or is assigned to someone else. Dispatch only open todos "
            "that are free.",
        )
