"""Finding todos. Filtering, ordering and paging all happen in SQL."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.leases.loading import active_leases, select_claims
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import Scope
from solo_desktop.core.search import search_index
from solo_desktop.core.sessions.lifecycle import resolve_assignee
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import (
    COMPLETED,
    OPEN,
    PRIORITIES,
    STATUSES,
    Priority,
    Status,
    TodoRow,
)
from solo_desktop.store.sqlite import EACH, Db, each

_ORDERS = {
    "default": ("status", "blocked", "priority", "id"),
    "priority": ("priority", "status", "blocked", "id"),
    "created-asc": ("created_at", "id"),
    "created-desc": ("created_at DESC", "id DESC"),
    "updated-asc": ("updated_at", "id"),
    "updated-desc": ("updated_at DESC", "id DESC"),
    "completed-asc": ("completed_at NULLS LAST", "id"),
    "completed-desc": ("completed_at DESC", "id DESC"),
}
SORTS = tuple(_ORDERS)


class TodoFilter(NamedTuple):
    status: Status | None = None
    completed: bool | None = None
    is_blocked: bool | None = None
    ready: bool | None = None
    priority: Priority | None = None
    # Any of these.
    tags: Sequence[str] = ()
    assignee: str | int | None = None
    query: str = ""


EVERYTHING = TodoFilter()


class _Where(NamedTuple):
    # On the columns that `todo_counts` has too.
    counted: str
    rest: str
    values: list[object]

    @property
    def todos(self) -> str:
        return f"todos WHERE deleted_at IS NULL AND {self.counted}{self.rest}"


def list_todos(
    scope: Scope,
    wanted: TodoFilter = EVERYTHING,
    *,
    sort: str = "default",
    offset: int = 0,
    limit: int | None = limits.PAGE,
) -> Listed[TodoRow]:
    """In progress, open, backlog, completed; then those that can start, priority, and age."""
    with scope.read() as db:
        where = _where(scope, wanted)
        rows = todo_rows(scope, _ids(db, where, sort, offset, limit))
        total = sum(_counts(db, where, wanted).values())
    for row in rows:
        scope.saw("todo", row.id, row.revision)
    return Listed(rows, total)


def todo_ids(
    scope: Scope,
    wanted: TodoFilter = EVERYTHING,
    *,
    sort: str = "default",
    offset: int = 0,
    limit: int | None = None,
    among: Iterable[int] | None = None,
) -> list[int]:
    with scope.read() as db:
        return _ids(db, _where(scope, wanted, among), sort, offset, limit)


def sort_key(db: Db, sort: str, todo_id: int) -> tuple[float, ...]:
    """It compares with another todo's as the two stand in that order. No value counts as 0."""
    terms = (each.partition(" ") for each in _ORDERS[sort])
    columns = ", ".join(f"{'-' * (way == 'DESC')}coalesce({name}, 0)" for name, _, way in terms)
    return tuple(db.row(f"SELECT {columns} FROM todos WHERE id = ?", (todo_id,)))


def count_todos(scope: Scope, wanted: TodoFilter = EVERYTHING) -> dict[Status, int]:
    """By status. Without a tag, assignee or query it costs the same at any size."""
    with scope.read() as db:
        counts = _counts(db, _where(scope, wanted), wanted)
    return {status: counts.get(rank, 0) for rank, status in enumerate(STATUSES)}


def claimed_todos(scope: Scope) -> list[TodoRow]:
    """Those that someone holds, and those that are stalled or abandoned."""
    with scope.read() as db:
        claims = select_claims(scope.store, db, "l.project_id = ?", scope.project_id)
        return [row for row in todo_rows(scope, sorted(claims)) if row.lease or row.trouble]


def todo_tags(scope: Scope) -> list[str]:
    """Skip from tag to tag through the index, and look for one todo of this project with each."""
    with scope.read() as db:
        return db.column(
            """WITH RECURSIVE tags (name) AS (
                SELECT min(tag) FROM todo_tags UNION ALL
                SELECT (SELECT min(tag) FROM todo_tags WHERE tag > name) FROM tags
                WHERE name IS NOT NULL)
            SELECT name FROM tags WHERE EXISTS (
                SELECT 1 FROM todo_tags CROSS JOIN todos ON id = todo_id
                WHERE tag = name AND project_id = ? AND deleted_at IS NULL)""",
            (scope.project_id,),
        )


def dependencies_among(scope: Scope, ids: Sequence[int]) -> list[tuple[int, int]]:
    """(todo, blocker) for each dependency with an end among `ids`."""
    with scope.read() as db:
        return db.rows(
            "SELECT todo_id, blocker_id FROM dependencies CROSS JOIN todos ON id = todo_id "
            f"WHERE project_id = ? AND (todo_id IN {EACH} OR blocker_id IN {EACH})",
            (scope.project_id, each(ids), each(ids)),
        )


def _ids(db: Db, where: _Where, sort: str, offset: int, limit: int | None) -> list[int]:
    sql = f"SELECT id FROM {where.todos} ORDER BY {', '.join(_ORDERS[sort])} LIMIT ? OFFSET ?"
    # As one value: row by row, a long list would take the interpreter from the window for each.
    ids = db.value(
        f"SELECT json_group_array(id) FROM ({sql})", (*where.values, limit or -1, offset)
    )
    return list(json.loads(ids))


def _counts(db: Db, where: _Where, wanted: TodoFilter) -> dict[int, int]:
    if wanted.tags or wanted.assignee is not None or wanted.query or wanted.ready is False:
        sql = f"SELECT status, count(*) FROM {where.todos} GROUP BY status"
        return dict(db.rows(sql, where.values))
    sql = f"SELECT status, sum(count) FROM todo_counts WHERE {where.counted} GROUP BY status"
    counts = dict(db.rows(sql))
    if wanted.ready and counts.get(OPEN):
        sql = f"SELECT count(*) FROM todos NOT INDEXED WHERE {where.counted} AND id IN {EACH}"
        counts[OPEN] -= db.value(sql, where.values)
    return counts


def _where(scope: Scope, wanted: TodoFilter, among: Iterable[int] | None = None) -> _Where:
    rest: list[str] = []
    values: list[object] = []
    if wanted.ready is not None:
        unready = f"(status != {OPEN} OR blocked OR id IN {EACH})"
        rest.append(f"id NOT IN {EACH}" if wanted.ready else unready)
        values.append(each(lease.todo_id for lease in active_leases(scope)))
    if among is not None:
        rest.append(f"id IN {EACH}")
        values.append(each(among))
    if wanted.tags:
        rest.append(f"id IN (SELECT todo_id FROM todo_tags WHERE tag IN {EACH})")
        values.append(each(limits.clean_tags(wanted.tags)))
    if wanted.assignee is not None:
        rest.append("id IN (SELECT todo_id FROM todo_assignees WHERE session_id = ?)")
        values.append(resolve_assignee(scope, wanted.assignee))
    if terms := search_index.terms_of(wanted.query):
        sql, bound = search_index.matching(scope.project_id, search_index.TODOS, terms)
        rest.append(f"id IN ({sql})")
        values += bound
    # With a list of ids in hand, looking each up beats walking the project's whole index.
    narrowed = len(rest) > (wanted.ready is not None)
    project = f"{'+' if narrowed else ''}project_id = {scope.project_id:d}"
    counted = " AND ".join([project, *_on_counted_columns(wanted)])
    return _Where(counted, "".join(f" AND {clause}" for clause in rest), values)


def _on_counted_columns(wanted: TodoFilter) -> list[str]:
    clauses = []
    if wanted.status is not None:
        clauses.append(f"status = {STATUSES.index(wanted.status)}")
    if wanted.completed is not None:
        clauses.append(f"status {'=' if wanted.completed else '<'} {COMPLETED}")
    if wanted.is_blocked is not None:
        clauses.append(f"blocked = {wanted.is_blocked:d}")
    if wanted.priority is not None:
        clauses.append(f"priority = {PRIORITIES.index(wanted.priority)}")
    if wanted.ready:
        clauses.append(f"status = {OPEN} AND blocked = 0")
    return clauses
