"""Finding todos. Filtering, ordering and paging all happen in SQL."""

from collections.abc import Sequence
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
    READY_CANDIDATE,
    READY_EXCEPTIONS,
    STARTABLE,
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
    # Leave out the todos that are assigned to others and not to the caller.
    takeable: bool = False
    # The window takes a lease on the todo that is open. That must not hide it from the window.
    for_window: bool = False


EVERYTHING = TodoFilter()


class _Where(NamedTuple):
    # The conditions on columns that `todo_counts` has too, and all the others.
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
        total = sum(_counts(scope, db, where, wanted).values())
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
) -> list[int]:
    with scope.read() as db:
        return _ids(db, _where(scope, wanted), sort, offset, limit)


def count_todos(scope: Scope, wanted: TodoFilter = EVERYTHING) -> dict[Status, int]:
    """By status. Without a tag, assignee or query it costs the same at any size."""
    with scope.read() as db:
        counts = _counts(scope, db, _where(scope, wanted), wanted)
    return {status: counts.get(rank, 0) for rank, status in enumerate(STATUSES)}


def claimed_todos(scope: Scope) -> list[TodoRow]:
    """Those that someone holds, and those that are stalled or abandoned."""
    with scope.read() as db:
        claims = select_claims(scope.store, db, "l.project_id = ?", scope.project_id)
        return [row for row in todo_rows(scope, sorted(claims)) if row.lease or row.trouble]


def todo_tags(scope: Scope) -> list[str]:
    """Reading every todo's tags would be slow, so this steps from one tag to the next by index."""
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
    return db.column(sql, (*where.values, limit or -1, offset))


def _counts(scope: Scope, db: Db, where: _Where, wanted: TodoFilter) -> dict[int, int]:
    narrowed = wanted.tags or wanted.assignee is not None or wanted.query or wanted.takeable
    if narrowed or wanted.ready is False:
        sql = f"SELECT status, count(*) FROM {where.todos} GROUP BY status"
        return dict(db.rows(sql, where.values))
    sql = f"SELECT status, sum(count) FROM todo_counts WHERE {where.counted} GROUP BY status"
    counts = dict(db.rows(sql))
    if wanted.ready and counts.get(OPEN):
        project = f"SELECT id FROM todos WHERE project_id = {scope.project_id:d}"
        exceptions = "".join(f" UNION {project} AND {each}" for each in READY_EXCEPTIONS)
        counts[OPEN] -= db.value(
            f"SELECT count(*) FROM todos NOT INDEXED WHERE deleted_at IS NULL AND {where.counted} "
            f"AND id IN (SELECT value FROM json_each(?){exceptions})",
            [_leased(scope, wanted)],
        )
    return counts


def _leased(scope: Scope, wanted: TodoFilter) -> str:
    leases = active_leases(scope)
    return each(lease.todo_id for lease in leases if not (lease.by_person and wanted.for_window))


def _where(scope: Scope, wanted: TodoFilter) -> _Where:
    rest: list[str] = []
    values: list[object] = []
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
    # Each condition so far gives a list of ids, and looking those up is quicker than walking the
    # project's index. A plus before a column stops SQLite from using an index for it.
    project = f"{'+' if rest else ''}project_id = {scope.project_id:d}"
    if wanted.ready is not None:
        rest.append(f"({STARTABLE} AND id NOT IN {EACH}) = {wanted.ready:d}")
        values.append(_leased(scope, wanted))
    if wanted.takeable:
        rest.append(
            "ifnull((SELECT max(session_id = ?) FROM todo_assignees WHERE todo_id = id), 1)"
        )
        values.append(scope.actor.session_id)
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
        clauses.append(READY_CANDIDATE)
    return clauses
