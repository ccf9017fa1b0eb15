"""What the ordinary rules for todos do differently while a worker has one."""

from solo_desktop.core.history.events import Kind
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo, Work
from solo_desktop.core.work.jobs import job_of_caller, require_job
from solo_desktop.core.work.stages import AT_REST, LANDING, STAGE_LABELS, Stage, is_reserved
from solo_desktop.errors import SoloError


def request_merge(scope: Scope, todo: Todo) -> tuple[Kind, Todo]:
    """In place of completing it: an agent asks for the merge, and the person approves it."""
    job = require_job(scope, todo.id)
    if todo.resolution:
        raise SoloError(
            "forbidden",
            f"#{todo.id} has a worker, so only the person can drop it.",
            "Say why in a comment. If it is yours, then call todo_lease_release.",
        )
    if not job.launches:
        raise SoloError(
            "invalid",
            f"The worker on #{todo.id} has not started, so there is nothing to merge. "
            "The person can discard it, and then complete the todo.",
        )
    work = todo.work or Work(job.folder, job.branch, "")
    done = replace(todo, status="in_progress", work=work, returned_comment_id=None)
    if scope.actor.is_person:
        return "todo_approved", replace(done, stage="merging")
    if todo.stage in LANDING:
        return "todo_merge_requested", todo
    if todo.stage in AT_REST:
        message = (
            f"The worker on #{todo.id} has been stopped, and only the person can go on with it."
        )
        raise SoloError("forbidden", message)
    return "todo_merge_requested", replace(done, stage="checking")


def with_stage(scope: Scope, todo: Todo, wanted: Todo) -> Todo:
    """`wanted`, with the stage that follows from its other changes. Every save comes here."""
    stage = wanted.stage if wanted.stage != todo.stage else _following(scope, todo, wanted)
    if not (is_reserved(stage) or is_reserved(todo.stage)):
        return wanted if stage == wanted.stage else replace(wanted, stage=stage)
    if scope.undoing and (wanted.stage, wanted.status) != (todo.stage, todo.status):
        message = "Its status follows a worker's code. Start, stop or discard the worker instead."
        raise SoloError("conflict", message)
    return replace(wanted, stage=stage, in_review=stage == "review")


def refuse_if_reserved(scope: Scope, todo: Todo) -> None:
    """A worker and its todo belong to each other: neither takes another."""
    own = job_of_caller(scope)
    if own and (own.todo_id != todo.id or own.outcome):
        message = f"You are the worker for #{own.todo_id}, and take no other work."
        raise SoloError("forbidden", message)
    if todo.stage and is_reserved(todo.stage):
        state = STAGE_LABELS[todo.stage].lower()
        advice = "It is yours already." if own else "Take other work."
        raise SoloError("claimed", f"#{todo.id} is reserved for its worker ({state}). {advice}")


def _following(scope: Scope, todo: Todo, wanted: Todo) -> Stage | None:
    # Only dropping it completes a worker's todo without a merge. Its work is then kept.
    if todo.stage is None or wanted.status == "completed" or wanted.project_id != todo.project_id:
        return None
    has_moved = wanted.status != todo.status
    if todo.stage == "queued":
        return None if has_moved or wanted.deleted else "queued"
    is_given_up = has_moved and wanted.status != "in_progress"
    if wanted.deleted or (is_given_up and scope.actor.is_person):
        return "stopped"
    # An agent that gives up a blocked todo is only stepping aside until it is unblocked.
    return "stuck" if is_given_up and not wanted.is_blocked else todo.stage
