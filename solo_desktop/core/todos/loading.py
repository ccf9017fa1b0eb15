"""From rows to todos."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from solo_desktop.core.leases.loading import select_claims
from solo_desktop.core.leases.model import UNCLAIMED
from solo_desktop.core.records.storage import read_fields
from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.model import Assignee, Todo, TodoRow
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, Db, each

Loaded = TypeVar("Loaded", bound=TodoRow)


def get_todo(scope: Scope, todo_id: int) -> Todo:
    """Reading a todo counts as having seen its revision."""
    todo = load_todo(scope, todo_id)
    scope.saw("todo", todo.id, todo.revision)
    return todo


def load_todo(scope: Scope, todo_id: int, *, deleted: bool = False) -> Todo:
    for todo in _load(scope, Todo, [todo_id], deleted=deleted):
        return todo
    raise no_such_todo(todo_id)


def load_todos(scope: Scope, todo_ids: Iterable[int]) -> list[Todo]:
    """In the order given, without any that this project does not have."""
    return _load(scope, Todo, todo_ids)


def todo_rows(scope: Scope, todo_ids: Iterable[int]) -> list[TodoRow]:
    """As `load_todos`, without the fields that lists do not show."""
    return _load(scope, TodoRow, todo_ids)


def has_todo(scope: Scope, db: Db, todo_id: int) -> bool:
    sql = "SELECT 1 FROM todos WHERE id = ? AND project_id = ? AND deleted_at IS NULL"
    return bool(db.value(sql, (todo_id, scope.project_id)))


def no_such_todo(todo_id: int) -> SoloError:
    return SoloError(
        "not_found",
        f"This project has no todo {todo_id}; it may have been deleted or moved.",
        "Find the right id with todo_list or search.",
    )


def _load(
    scope: Scope, shape: type[Loaded], ids: Iterable[int], *, deleted: bool = False
) -> list[Loaded]:
    condition = f"project_id = {scope.project_id:d} AND (deleted_at IS NOT NULL) = {deleted:d}"
    with scope.read() as db:
        found = read_fields(db, shape, "todos", ids, condition)
        if not found:
            return []
        names = _session_names(db, {s for row in found.values() for s in row["assignee_ids"]})
        waiting = _waiting(db, [row["id"] for row in found.values() if row["is_blocked"]])
        claims = select_claims(scope.store, db, f"l.todo_id IN {EACH}", each(found))
    return [
        shape(
            **row,
            assignees=tuple(
                Assignee(each, names.get(each, PERSON.name)) for each in row["assignee_ids"]
            ),
            waiting_on=tuple(waiting.get(todo_id, ())),
            claim=claims.get(todo_id, UNCLAIMED),
        )
        for todo_id, row in found.items()
    ]


def _session_names(db: Db, session_ids: set[int]) -> dict[int, str]:
    """The person has no session, and so is not among them."""
    sql = f"SELECT id, name FROM sessions WHERE id IN {EACH}"
    return dict(db.rows(sql, [each(session_ids)])) if session_ids else {}


def _waiting(db: Db, blocked_ids: list[int]) -> dict[int, list[int]]:
    waiting = defaultdict(list)
    sql = f"SELECT todo_id, blocker_id FROM unfinished_blockers WHERE todo_id IN {EACH}"
    for todo_id, blocker_id in db.rows(sql, [each(blocked_ids)]) if blocked_ids else ():
        waiting[todo_id].append(blocker_id)
    return waiting
