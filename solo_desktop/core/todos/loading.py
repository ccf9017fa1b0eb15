"""From rows to todos."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from solo_desktop.core.history.reading import saw_record
from solo_desktop.core.leases.loading import select_claims
from solo_desktop.core.leases.model import UNCLAIMED
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.storage import read_fields
from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.families.tree import children_of
from solo_desktop.core.todos.model import BACKLOG, COMPLETED, Assignee, Link, Todo, TodoRow
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, Db, each

Loaded = TypeVar("Loaded", bound=TodoRow)
# Each of the given todos with itself and, if it is held back, with its unfinished ancestors.
_LINES = f"""
    WITH RECURSIVE lines (start_id, member_id) AS (
        SELECT value, value FROM json_each(?) UNION ALL
        SELECT start_id, parent_id FROM lines CROSS JOIN todos ON id = member_id
        WHERE held_back AND (id != start_id OR status != {COMPLETED}))
    SELECT start_id, iif(status = {BACKLOG} AND id != start_id, id, NULL),
        (SELECT json_group_array(blocker_id) FROM unfinished_blockers WHERE todo_id = todos.id)
    FROM lines CROSS JOIN todos ON id = member_id WHERE id = start_id OR status != {COMPLETED}
"""


def get_todo(scope: Scope, todo_id: int) -> Todo:
    """The caller counts as having seen its revision and title. For the body, see `saw_text`."""
    todo = load_todo(scope, todo_id)
    saw_record(scope, "todo", todo.id, todo.revision, todo.title)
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


def with_hidden_links(db: Db, todo: Todo) -> Todo:
    """With its links to scratchpads in the trash too, for a change that may have to drop them."""
    sql = f"SELECT {', '.join(Link._fields)} FROM todo_links WHERE todo_id = ? ORDER BY rowid"
    return replace(todo, links=tuple(Link(**row) for row in db.records(sql, (todo.id,))))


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
        blocked = [row["id"] for row in found.values() if row["is_blocked"]]
        waiting, shelved_with = _what_holds_up(db, blocked) if blocked else ({}, {})
        if shape is Todo:
            for todo_id, row in found.items():
                row["child_ids"] = tuple(children_of(db, [todo_id]) if row["subtask_count"] else ())
        claims = select_claims(scope.store, db, f"l.todo_id IN {EACH}", each(found))
    for todo_id, row in found.items():
        if session_ids := row["assignee_ids"]:
            row["assignees"] = tuple(Assignee(i, names.get(i, PERSON.name)) for i in session_ids)
        row["waiting_on"] = tuple(waiting.get(todo_id, ()))
        row["shelved_with"] = shelved_with.get(todo_id)
        row["claim"] = claims.get(todo_id, UNCLAIMED)
    return [shape(**row) for row in found.values()]


def _session_names(db: Db, session_ids: set[int]) -> dict[int, str]:
    """The person has no session, and so is not among them."""
    sql = f"SELECT id, name FROM sessions WHERE id IN {EACH}"
    return dict(db.rows(sql, [each(session_ids)])) if session_ids else {}


def _what_holds_up(db: Db, blocked_ids: list[int]) -> tuple[dict[int, list[int]], dict[int, int]]:
    """By todo: the blockers that it waits on, and an ancestor that is in the backlog."""
    blockers: dict[int, set[int]] = defaultdict(set)
    shelved_with = {}
    for todo_id, shelved_id, blocker_ids in db.rows(_LINES, [each(blocked_ids)]):
        blockers[todo_id].update(json.loads(blocker_ids))
        if shelved_id:
            shelved_with[todo_id] = shelved_id
    return {todo_id: sorted(ids) for todo_id, ids in blockers.items()}, shelved_with
