"""Changing a todo's fields, assignees and blockers."""

from collections.abc import Sequence
from typing import Any

from solo_desktop.core import limits
from solo_desktop.core.history.conflicts import check_revision
from solo_desktop.core.history.events import Kind, merge_autosave
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import resolve_assignee
from solo_desktop.core.todos.loading import load_todo, no_such_todo
from solo_desktop.core.todos.model import Priority, Status, Todo
from solo_desktop.core.todos.saving import has_todo, save_todo
from solo_desktop.core.todos.status import is_own_question, refuse_agents_on_questions, transition
from solo_desktop.store.sqlite import Db


def update_todo(
    scope: Scope,
    todo_id: int,
    *,
    title: str | None = None,
    body: str | None = None,
    status: Status | None = None,
    priority: Priority | None = None,
    tags: Sequence[str] | None = None,
    add_tags: Sequence[str] = (),
    remove_tags: Sequence[str] = (),
    expected_revision: int | None = None,
    force: bool = False,
    autosave: bool = False,
) -> Todo:
    """Only the fields given change. `autosave` merges the person's typing into steps."""
    wanted: dict[str, Any] = {}
    if title is not None:
        wanted["title"] = limits.clean_line(title, "The title")
    if body is not None:
        wanted["body"] = limits.clean_text(body, limits.BODY, "The body")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        rewrites = any(getattr(todo, field) != text for field, text in wanted.items())
        # New words would give the person's answer a meaning that it never had.
        if rewrites and (todo.status == "completed" or not is_own_question(scope, todo)):
            refuse_agents_on_questions(scope, todo)
        guard_todo(scope, db, todo, expected_revision, always=rewrites)
        kind: Kind = "todo_updated"
        if status is not None:
            kind, fields = transition(scope, todo, status, force=force)
            wanted |= fields
        wanted["priority"] = priority or todo.priority
        wanted["tags"] = limits.retagged(todo.tags, tags, add_tags, remove_tags)
        saved = save_todo(scope, db, todo, kind, **wanted)
        if autosave and scope.actor.is_person and rewrites and status is None:
            merge_autosave(scope, db, "todo", todo_id, saved.body)
        return saved


def guard_todo(scope: Scope, db: Db, todo: Todo, expected: int | None, *, always: bool) -> None:
    """With `always`, the revision that this connection last saw stands in for one not sent."""
    if always and expected is None:
        expected = scope.last_seen("todo", todo.id)
    check_revision(scope, db, "todo", todo.id, todo.revision, expected, required=always)


def set_review(scope: Scope, todo_id: int, review: bool | None) -> Todo:
    """None follows the project's setting."""
    scope.require_person("choose what is reviewed")
    with scope.write() as db:
        return save_todo(scope, db, load_todo(scope, todo_id), "todo_updated", review=review)


def assign(scope: Scope, todo_id: int, who: str | int = "me") -> Todo:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        refuse_agents_on_questions(scope, todo)
        assignees = [*todo.assignee_ids, resolve_assignee(scope, who)]
        return save_todo(scope, db, todo, "todo_updated", assignee_ids=assignees)


def unassign(scope: Scope, todo_id: int, who: str | int = "me") -> Todo:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        refuse_agents_on_questions(scope, todo)
        # Its assignees come first: one may have been cleared away, or share its name with others.
        named = [a.session_id for a in todo.assignees if str(who) in (a.name, str(a.session_id))]
        gone = named or [resolve_assignee(scope, who)]
        kept = [each for each in todo.assignee_ids if each not in gone]
        return save_todo(scope, db, todo, "todo_updated", assignee_ids=kept)


def add_blocker(scope: Scope, todo_id: int, blocker_id: int) -> Todo:
    with scope.write():
        return set_blockers(scope, todo_id, [*load_todo(scope, todo_id).blocker_ids, blocker_id])


def remove_blocker(scope: Scope, todo_id: int, blocker_id: int) -> Todo:
    with scope.write() as db:
        blockers = load_todo(scope, todo_id).blocker_ids
        if not has_todo(scope, db, blocker_id):
            raise no_such_todo(blocker_id)
        return set_blockers(scope, todo_id, [each for each in blockers if each != blocker_id])


def set_blockers(scope: Scope, todo_id: int, blocker_ids: Sequence[int]) -> Todo:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        return save_todo(scope, db, todo, "todo_updated", blocker_ids=blocker_ids)
