"""From rows to todos."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from solo_desktop.core.leases.loading import select_claims
from solo_desktop.core.scope import PERSON, PERSON_SESSION, Scope
from solo_desktop.core.todos.model import (
    PRIORITIES,
    STATUSES,
    Assignee,
    Claim,
    Link,
    Todo,
    TodoRow,
    Work,
)
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, Db, each

# Each starts from the list of ids: `IN` would first sort it into a table.
_ROWS = """
    SELECT t.id, title, status, priority, blocked, in_review, options IS NOT NULL, revision,
        created_at, updated_at, completed_at
    FROM json_each(?) CROSS JOIN todos t ON t.id = value
    WHERE project_id = ? AND (deleted_at IS NOT NULL) = ?
"""
_TAGS = """
    SELECT todo_id, tag FROM json_each(?) CROSS JOIN todo_tags ON todo_id = value
    ORDER BY todo_tags.rowid
"""
_ASSIGNEES = f"""
    SELECT todo_id, session_id, coalesce(name, '{PERSON.name}')
    FROM json_each(?) CROSS JOIN todo_assignees ON todo_id = value
    LEFT JOIN sessions ON sessions.id = session_id
"""
_WAITING = f"SELECT todo_id, blocker_id FROM unfinished_blockers WHERE todo_id IN {EACH}"
_DETAILS = f"""
    SELECT body, name, coalesce(session_id, {PERSON_SESSION}), options, review, work,
        closing_comment_id, returned_comment_id
    FROM todos JOIN actors ON actors.id = author_id WHERE todos.id = ?
"""
_LINKS = """
    SELECT url, title, scratchpad_id, section, occurrence FROM todo_links
    LEFT JOIN scratchpads ON scratchpads.id = scratchpad_id
    WHERE todo_id = ? AND deleted_at IS NULL ORDER BY todo_links.rowid
"""
_UNCLAIMED = Claim()


def get_todo(scope: Scope, todo_id: int) -> Todo:
    """Reading a todo counts as having seen its revision."""
    todo = load_todo(scope, todo_id)
    scope.saw("todo", todo.id, todo.revision)
    return todo


def load_todo(scope: Scope, todo_id: int, *, deleted: bool = False) -> Todo:
    with scope.read() as db:
        found = _fields(scope, db, [todo_id], deleted)
        if not found:
            raise no_such_todo(todo_id)
        key = (todo_id,)
        body, author, session_id, options, review, work, closing, returned = db.row(_DETAILS, key)
        return Todo(
            **found[todo_id],
            body=body,
            author=author,
            author_session_id=session_id,
            blocker_ids=tuple(
                db.column("SELECT blocker_id FROM dependencies WHERE todo_id = ?", key)
            ),
            blocking_ids=tuple(
                db.column("SELECT todo_id FROM dependencies WHERE blocker_id = ?", key)
            ),
            links=tuple(map(Link._make, db.rows(_LINKS, key))),
            options=tuple(json.loads(options)) if options else (),
            review=None if review is None else bool(review),
            work=Work(*json.loads(work)) if work else None,
            closing_comment_id=closing,
            returned_comment_id=returned,
            deleted=deleted,
        )


def todo_rows(scope: Scope, todo_ids: Sequence[int]) -> list[TodoRow]:
    """In the order given, without any that this project does not have."""
    with scope.read() as db:
        found = _fields(scope, db, todo_ids, deleted=False)
    return [TodoRow.of(found[todo_id]) for todo_id in todo_ids if todo_id in found]


def no_such_todo(todo_id: int) -> SoloError:
    return SoloError(
        "not_found",
        f"This project has no todo {todo_id}; it may have been deleted or moved.",
        "Find the right id with todo_list or search.",
    )


def _fields(scope: Scope, db: Db, ids: Sequence[int], deleted: bool) -> dict[int, dict[str, Any]]:
    wanted, project_id = each(ids), scope.project_id
    found: dict[int, dict[str, Any]] = {
        row[0]: {
            "id": row[0],
            "project_id": project_id,
            "title": row[1],
            "status": STATUSES[row[2]],
            "priority": PRIORITIES[row[3]],
            "is_blocked": row[4] != 0,
            "in_review": row[5] != 0,
            "is_question": row[6] != 0,
            "revision": row[7],
            "created_at": row[8],
            "updated_at": row[9],
            "completed_at": row[10],
            "tags": (),
            "assignees": (),
            "waiting_on": (),
            "claim": _UNCLAIMED,
        }
        for row in db.rows(_ROWS, (wanted, project_id, deleted))
    }
    if len(found) < len(ids):  # Some are gone, or were asked for twice.
        wanted = each(found)
    for todo_id, tag in db.execute(_TAGS, (wanted,)):
        found[todo_id]["tags"] += (tag,)
    for todo_id, session_id, name in db.execute(_ASSIGNEES, (wanted,)):
        found[todo_id]["assignees"] += (Assignee(session_id, name),)
    if blocked := [todo_id for todo_id, fields in found.items() if fields["is_blocked"]]:
        waiting = defaultdict(list)
        for todo_id, blocker_id in db.execute(_WAITING, (each(blocked),)):
            waiting[todo_id].append(blocker_id)
        for todo_id, blocker_ids in waiting.items():
            found[todo_id]["waiting_on"] = tuple(blocker_ids)
    for todo_id, claim in select_claims(scope.store, db, f"l.todo_id IN {EACH}", wanted).items():
        found[todo_id]["claim"] = claim
    return found
