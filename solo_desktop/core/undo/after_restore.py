"""After a restore, the todos are the backup's, while jobs and worktrees are as they were."""

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todos
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.work.jobs import jobs_on_disk, open_job
from solo_desktop.core.work.progress import record_place
from solo_desktop.core.work.runs import latest_restore, load_run, save_run
from solo_desktop.core.work.stages import AT_REST, is_reserved


def was_restored(scope: Scope) -> bool:
    return latest_restore(scope) > load_run(scope).restore_event


def pause_after_restore(scope: Scope) -> None:
    """The person decides whether work goes on from the older plan."""
    with scope.write() as db:
        if not was_restored(scope):
            return
        run = load_run(scope)._replace(restore_event=latest_restore(scope))
        staged = db.column(_STAGED, (scope.project_id,))
        todos = load_todos(scope, staged)
        if run.is_on or any(todo.stage not in ("review", *AT_REST) for todo in todos):
            run = run._replace(pause="A backup was restored.")
        save_run(scope, run)
        for todo in todos:
            # The backup's approval was for files that may have changed since.
            if todo.stage == "merging":
                save_todo(scope, db, todo, replace(todo, stage="checking"))


_STAGED = "SELECT id FROM todos WHERE project_id = ? AND stage IS NOT NULL"


def match_stages_to_jobs(scope: Scope) -> None:
    """Give a todo a stage if, and only if, it has an open job."""
    with scope.write() as db:
        for todo in load_todos(scope, db.column(_STAGED, (scope.project_id,))):
            if open_job(scope, todo.id) is None:
                free = replace(todo, status="open", stage=None, work=None, assignee_ids=())
                save_todo(scope, db, todo, free, ends_lease=True)
        for job in jobs_on_disk(scope):
            for todo in load_todos(scope, [job.todo_id] if job.folder and not job.outcome else []):
                if not is_reserved(todo.stage) and todo.status != "completed":
                    record_place(scope, job, job)
                    halted = replace(todo, status="in_progress", stage="halted", work=None)
                    save_todo(scope, db, todo, halted, ends_lease=True)
