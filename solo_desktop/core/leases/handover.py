"""What earlier agents left of a todo, for whoever takes it up or reviews it."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.history.events import Event, select_events
from solo_desktop.core.leases.ending import former_holder_id
from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.notes import own_state_id
from solo_desktop.core.todos.comments import Comment, find_comment
from solo_desktop.core.todos.model import Todo, Work


class Attempt(NamedTuple):
    """Work that the person sent back from review."""

    request: Comment
    work: Work | None


class Unfinished(NamedTuple):
    """Where an agent was working when it lost or gave up the todo."""

    agent: str
    # Its commit is left empty: the edits may never have been committed.
    work: Work
    state: Scratchpad | None


def sent_back_attempts(scope: Scope, todo: Todo) -> list[Attempt]:
    """Oldest first."""
    work_by_request: dict[int | None, Work | None] = {}
    work = None
    for event in _standing_events(scope, todo):
        if "work" in event.changes:
            _, after = event.changes["work"]
            work = Work(*after) if after else None
        if event.kind == "todo_sent_back":
            work_by_request[event.comment_id] = work
    # An imported todo has its latest request, but no events.
    work_by_request.setdefault(todo.returned_comment_id, todo.work)
    requests = ((find_comment(scope, each), work) for each, work in work_by_request.items())
    return [Attempt(request, work) for request, work in requests if request]


def left_unfinished(scope: Scope, todo: Todo) -> Unfinished | None:
    """By the agent whose lease has lapsed, or else by the last other agent that had started it."""
    holder_id = todo.claim.lapsed.actor_id if todo.trouble and todo.claim.lapsed else None
    for event in reversed(_standing_events(scope, todo)):
        if holder_id or event.kind in ("todo_completed", "todo_review_requested"):
            break
        if (former_id := former_holder_id(event.changes)) != scope.actor.id:
            holder_id = former_id
    with scope.read() as db:
        for name, worktree, branch in db.rows(
            "SELECT a.name, worktree, branch FROM actors a JOIN sessions s ON s.id = a.session_id "
            "WHERE a.id = ? AND s.project_id = ?",
            (holder_id, scope.project_id),
        ):
            # The session's own record of its branch is only as new as its last call.
            checkout = find_checkout(Path(worktree)) if worktree else None
            work = Work(worktree, checkout.branch() if checkout else branch, "")
            state_id = own_state_id(
                scope._replace(actor=scope.actor._replace(id=holder_id or 0)), db
            )
            return Unfinished(name, work, load_scratchpad(scope, state_id) if state_id else None)
    return None


def _standing_events(scope: Scope, todo: Todo) -> list[Event]:
    with scope.read() as db:
        clauses = "WHERE e.todo_id = ? AND e.kind GLOB 'todo_*' AND NOT e.undone ORDER BY e.id"
        return select_events(db, clauses, (todo.id,))
