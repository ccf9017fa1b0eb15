"""Finding todos. Filtering, ordering and paging all happen in SQL."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.history.reading import saw_record
from solo_desktop.core.leases.loading import active_leases, select_claims
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.search.terms import filter_terms, matching
from solo_desktop.core.sessions.lifecycle import present_sessions, resolve_assignee
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.model import (
    COMPLETED,
    OPEN,
    PRIORITIES,
    READY_CANDIDATE,
    READY_EXCEPTIONS,
    SNOOZED,
    STATUSES,
    UNMERGED,
    Priority,
    Status,
    TodoRow,
)
from solo_desktop.store.sqlite import EACH, Db, each

_ORDERS = {
    "default": ("status", "blocked", "pick_priority", "sort_path", "id"),
    "priority": ("priority", "status", "blocked", "sort_path", "id"),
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
    # The query's words may also be in a tag.
    query_tags: bool = False
    # The subtasks of this todo.
    parent_id: int | None = None
    snoozed: bool = False
    answered_questions: bool = False
    # Completed, with code that is not on the target branch.
    unmerged: bool = False
    in_review: bool = False
    # A worker has it, or it is queued for one.
    with_worker: bool = False
    # Leave out the todos that are assigned to someone else who is still there.
    takeable: bool = False
    # The window takes a lease on the todo that is open. That must not hide it from the window.
    for_window: bool = False


EVERYTHING = TodoFilter()


class _Where(NamedTuple):
    # The conditions on columns that `todo_counts` has too, and all the others.
    counted: str
    rest: str
    values: list[object]
    # A condition gives a list of ids. Looking those up is quicker than walking the whole project.
    lists_ids: bool

    @property
    def todos(self) -> str:
        table = "todos INDEXED BY todos_by_id" if self.lists_ids else "todos"
        return f"{table} WHERE deleted_at IS NULL AND {self.counted}{self.rest}"


def list_todos(
    scope: Scope,
    wanted: TodoFilter = EVERYTHING,
    *,
    sort: str = "default",
    offset: int = 0,
    limit: int | None = limits.PAGE,
) -> Listed[TodoRow]:
    """In progress, open, backlog, completed; then those that can start, priority, and place."""
    with scope.read() as db:
        where = _where(scope, wanted)
        rows = todo_rows(scope, _ids(db, where, sort, offset, limit))
        total = sum(_counts(scope, db, where, wanted).values())
    for row in rows:
        saw_record(scope, "todo", row.id, row.revision, row.title)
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


def matching_todos(scope: Scope, wanted: TodoFilter) -> tuple[str, list[object]]:
    """What follows FROM in a query of the todos that match, and the values to bind to it."""
    where = _where(scope, wanted)
    return where.todos, where.values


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
    if wanted.ready is False:
        every, ready = (count_todos(scope, wanted._replace(ready=each)) for each in (None, True))
        return {rank: every[status] - ready[status] for rank, status in enumerate(STATUSES)}
    if where.lists_ids or wanted.takeable:
        sql = f"SELECT status, count(*) FROM {where.todos} GROUP BY status"
        return dict(db.rows(sql, where.values))
    sql = f"SELECT status, sum(count) FROM todo_counts WHERE {where.counted} GROUP BY status"
    counts = dict(db.rows(sql))
    if wanted.ready and counts.get(OPEN):
        held = _Where(where.counted, f" AND id IN {_exceptions(scope)}", [], lists_ids=True)
        counts[OPEN] -= db.value(f"SELECT count(*) FROM {held.todos}", [_leased(scope, wanted)])
    return counts


def _exceptions(scope: Scope) -> str:
    """The todos that are not ready even if they are candidates. Bind the leased ones to it."""
    project = f"SELECT id FROM todos WHERE project_id = {scope.project_id:d}"
    exceptions = "".join(f" UNION ALL {project} AND {each}" for each in READY_EXCEPTIONS)
    return f"(SELECT value FROM json_each(?){exceptions})"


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
    if wanted.unmerged:
        rest.append(f"id IN (SELECT todo_id FROM workplaces WHERE is_unmerged) AND {UNMERGED}")
    if wanted.in_review:
        rest.append("in_review")
    if wanted.with_worker:
        rest.append("stage IS NOT NULL")
    if terms := filter_terms(wanted.query):
        sql, bound = matching(scope.project_id, "todo", terms, labels=wanted.query_tags)
        rest.append(f"id IN ({sql})")
        values += bound
    if wanted.parent_id is not None:
        rest.append("id IN (SELECT todo_id FROM subtasks WHERE parent_id = ?)")
        values.append(load_todo(scope, wanted.parent_id).id)
    if wanted.snoozed:
        rest.append(f"id IN (SELECT id FROM todos WHERE {SNOOZED})")
    if wanted.answered_questions:
        rest.append(f"id IN (SELECT id FROM todos WHERE options NOTNULL AND status = {COMPLETED})")
    lists_ids = bool(rest)
    if wanted.ready is not None:
        rest.append(f"({READY_CANDIDATE} AND id NOT IN {_exceptions(scope)}) = {wanted.ready:d}")
        values.append(_leased(scope, wanted))
    if wanted.takeable:
        assignees = f"FROM todo_assignees WHERE todo_id = id AND +session_id IN {EACH}"
        rest.append(f"ifnull((SELECT max(session_id = ?) {assignees}), 1)")
        own = scope.actor.session_id
        values += [own, each([own, PERSON_SESSION, *present_sessions(scope)])]
    counted = " AND ".join([f"project_id = {scope.project_id:d}", *_on_counted_columns(wanted)])
    return _Where(counted, "".join(f" AND {clause}" for clause in rest), values, lists_ids)


def _on_counted_columns(wanted: TodoFilter) -> list[str]:
    statuses = [
        str(rank)
        for rank, status in enumerate(STATUSES)
        if wanted.status in (None, status) and wanted.completed in (None, rank == COMPLETED)
    ]
    clauses = []
    if len(statuses) == 1:
        clauses.append(f"status = {statuses[0]}")
    elif len(statuses) < len(STATUSES) or wanted.is_blocked is not None:
        # Given a list of statuses, SQLite skips to each one's blocked or unblocked todos.
        clauses.append(f"status IN ({', '.join(statuses)})")
    if wanted.is_blocked is not None:
        clauses.append(f"blocked = {wanted.is_blocked:d}")
    if wanted.priority is not None:
        clauses.append(f"priority = {PRIORITIES.index(wanted.priority)}")
    if wanted.ready:
        clauses.append(READY_CANDIDATE)
    return clauses
