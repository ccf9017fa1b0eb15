"""Completing and reopening, and the person's verdict on work in review."""

from typing import NamedTuple

from solo_desktop.core.history.events import select_events
from solo_desktop.core.leases.loading import lease_warning
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import present_sessions
from solo_desktop.core.todos.comments import add_comment, insert_comment, latest_comments
from solo_desktop.core.todos.families.derived import held_up_by, unblocked_among
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Resolution, Todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import transition, unfinished
from solo_desktop.core.work.line_comments import with_line_comments
from solo_desktop.core.work.stages import is_reserved
from solo_desktop.core.work.steering import send_back_to_worker
from solo_desktop.core.work.workplaces import note_sent_back
from solo_desktop.errors import SoloError


class Completion(NamedTuple):
    todo: Todo
    unblocked_ids: list[int]
    warning: str | None


def complete_todo(
    scope: Scope,
    todo_id: int,
    *,
    completed: bool = True,
    comment: str | None = None,
    force: bool = False,
    resolution: Resolution | None = None,
    duplicate_of_id: int | None = None,
) -> Completion:
    """Repeating it is harmless. For a question, the person's `comment` is the answer.

    To complete a todo without doing it, call `drop_todo`, which checks the last two arguments.
    """
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        warning = lease_warning(scope, todo.claim)
        finished = todo.status == "completed" or todo.in_review
        status = "completed" if completed else "open" if finished else todo.status
        resolved = replace(todo, resolution=resolution, duplicate_of_id=duplicate_of_id)
        kind, wanted = transition(scope, resolved if resolution else todo, status, force=force)
        comment = comment if comment and comment.strip() else None
        if wanted == todo:
            if comment and not _just_said(scope, todo_id, comment):
                add_comment(scope, todo_id, comment)
            return Completion(todo, [], warning)
        comment_id = None
        if comment:
            recipient_id = todo.author_id if kind == "todo_answered" else None
            comment_id = insert_comment(scope, db, todo_id, comment, recipient_id=recipient_id)
            if completed and kind != "todo_approved":
                wanted = replace(wanted, closing_comment_id=comment_id)
        held_up = held_up_by(db, todo) if wanted.status == "completed" else []
        saved = save_todo(scope, db, todo, wanted, kind, comment_id=comment_id)
        return Completion(saved, unblocked_among(db, held_up), warning)


def approve(scope: Scope, todo_id: int, comment: str | None = None, *, force: bool = False) -> Todo:
    with scope.write():
        _in_review(scope, todo_id)
        return complete_todo(scope, todo_id, comment=comment, force=force).todo


def send_back(scope: Scope, todo_id: int, comment: str) -> Todo:
    """Reopen it, and tell the agent that did the work, which keeps it while it is there.

    The comment comes first in the next brief, whoever takes the todo.
    """
    with scope.write() as db:
        scope.require_person("review work")
        todo, comment = load_todo(scope, todo_id), with_line_comments(scope, todo_id, comment)
        note_sent_back(scope, todo)
        if is_reserved(todo.stage):
            return send_back_to_worker(scope, todo, comment)
        _in_review(scope, todo_id)
        clauses = "WHERE e.todo_id = ? AND e.kind = 'todo_review_requested' ORDER BY e.id DESC"
        requests = select_events(db, f"{clauses} LIMIT 1", (todo_id,))
        agents = [each for each in requests if each.session_id in present_sessions(scope)]
        recipient_id = agents[0].actor_id if agents else None
        comment_id = insert_comment(scope, db, todo_id, comment, recipient_id=recipient_id)
        reopened = replace(
            unfinished(todo),
            status="open",
            returned_comment_id=comment_id,
            assignee_ids=tuple(each.session_id for each in agents),
        )
        return save_todo(scope, db, todo, reopened, "todo_sent_back", comment_id=comment_id)


def _in_review(scope: Scope, todo_id: int) -> Todo:
    scope.require_person("review work")
    todo = load_todo(scope, todo_id)
    if not todo.in_review:
        raise SoloError("invalid", f"#{todo_id} no longer waits for review. Look at it again.")
    return todo


def _just_said(scope: Scope, todo_id: int, comment: str) -> bool:
    recent = latest_comments(scope, todo_id, 5)
    return any((each.author_id, each.body) == (scope.actor.id, comment) for each in recent)
