"""Taking a todo out of its project, to the trash or to another project, and back."""

import json
from collections.abc import Iterable, Sequence

from solo_desktop.core.history.events import Event, select_events
from solo_desktop.core.leases.ending import restore_holder
from solo_desktop.core.limits import numbered
from solo_desktop.core.projects.registry import require_transfer_target
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.todos.cycles import blocker_waits, cycle_closed_by
from solo_desktop.core.todos.families.tree import descendants_of, with_descendants
from solo_desktop.core.todos.guarding import guard_todo
from solo_desktop.core.todos.loading import has_todo, load_todo, todo_rows, with_hidden_links
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.todos.status import (
    is_own_question,
    needs_review,
    refuse_agents_on_questions,
    refuse_under_foreign_lease,
)
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, Db, each

_OPPOSITE = {"blocker_ids": "blocking_ids", "blocking_ids": "blocker_ids"}


def delete_todo(
    scope: Scope, todo_id: int, *, expected_revision: int | None = None, force: bool = False
) -> Todo:
    """To the trash. `force` overrides another agent's lease, but not the todos that wait on it.

    Only the person can delete a todo that has subtasks, and they go with it.
    """
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        # Once it is answered it is guarded like any todo, so that the answer is not lost unseen.
        withdrawn = is_own_question(scope, todo) and todo.status != "completed"
        if not is_own_question(scope, todo):
            refuse_agents_on_questions(scope, todo)
        refuse_under_foreign_lease(scope, todo, force=force)
        if todo.child_ids and not scope.actor.is_person:
            raise SoloError(
                "in_use",
                f"#{todo.id} cannot be deleted while it has subtasks: {numbered(todo.child_ids)}. "
                "Delete them or give them another parent first, or complete it as not planned.",
                child_ids=list(todo.child_ids[:100]),
            )
        if not withdrawn:
            _refuse_while_awaited(scope, todo, descendants_of(db, [todo.id]))
        guard_todo(scope, db, todo, expected_revision, always=not withdrawn)
        if not todo.child_ids:
            return trash_todo(scope, db, todo)
        delete_todos(scope, [todo.id])
        return load_todo(scope, todo.id, deleted=True)


def delete_todos(scope: Scope, todo_ids: Iterable[int]) -> None:
    """With their subtasks, all or nothing. No todo that stays may wait on any of them."""
    scope.require_person("delete many todos at once")
    with scope.write() as db:
        # Parents go first: that is how `restore_todo` knows which subtasks went with them.
        in_order = with_descendants(db, sorted(todo_ids))
        together = set(in_order)
        for todo_id in in_order:
            todo = load_todo(scope, todo_id)
            _refuse_while_awaited(scope, todo, together)
            trash_todo(scope, db, todo)


def trash_todo(scope: Scope, db: Db, todo: Todo) -> Todo:
    """Its dependencies are kept in the event, so that nothing waits on a todo in the trash."""
    deleted = replace(todo, deleted=True, blocker_ids=(), blocking_ids=())
    return save_todo(scope, db, todo, deleted, "todo_deleted")


def restore_todo(scope: Scope, todo_id: int) -> Todo:
    """Out of the trash, with the subtasks that went with it and the dependencies that still fit."""
    scope.require_person("restore from the trash")
    with scope.write() as db:
        todo = load_todo(scope, todo_id, deleted=True)
        deletion = _deletion(db, todo_id)
        changes = deletion.changes
        sql = "SELECT id FROM todos WHERE parent_id = ? AND project_id = ? AND deleted_at NOTNULL"
        for child_id in db.column(sql, (todo_id, scope.project_id)):
            if _deletion(db, child_id).id > deletion.id:
                restore_todo(scope, child_id)
        restore_holder(db, todo_id, changes)
        todo = save_todo(scope, db, todo, replace(todo, deleted=False), "todo_restored")
        for field, opposite in _OPPOSITE.items():
            others = changes.get(field, [()])[0]
            todo = reconnect(scope, db, todo, field, others)
            _keep_for_later(db, todo_id, opposite, others)
        return todo


def reconnect(scope: Scope, db: Db, todo: Todo, field: str, others: Sequence[int]) -> Todo:
    """Put dependencies back, except where the other todo is gone or they would make a cycle."""
    if not others:
        return todo

    def fits(other: int) -> bool:
        waiting, blocker = (other, todo.id) if field == "blocking_ids" else (todo.id, other)
        return has_todo(scope, db, other) and not cycle_closed_by(
            db, blocker_waits(waiting, blocker)
        )

    fitting = list(filter(fits, others))
    if field == "blocking_ids":
        return save_todo(
            scope, db, todo, replace(todo, blocking_ids=(*todo.blocking_ids, *fitting))
        )
    return save_todo(scope, db, todo, replace(todo, blocker_ids=(*todo.blocker_ids, *fitting)))


def _deletion(db: Db, todo_id: int) -> Event:
    clauses = "WHERE e.todo_id = ? AND e.kind = 'todo_deleted' ORDER BY e.id DESC LIMIT 1"
    return select_events(db, clauses, (todo_id,))[0]


def _keep_for_later(db: Db, todo_id: int, field: str, others: Sequence[int]) -> None:
    """A dependency between two deleted todos comes back with whichever is restored last."""
    sql = f"SELECT id FROM todos WHERE id IN {EACH} AND deleted_at IS NOT NULL"
    for other in db.column(sql, (each(others),)):
        deletion = _deletion(db, other)
        members = [*deletion.changes.get(field, [()])[0], todo_id]
        db.update(
            "events", deletion.id, changes=json.dumps({**deletion.changes, field: [members, []]})
        )


def transfer_todo(scope: Scope, todo_id: int, target_project_id: int) -> Todo:
    """It keeps its id, comments, status and subtasks, but loses what points into this project."""
    with scope.write():
        transfer_todos(scope, [todo_id], target_project_id)
        return load_todo(scope.at(target_project_id), todo_id)


def transfer_todos(scope: Scope, todo_ids: Sequence[int], target_project_id: int) -> None:
    """With their subtasks. They keep the blockers that they have among themselves."""
    with scope.write() as db:
        moving = {each: load_todo(scope, each) for each in with_descendants(db, todo_ids)}
        for todo in moving.values():
            refuse_agents_on_questions(scope, todo)
        require_transfer_target(scope, target_project_id)
        for todo_id in moving:
            move_todo(scope, db, load_todo(scope, todo_id), target_project_id)
        target = scope.at(target_project_id)
        for todo in moving.values():
            blockers = [blocker for blocker in todo.blocker_ids if blocker in moving]
            reconnect(target, db, load_todo(target, todo.id), "blocker_ids", blockers)


def move_todo(scope: Scope, db: Db, todo: Todo, target_project_id: int) -> Todo:
    todo = with_hidden_links(db, todo)
    wanted = replace(
        todo,
        project_id=target_project_id,
        blocker_ids=(),
        blocking_ids=(),
        assignee_ids=tuple(each for each in todo.assignee_ids if each == PERSON_SESSION),
        # Otherwise an agent could finish it in a project without review, and move it back.
        review=True if needs_review(scope, todo) and not scope.actor.is_person else todo.review,
        links=tuple(link for link in todo.links if link.url),
    )
    return save_todo(scope, db, todo, wanted, "todo_moved_in")


def _refuse_while_awaited(scope: Scope, todo: Todo, going_too: Iterable[int] = ()) -> None:
    staying = sorted(set(todo.blocking_ids).difference(going_too))
    if waiting := [row.id for row in todo_rows(scope, staying) if row.status != "completed"]:
        raise SoloError(
            "in_use",
            f"#{todo.id} cannot be deleted while {numbered(waiting)} "
            f"{'waits' if len(waiting) == 1 else 'wait'} on it. Remove that blocker first.",
            blocking_ids=waiting[:100],
        )
