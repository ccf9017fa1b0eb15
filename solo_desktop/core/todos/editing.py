"""Changing a todo's fields, assignees and blockers."""

from collections.abc import Sequence
from types import EllipsisType

from solo_desktop.core import limits
from solo_desktop.core.history.events import merge_autosave
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import resolve_assignee
from solo_desktop.core.todos.families.tree import refuse_too_deep
from solo_desktop.core.todos.guarding import guard_text, guard_todo
from solo_desktop.core.todos.loading import has_todo, load_todo, no_such_todo
from solo_desktop.core.todos.model import Priority, Status, Todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import is_own_question, refuse_agents_on_questions, transition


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
    parent_id: int | EllipsisType | None = ...,
    not_before: float | EllipsisType | None = ...,
    expected_revision: int | None = None,
    force: bool = False,
    autosave: bool = False,
) -> Todo:
    """Only the fields given change. None clears `parent_id` and `not_before`.

    `autosave` merges the person's typing into steps.
    """
    title = None if title is None else limits.clean_line(title, "The title")
    body = None if body is None else limits.clean_text(body, limits.BODY, "The body")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        rewrites = title not in (None, todo.title) or body not in (None, todo.body)
        # Rewording an answered question would give the person's answer a meaning it never had.
        if rewrites and (todo.status == "completed" or not is_own_question(scope, todo)):
            refuse_agents_on_questions(scope, todo)
        guard_todo(scope, db, todo, expected_revision, always=rewrites)
        kind, wanted = transition(scope, todo, status or todo.status, force=force)
        wanted = replace(
            wanted,
            title=title or todo.title,
            body=todo.body if body is None else body,
            priority=priority or todo.priority,
            tags=limits.retagged(todo.tags, tags, add_tags, remove_tags),
            parent_id=todo.parent_id if parent_id is ... else parent_id,
            not_before=todo.not_before if not_before is ... else limits.clean_time(not_before),
        )
        if (wanted.parent_id, wanted.not_before) != (todo.parent_id, todo.not_before):
            refuse_agents_on_questions(scope, todo)
        guard_text(scope, db, todo, wanted, expected_revision)
        saved = save_todo(scope, db, todo, wanted, kind)
        if saved.parent_id not in (None, todo.parent_id):
            refuse_too_deep(db, todo_id)
        if autosave and scope.actor.is_person and rewrites and status is None:
            merge_autosave(scope, db, "todo", todo_id, saved.body)
        return saved


def set_review(scope: Scope, todo_id: int, review: bool | None) -> Todo:
    """None follows the project's setting."""
    scope.require_person("choose what is reviewed")
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        return save_todo(scope, db, todo, replace(todo, review=review))


def assign(scope: Scope, todo_id: int, who: str | int = "me") -> Todo:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        refuse_agents_on_questions(scope, todo)
        assignees = (*todo.assignee_ids, resolve_assignee(scope, who))
        return save_todo(scope, db, todo, replace(todo, assignee_ids=assignees))


def unassign(scope: Scope, todo_id: int, who: str | int = "me") -> Todo:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        refuse_agents_on_questions(scope, todo)
        # Look among its own assignees first: their sessions may be hidden, or share a name.
        named = [a.session_id for a in todo.assignees if str(who) in (a.name, str(a.session_id))]
        gone = named or [resolve_assignee(scope, who)]
        kept = tuple(each for each in todo.assignee_ids if each not in gone)
        return save_todo(scope, db, todo, replace(todo, assignee_ids=kept))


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
        return save_todo(scope, db, todo, replace(todo, blocker_ids=tuple(blocker_ids)))
