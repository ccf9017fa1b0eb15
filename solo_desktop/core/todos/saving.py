"""The one place where a todo's fields are written, each time with its event."""

import json
from typing import Any

from solo_desktop.core.history.events import Changes, Kind, differences, record_event, record_move
from solo_desktop.core.history.splices import splice_between
from solo_desktop.core.leases.ending import end_agents_lease
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.search import search_index
from solo_desktop.core.todos.cycles import refuse_cycle
from solo_desktop.core.todos.loading import load_todo, no_such_todo
from solo_desktop.core.todos.model import PRIORITIES, STATUSES, Todo
from solo_desktop.store.sqlite import Db

SETS = ("tags", "assignee_ids", "blocker_ids", "blocking_ids", "links")
_COLUMNS = (
    "title",
    "review",
    "in_review",
    "closing_comment_id",
    "returned_comment_id",
    "project_id",
)
_REMOVE = {
    "tags": "DELETE FROM todo_tags WHERE todo_id = ? AND tag = ?",
    "assignee_ids": "DELETE FROM todo_assignees WHERE todo_id = ? AND session_id = ?",
    "blocker_ids": "DELETE FROM dependencies WHERE todo_id = ? AND blocker_id = ?",
    "blocking_ids": "DELETE FROM dependencies WHERE blocker_id = ? AND todo_id = ?",
    "links": "DELETE FROM todo_links WHERE todo_id = ? AND url = ? AND title = ? "
    "AND scratchpad_id IS ? AND section = ? AND occurrence IS ?",
}
_ADD = {
    "tags": "INSERT INTO todo_tags VALUES (?, ?)",
    "assignee_ids": "INSERT INTO todo_assignees VALUES (?, ?)",
    "blocker_ids": "INSERT INTO dependencies (todo_id, blocker_id) VALUES (?, ?)",
    "blocking_ids": "INSERT INTO dependencies (blocker_id, todo_id) VALUES (?, ?)",
    "links": "INSERT INTO todo_links VALUES (?, ?, ?, ?, ?, ?)",
}


def insert_todo(scope: Scope, db: Db, kind: Kind = "todo_created", **fields: Any) -> int:
    """`fields` are clean values: `title`, `body`, `status` and `priority`, any of `SETS`, and
    any other column, such as the times and the author of an imported todo."""
    get_project(scope.store, scope.project_id)
    members = {field: [(), dict.fromkeys(fields.pop(field, ()))] for field in SETS}
    now = scope.store.now()
    columns = {"author_id": scope.actor.id, "created_at": now, "updated_at": now}
    columns |= {"completed_at": now} if fields["status"] == "completed" else {}
    fields |= {"status": STATUSES.index(fields["status"])}
    fields |= {"priority": PRIORITIES.index(fields["priority"])}
    todo_id = db.insert("todos", project_id=scope.project_id, **(columns | fields))
    _write_sets(scope, db, todo_id, members)
    search_index.index(
        db, scope.project_id, search_index.TODOS, todo_id, fields["title"], fields["body"]
    )
    record_event(scope, db, kind, todo_id=todo_id, revision=1, size=len(fields["body"]))
    return todo_id


def save_todo(
    scope: Scope,
    db: Db,
    todo: Todo,
    kind: Kind,
    *,
    comment_id: int | None = None,
    ends_lease: bool = False,
    **wanted: Any,
) -> Todo:
    """Give `todo` the `wanted` clean values as one revision. With no difference, do nothing.

    `ends_lease` ends an agent's lease even so, which is an event but no revision.
    """
    body = wanted.pop("body", todo.body)
    splice, changes = splice_between(todo.body, body), differences(todo, wanted, SETS)
    if splice is None and not changes:
        if not ends_lease:
            return todo
        record_event(scope, db, kind, end_agents_lease(db, todo), todo_id=todo.id)
        return load_todo(scope, todo.id)
    columns = _columns(scope, changes) | ({"body": body} if splice else {})
    db.update("todos", todo.id, revision=todo.revision + 1, **columns)
    after = scope.at(wanted.get("project_id", todo.project_id))
    _write_sets(after, db, todo.id, changes)
    lease_change = _settle_leases(db, todo, changes, ends_lease)
    if "project_id" in changes:
        record_move(scope, db, "todo", todo.id, after.project_id)
    record_event(
        after,
        db,
        kind,
        changes | lease_change,
        splice,
        todo_id=todo.id,
        comment_id=comment_id,
        revision=todo.revision + 1,
        size=len(body),
    )
    saved = load_todo(after, todo.id, deleted=wanted.get("deleted", todo.deleted))
    _reindex(db, todo, saved)
    scope.saw("todo", saved.id, saved.revision)
    return saved


def has_todo(scope: Scope, db: Db, todo_id: int) -> bool:
    sql = "SELECT 1 FROM todos WHERE id = ? AND project_id = ? AND deleted_at IS NULL"
    return bool(db.value(sql, (todo_id, scope.project_id)))


def _columns(scope: Scope, changes: Changes) -> dict[str, object]:
    now = scope.store.now()
    new = {field: after for field, (_, after) in changes.items()}
    columns = {"updated_at": now} | {field: new[field] for field in _COLUMNS if field in new}
    if "status" in new:
        columns["status"] = STATUSES.index(new["status"])
        columns["completed_at"] = now if new["status"] == "completed" else None
    if "priority" in new:
        columns["priority"] = PRIORITIES.index(new["priority"])
    if "work" in new:
        columns["work"] = new["work"] and json.dumps(new["work"])
    if "deleted" in new:
        columns["deleted_at"] = now if new["deleted"] else None
    return columns


def _write_sets(scope: Scope, db: Db, todo_id: int, changes: Changes) -> None:
    """Only `reconnect` adds to `blocking_ids`, and it has left out what would make a ring."""
    changed = [field for field in SETS if field in changes]
    for field in changed:
        for member in changes[field][0]:
            db.execute(_REMOVE[field], (todo_id, *(member if field == "links" else [member])))
    if "blocker_ids" in changes:
        for blocker_id in changes["blocker_ids"][1]:
            if not has_todo(scope, db, blocker_id):
                raise no_such_todo(blocker_id)
        refuse_cycle(db, todo_id, changes["blocker_ids"][1])
    for field in changed:
        for member in changes[field][1]:
            db.execute(_ADD[field], (todo_id, *(member if field == "links" else [member])))


def _settle_leases(db: Db, todo: Todo, changes: Changes, ends_lease: bool) -> dict[str, list[Any]]:
    new = {field: after for field, (_, after) in changes.items()}
    finished = new.get("status") == "completed" or new.get("in_review")
    if finished or new.get("deleted") or "project_id" in new:
        db.execute("DELETE FROM leases WHERE todo_id = ? AND by_person", (todo.id,))
        return end_agents_lease(db, todo)
    # Whoever moves an abandoned todo has dealt with its abandonment.
    dealt_with = "status" in new and todo.claim.lapsed and not todo.claim.lapsed.connected
    return end_agents_lease(db, todo) if ends_lease or dealt_with else {}


def _reindex(db: Db, before: Todo, after: Todo) -> None:
    relocated = (before.project_id, before.deleted) != (after.project_id, after.deleted)
    if not relocated and (before.title, before.body) == (after.title, after.body):
        return
    entries = [(search_index.TODOS, after.id, after.title, after.body)]
    if relocated:
        sql = "SELECT id, body FROM comments WHERE todo_id = ? AND deleted_at IS NULL"
        entries += [(search_index.COMMENTS, i, "", text) for i, text in db.rows(sql, (after.id,))]
    for kind, record_id, title, text in entries:
        search_index.unindex(db, before.project_id, kind, record_id)
        if not after.deleted:
            search_index.index(db, after.project_id, kind, record_id, title, text)
