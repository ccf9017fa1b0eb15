"""The steps by which the runner moves a worker's todo along, up to its review."""

from pathlib import Path

from solo_desktop.core.history.events import Kind
from solo_desktop.core.inbox.messages import mark_seen
from solo_desktop.core.inbox.notices import notify
from solo_desktop.core.leases.claiming import WORK_TTL, write_lease
from solo_desktop.core.limits import NAME, shortened
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Actor, Scope
from solo_desktop.core.sessions.lifecycle import (
    actor_of,
    end_session,
    get_session,
    named_author,
    revive_session,
    start_session,
)
from solo_desktop.core.sessions.waking import ask_to_wake
from solo_desktop.core.todos.comments import insert_comment
from solo_desktop.core.todos.loading import load_todo, load_todos
from solo_desktop.core.todos.model import Todo, Work
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.work.jobs import WorkerJob, current, ensure_job, save_job, session_id_of
from solo_desktop.core.work.runs import load_run, save_run
from solo_desktop.core.work.stages import LANDING, Stage
from solo_desktop.core.work.workplaces import Workplace, save_workplace
from solo_desktop.markdown.decoding import storable

RUNNER_NAME = "Solo Desktop"
MOST_FAILURES = 3
WAS_BLOCKED = "What this todo waited on is finished, and any code for it has been merged in."
# Not the person's, so that the runner passes over the todos that are assigned to them.
_NO_SESSION = -1
_NOTICE_LENGTH = 300
_DROP_NOTICES = "DELETE FROM notices WHERE todo_id = ? AND comment_id IS NULL"


def as_runner(scope: Scope) -> Scope:
    """What the app does by itself has its own name in the log, and none of the person's rights."""
    with scope.read() as db:
        sql = "SELECT id FROM actors WHERE session_id IS NULL AND name = ?"
        actor_id = db.value(sql, (RUNNER_NAME,))
    if actor_id is None:
        with scope.write() as db:
            actor_id = named_author(db, RUNNER_NAME)
    return Scope(scope.store, scope.project_id, Actor(actor_id, RUNNER_NAME, _NO_SESSION))


def todo_of(scope: Scope, job: WorkerJob) -> Todo | None:
    """None once the job is finished, or its todo has been deleted or moved."""
    with scope.read():
        found = [] if current(scope, job).outcome else load_todos(scope, [job.todo_id])
    return next(iter(found), None)


def todo_at(scope: Scope, job: WorkerJob, *stages: Stage) -> Todo | None:
    """The job's todo, if it is still at one of these stages."""
    todo = todo_of(scope, job)
    return todo if todo and todo.stage in stages else None


def move(scope: Scope, job: WorkerJob, sources: tuple[Stage, ...], stage: Stage) -> bool:
    """False if the todo has left `sources` meanwhile."""
    with scope.write() as db:
        if todo := todo_at(scope, job, *sources):
            save_todo(scope, db, todo, replace(todo, stage=stage))
        return todo is not None


def begin_start(scope: Scope, todo_id: int, agent: str) -> WorkerJob:
    """Give the todo to its worker's session, which holds the lease from now on."""
    with scope.write() as db:
        todo, job = load_todo(scope, todo_id), ensure_job(scope, todo_id)
        job = save_job(scope, job, job._replace(agent=job.agent or agent))
        process, session_id = scope.store.presence.own(), session_id_of(scope, job)
        if session_id is None:
            name = shortened(f"#{todo.id} {todo.title}", NAME // 2)
            session_id = start_session(
                scope, client=job.agent, name=name, key=job.key, process=process
            ).id
        revive_session(scope, session_id, process)
        assignees = tuple(dict.fromkeys((*todo.assignee_ids, session_id)))
        wanted = replace(todo, status="in_progress", stage="starting", assignee_ids=assignees)
        save_todo(scope, db, todo, wanted)
        give_lease(scope, job)
        return job


def give_lease(scope: Scope, job: WorkerJob) -> Actor | None:
    """Returns the worker. It takes the place of the window's lease."""
    session_id = session_id_of(scope, job)
    if session_id is None:
        return None
    with scope.write() as db:
        worker = actor_of(db, get_session(scope, session_id))
        lease = load_todo(scope, job.todo_id).claim.of_agent
        token = lease.token if lease and lease.session_id == session_id else None
        db.execute("DELETE FROM leases WHERE todo_id = ?", (job.todo_id,))
        write_lease(
            scope._replace(actor=worker), db, job.todo_id, WORK_TTL, token, started_work=True
        )
        return worker


def record_place(scope: Scope, job: WorkerJob, wanted: WorkerJob) -> WorkerJob:
    """Before the worktree is made, so that a crash leaves none that the app does not know."""
    with scope.write() as db:
        place = Workplace(job.todo_id, wanted.folder, wanted.branch, wanted.base, is_unmerged=True)
        save_workplace(scope, place)
        if session_id := session_id_of(scope, job):
            db.update(
                "sessions", session_id, worktree=str(Path(wanted.folder)), branch=wanted.branch
            )
        return save_job(scope, job, wanted)


def begin_work(scope: Scope, job: WorkerJob) -> bool:
    """The agent is about to be launched. False if the todo has been stopped meanwhile."""
    with scope.write() as db:
        todo, job = todo_at(scope, job, "starting"), current(scope, job)
        if todo is None:
            return False
        save_job(scope, job, job._replace(launches=job.launches + 1))
        save_todo(scope, db, todo, replace(todo, stage="working"))
        # Its brief says how things stand now, so these would only repeat or contradict it.
        mark_seen(scope, list(filter(None, [todo.returned_comment_id])))
        db.execute(_DROP_NOTICES, (todo.id,))
        return True


def end_worker_session(scope: Scope, job: WorkerJob) -> None:
    if session_id := session_id_of(scope, job):
        end_session(scope, session_id)


def start_again(scope: Scope, job: WorkerJob, reason: str) -> None:
    """Its worker has gone through no fault of its own."""
    with scope.write():
        job = current(scope, job)
        todo = todo_at(scope, job, "starting", "working")
        if todo and move(scope, job, ("starting", "working"), "waiting") and job.launches:
            save_job(scope, job, job._replace(reason=WAS_BLOCKED if todo.is_blocked else reason))


def fail_start(scope: Scope, job: WorkerJob, cause: str) -> None:
    """The worker could not start, or exited with its todo unfinished."""
    with scope.write() as db:
        todo, job = todo_at(scope, job, "starting", "working"), current(scope, job)
        if todo is None:
            return
        job = save_job(
            scope, job, job._replace(failed_starts=job.failed_starts + 1, reason=storable(cause))
        )
        if job.failed_starts >= MOST_FAILURES:
            give_up(scope, job, f"The worker failed {MOST_FAILURES} times. The last time: {cause}")
        else:
            save_todo(scope, db, todo, replace(todo, stage="waiting"), "todo_start_failed")


def return_work(scope: Scope, job: WorkerJob, cause: str) -> None:
    """A conflict or a failed check goes back to the worker, a few times, and then to the person."""
    with scope.write():
        todo, job = todo_at(scope, job, *LANDING), current(scope, job)
        if todo is None:
            return
        returned = job.returned_checks + 1
        job = save_job(scope, job, job._replace(returned_checks=returned, failed_starts=0))
        if returned >= MOST_FAILURES:
            give_up(scope, job, f"The work failed {MOST_FAILURES} times. The last time: {cause}")
        else:
            hand_back(scope, job, todo, cause, "todo_returned")


def hand_back(scope: Scope, job: WorkerJob, todo: Todo, text: str, kind: Kind) -> Todo:
    """To the same worker: as a message if it still runs, and at the top of its brief."""
    with scope.write() as db:
        worker = give_lease(scope, job)
        is_running = worker is not None and get_session(scope, worker.session_id).running
        recipient_id = None
        # One may say to stop work, from when the todo went to review.
        db.execute(_DROP_NOTICES, (todo.id,))
        if worker and is_running:
            ask_to_wake(scope, worker.session_id)
            if scope.actor.is_person:
                recipient_id = worker.id
            else:
                news = shortened(storable(text).partition("\n")[0], _NOTICE_LENGTH)
                notify(db, worker.id, f"{news} Call todo_next for the details.", todo_id=todo.id)
        comment_id = insert_comment(scope, db, todo.id, storable(text), recipient_id=recipient_id)
        save_job(scope, job, job._replace(shown_tree="", reason=""))
        todo = load_todo(scope, todo.id)
        wanted = replace(
            todo,
            status="in_progress",
            stage="working" if is_running else "waiting",
            work=None,
            closing_comment_id=None,
            returned_comment_id=comment_id,
        )
        return save_todo(scope, db, todo, wanted, kind, comment_id=comment_id)


def give_up(scope: Scope, job: WorkerJob, cause: str) -> None:
    """It goes to Needs you, and the runner leaves it. A few in a row pause the run."""
    with scope.write():
        if not _needs_person(scope, job, "stuck", cause, "todo_stuck"):
            return
        run = load_run(scope)
        run = run._replace(failures=run.failures + 1)
        if run.failures >= MOST_FAILURES and not run.pause:
            run = run._replace(pause=f"{run.failures} todos in a row have failed.")
        save_run(scope, run)


def hold(scope: Scope, job: WorkerJob, cause: str) -> None:
    with scope.write():
        if todo_at(scope, job, "checking") or current(scope, job).reason != storable(cause):
            _needs_person(scope, job, "held", cause, "todo_merge_held")


def await_review(scope: Scope, job: WorkerJob, cause: str = "", commit: str = "") -> None:
    """`cause` says why, where that is not just the setting. `commit` is what was checked."""
    with scope.write():
        if todo_at(scope, job, *LANDING):
            _needs_person(scope, job, "review", cause, "todo_review_requested", commit)
            save_run(scope, load_run(scope)._replace(failures=0))


def _needs_person(
    scope: Scope, job: WorkerJob, stage: Stage, cause: str, kind: Kind, commit: str = ""
) -> bool:
    with scope.write() as db:
        todo, job = todo_at(scope, job, "starting", "working", *LANDING), current(scope, job)
        if todo is None:
            return False
        cause = storable(cause)
        save_job(scope, job, job._replace(reason=cause))
        work = Work(job.folder, job.branch, commit) if commit else todo.work
        wanted = replace(todo, stage=stage, work=work)
        comment_id = insert_comment(scope, db, todo.id, cause) if cause and wanted != todo else None
        save_todo(scope, db, todo, wanted, kind, comment_id=comment_id)
        return True
