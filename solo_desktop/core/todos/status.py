"""What a change of status means. Every route to completion comes through here."""

from typing import NamedTuple

from solo_desktop.core.history.events import Kind
from solo_desktop.core.inbox.messages import refuse_while_unread
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.limits import numbered
from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.projects.registry import get_project, working_folder
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.times import iso
from solo_desktop.core.todos.model import Status, Todo, Work
from solo_desktop.core.work.gate import request_merge
from solo_desktop.core.work.stages import is_reserved
from solo_desktop.core.work.workplaces import note_workplace
from solo_desktop.errors import SoloError


class Transition(NamedTuple):
    kind: Kind
    # The todo as it should be saved.
    todo: Todo


def transition(scope: Scope, todo: Todo, status: Status, *, force: bool = False) -> Transition:
    """`force` lets an agent pass another's lease, and the person pass unfinished blockers."""
    if status == todo.status:
        return Transition("todo_updated", todo)
    refuse_agents_on_questions(scope, todo)
    if status != "completed":
        moved = replace(unfinished(todo), status=status, work=None)
        return Transition("todo_reopened" if todo.status == "completed" else "todo_updated", moved)
    # A todo that will not be done need not wait, and nor does one for an ancestor in the backlog.
    waits = (todo.waiting_on or todo.subtasks_left) and not todo.resolution
    if waits and not (force and scope.actor.is_person):
        raise blocked(todo)
    done = replace(todo, status="completed", in_review=False, returned_comment_id=None)
    if is_reserved(todo.stage) and scope.actor.is_person and not todo.resolution:
        return Transition(*request_merge(scope, todo))
    if scope.actor.is_person:
        kind: Kind = "todo_approved" if todo.in_review else "todo_completed"
        return Transition("todo_answered" if todo.is_question else kind, done)
    if todo.in_review:
        return Transition("todo_review_requested", todo)
    refuse_under_foreign_lease(scope, todo, force=force)
    refuse_while_unread(scope, todo.id)
    if is_reserved(todo.stage):
        return Transition(*request_merge(scope, todo))
    if not todo.resolution:
        note_workplace(scope, todo.id, is_claim=False)
        done = replace(done, work=_work(scope))
    if needs_review(scope, todo):
        awaiting = replace(done, status="in_progress", in_review=True)
        return Transition("todo_review_requested", awaiting)
    return Transition("todo_completed", done)


def unfinished(todo: Todo) -> Todo:
    """Without what a completion, or a request for review, said about it."""
    return replace(
        todo, in_review=False, closing_comment_id=None, resolution=None, duplicate_of_id=None
    )


def needs_review(scope: Scope, todo: Todo) -> bool:
    return get_project(scope.store, todo.project_id).review if todo.review is None else todo.review


def is_own_question(scope: Scope, todo: Todo) -> bool:
    return todo.is_question and todo.author_session_id == scope.actor.session_id


def refuse_agents_on_questions(scope: Scope, todo: Todo) -> None:
    if todo.is_question and not scope.actor.is_person:
        raise SoloError(
            "forbidden",
            f"#{todo.id} is a question that only the person can answer. Wait for it with "
            "activity_list, or withdraw your own question with todo_delete.",
        )


def refuse_under_foreign_lease(scope: Scope, todo: Todo, *, force: bool) -> None:
    lease = todo.lease
    if force or scope.actor.is_person or lease is None or lease.by_person:
        return
    if lease.session_id != scope.actor.session_id:
        raise claimed(lease, "Leave a comment, or send force if you are sure.")


def claimed(lease: Lease, advice: str) -> SoloError:
    holder = "the person (You)" if lease.by_person else lease.holder
    until = f"is claimed by {holder} until {iso(lease.expires_at)}"
    state = until if lease.active else f"was last claimed by {holder}"
    return SoloError(
        "claimed",
        f"#{lease.todo_id} {state}. {advice}",
        holder=lease.holder,
        expires_at=iso(lease.expires_at),
    )


def blocked(todo: Todo) -> SoloError:
    if todo.waiting_on:
        inherited = "" if set(todo.waiting_on) <= set(todo.blocker_ids) else ", through its parent"
        why = (
            f"waits on {numbered(todo.waiting_on)}{inherited}. Complete that first, or remove the "
            "blocker if it no longer applies."
        )
    elif todo.subtasks_left:
        why = f"waits on its subtasks: {todo.progress} are completed. Complete the others first."
    else:
        why = f"is part of #{todo.shelved_with}, which is in the backlog. Open that first."
    return SoloError("blocked", f"#{todo.id} {why}", blocker_ids=list(todo.waiting_on[:100]))


def _work(scope: Scope) -> Work:
    folder = working_folder(scope)
    checkout = find_checkout(folder)
    if checkout is None:
        return Work(str(folder), "", "")
    return Work(str(checkout.root), checkout.branch(), checkout.commit())
