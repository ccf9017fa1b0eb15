"""From rows to todos."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from solo_desktop.core.scope import PERSON, PERSON_SESSION, Scope
from solo_desktop.core.todos.claims import select_claims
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

_ROWS = f"""
    SELECT id, title, status, priority, blocked, in_review, options IS NOT NULL, revision,
        created_at, updated_at, completed_at
    FROM todos WHERE id IN {EACH} AND +project_id = ? AND (deleted_at IS NOT NULL) = ?
"""
_TAGS = f"SELECT todo_id, tag FROM todo_tags WHERE todo_id IN {EACH} ORDER BY rowid"
_ASSIGNEES = f"""
    SELECT todo_id, session_id, coalesce(name, '{PERSON.name}') FROM todo_assignees
    LEFT JOIN sessions ON sessions.id = session_id WHERE todo_id IN {EACH}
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
    return [TodoRow(**found[todo_id]) for todo_id in todo_ids if todo_id in found]


def no_such_todo(todo_id: int) -> SoloError:
    return SoloError(
        "not_found",
        f"This project has no todo {todo_id}; it may have been deleted or moved.",
        "Find the right id with todo_list or search.",
    )


def _fields(scope: Scope, db: Db, ids: Sequence[int], deleted: bool) -> dict[int, dict[str, Any]]:
    wanted = each(ids)
    rows = db.rows(_ROWS, (wanted, scope.project_id, deleted))
    tags, assignees, waiting = defaultdict(list), defaultdict(list), defaultdict(list)
    for todo_id, tag in db.execute(_TAGS, (wanted,)):
        tags[todo_id].append(tag)
    for todo_id, session_id, name in db.execute(_ASSIGNEES, (wanted,)):
        assignees[todo_id].append(Assignee(session_id, name))
    if any(row[4] for row in rows):
        for todo_id, blocker_id in db.execute(_WAITING, (wanted,)):
            waiting[todo_id].append(blocker_id)
    claims = select_claims(scope.store, db, f"l.todo_id IN {EACH}", wanted)
    return {
        row[0]: {
            "id": row[0],
            "project_id": scope.project_id,
            "title": row[1],
            "status": STATUSES[row[2]],
            "priority": PRIORITIES[row[3]],
            "is_blocked": bool(row[4]),
            "in_review": bool(row[5]),
            "is_question": bool(row[6]),
            "revision": row[7],
            "created_at": row[8],
            "updated_at": row[9],
            "completed_at": row[10],
            "tags": tuple(tags.get(row[0], ())),
            "assignees": tuple(assignees.get(row[0], ())),
            "waiting_on": tuple(waiting.get(row[0], ())),
            "claim": claims.get(row[0], _UNCLAIMED),
        }
        for row in rows
    }
