"""How a job ends, and how that is taken back. The caller has done, or will do, the part in git."""

import zlib

from solo_desktop.core.history.events import record_event, select_events
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.comments import insert_comment
from solo_desktop.core.todos.loading import load_todo, load_todos
from solo_desktop.core.todos.model import Todo, TodoRow, Work
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import blocked, unfinished
from solo_desktop.core.work.jobs import WorkerJob, current, open_job, save_job, session_id_of
from solo_desktop.core.work.progress import record_place
from solo_desktop.core.work.runs import load_run, pause_run, save_run
from solo_desktop.core.work.workplaces import find_workplace, forget_workplace, save_workplace
from solo_desktop.errors import SoloError


def trailer_prefix(todo: TodoRow) -> str:
    """Ids repeat in other people's databases, so the time of its creation is part of it."""
    return f"{todo.id}-{zlib.crc32(repr(todo.created_at).encode()):08x}-"


def trailer(todo: TodoRow, key: str) -> str:
    """Names one attempt at one todo in a commit's message. It survives a restore and a rebase."""
    return trailer_prefix(todo) + key[:6]


def latest_merge(scope: Scope, todo_id: int) -> str | None:
    """The trailer of the todo's latest merge, unless that was undone."""
    with scope.read() as db:
        kinds = "('todo_merged', 'todo_merge_undone')"
        clauses = f"WHERE e.todo_id = ? AND e.kind IN {kinds} ORDER BY e.id DESC LIMIT 1"
        events = select_events(db, clauses, (todo_id,))
    return next((each.changes["trailer"][1] for each in events), None)


def known_merges(scope: Scope) -> set[str]:
    """The trailers of every merge that this database has recorded, in any project."""
    with scope.read() as db:
        sql = "SELECT json_extract(changes, '$.trailer[1]') FROM events WHERE kind = 'todo_merged'"
        return set(db.column(sql))


def finish_merged(scope: Scope, todo_id: int, landed: Work, trailer: str) -> None:
    """The todo's code is on the target, so it is completed. With no changes, there is no commit."""
    with scope.write() as db:
        job = open_job(scope, todo_id)
        if job and trailer.endswith(job.key[:6]):
            save_job(scope, job, job._replace(outcome="merged", landing=landed.commit, reason=""))
            save_run(scope, load_run(scope)._replace(failures=0))
        for todo in load_todos(scope, [todo_id]):
            done = replace(_completed(todo), work=landed)
            facts = {"trailer": [None, trailer if landed.commit else None]}
            if done == todo and latest_merge(scope, todo_id) != trailer:
                record_event(scope, db, "todo_merged", facts, todo_id=todo_id)
            save_todo(scope, db, todo, done, "todo_merged", facts=facts)
            if place := find_workplace(scope, todo_id):
                save_workplace(scope, place._replace(is_unmerged=False))


def finish_unmerged(scope: Scope, job: WorkerJob, commit: str) -> Todo:
    """For a person who merges by pull request. The worktree and its branch stay."""
    scope.require_person("approve work")
    with scope.write() as db:
        todo = load_todo(scope, job.todo_id)
        if todo.is_blocked:
            raise blocked(todo)
        save_job(scope, job, job._replace(outcome="unmerged", reason=""))
        done = replace(_completed(todo), work=Work(job.folder, job.branch, commit))
        return save_todo(scope, db, todo, done, "todo_approved")


def finish_discarded(scope: Scope, job: WorkerJob) -> None:
    """An unfinished todo is open again, for a fresh attempt."""
    scope.require_person("discard work")
    with scope.write() as db:
        was_open = not current(scope, job).outcome
        save_job(scope, job, job._replace(outcome="discarded"))
        for todo in load_todos(scope, [job.todo_id]):
            place = find_workplace(scope, todo.id)
            if place and place.worktree == job.folder:
                forget_workplace(scope, todo.id)
            if was_open and todo.stage:
                wanted = _reopened(scope, todo, job)
                save_todo(scope, db, todo, wanted, "todo_discarded", ends_lease=True)


def reopen_job(scope: Scope, job: WorkerJob) -> None:
    """Take a Discard back. The todo is its worker's again, and stopped."""
    scope.require_person("undo a Discard")
    with scope.write() as db:
        todo = require_free(scope, job.todo_id)
        for queued in filter(None, [open_job(scope, todo.id)]):
            save_job(scope, queued, queued._replace(outcome="discarded", is_removed=True))
        record_place(scope, job, job._replace(outcome="", is_removed=False, kept_because=""))
        wanted = replace(_as_finished_before(scope, todo), status="in_progress", stage="stopped")
        save_todo(scope, db, todo, wanted, "todo_discard_undone")


def require_free(scope: Scope, todo_id: int) -> Todo:
    todo = load_todo(scope, todo_id)
    if todo.status == "completed" or todo.stage not in (None, "queued") or todo.agents_lease:
        raise SoloError(
            "conflict",
            f"#{todo_id} has been completed or taken up again since. Reopen it, or discard the "
            "newer work, first.",
        )
    return todo


def finish_reverted(scope: Scope, todo_id: int, job: WorkerJob | None, revert: str) -> None:
    """Its merge has been reverted, so the todo is open again. Later work may have built on it."""
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        if job and job.outcome == "merged":
            save_job(scope, job, job._replace(outcome="reverted"))
        forget_workplace(scope, todo_id)
        text = f"The merge was undone by commit {revert[:12]}."
        comment_id, facts = insert_comment(scope, db, todo_id, text), {"trailer": [None, None]}
        wanted = _reopened(scope, todo, job) if todo.status == "completed" else todo
        if wanted == todo:
            record_event(scope, db, "todo_merge_undone", facts, todo_id=todo_id)
        save_todo(scope, db, todo, wanted, "todo_merge_undone", comment_id=comment_id, facts=facts)
        if load_run(scope).is_on:
            pause_run(scope, f"The merge of #{todo_id} was undone.")


def _as_finished_before(scope: Scope, todo: Todo) -> Todo:
    """With what its worker had said on finishing, if the latest Discard took that away."""
    with scope.read() as db:
        clauses = "WHERE e.todo_id = ? AND e.kind = 'todo_discarded' ORDER BY e.id DESC LIMIT 1"
        events = select_events(db, clauses, (todo.id,))
    before = {name: old for event in events for name, (old, _) in event.changes.items()}
    work = Work(*before["work"]) if before.get("work") else None
    return replace(todo, work=work, closing_comment_id=before.get("closing_comment_id"))


def _completed(todo: Todo) -> Todo:
    return replace(todo, status="completed", stage=None, in_review=False, returned_comment_id=None)


def _reopened(scope: Scope, todo: Todo, job: WorkerJob | None) -> Todo:
    worker = session_id_of(scope, job) if job else None
    return replace(
        unfinished(todo),
        status="backlog" if todo.status == "backlog" else "open",
        stage=None,
        work=None,
        returned_comment_id=None,
        assignee_ids=tuple(each for each in todo.assignee_ids if each != worker),
    )
