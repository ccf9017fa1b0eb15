"""Comments. One on a claimed todo also goes to its holder, as a message or a notice."""

from collections.abc import Sequence
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.history.events import record_event
from solo_desktop.core.history.splices import splice_between
from solo_desktop.core.inbox.notices import tell_holder_of_comment
from solo_desktop.core.limits import Listed
from solo_desktop.core.links.noting import note_links
from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.loading import has_todo, load_todo, no_such_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.errors import SoloError
from solo_desktop.store.index.entries import Record
from solo_desktop.store.index.indexing import index_comment
from solo_desktop.store.sqlite import Db

_COMMENTS = """
    SELECT c.id, c.todo_id, c.author_id, a.name AS author, c.created_at, r.name AS recipient,
        c.seen_at, c.body
    FROM comments c JOIN todos t ON t.id = c.todo_id JOIN actors a ON a.id = c.author_id
    LEFT JOIN actors r ON r.id = c.recipient_id
    WHERE +t.project_id = ? AND t.deleted_at IS NULL AND (c.deleted_at IS NOT NULL) = ?
"""


class Comment(NamedTuple):
    id: int
    todo_id: int
    author_id: int
    author: str
    created_at: float
    # The agent that it is sent to as a message, and when that agent was given it.
    recipient: str | None
    seen_at: float | None
    body: str

    @property
    def by_person(self) -> bool:
        return self.author_id == PERSON.id


def add_comment(scope: Scope, todo_id: int, body: str) -> Comment:
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        comment_id = insert_comment(scope, db, todo_id, body, recipient_id=_recipient(scope, todo))
        record_event(scope, db, "comment_created", todo_id=todo_id, comment_id=comment_id)
        if not scope.actor.is_person:
            tell_holder_of_comment(scope, db, todo, comment_id)
        return get_comment(scope, comment_id)


def insert_comment(
    scope: Scope,
    db: Db,
    todo_id: int,
    body: str,
    *,
    recipient_id: int | None = None,
    author_id: int | None = None,
    created_at: float | None = None,
) -> int:
    """Without an event: for a comment that is part of a larger change, such as an import."""
    body = _clean(body)
    comment_id = db.insert(
        "comments",
        todo_id=todo_id,
        body=body,
        recipient_id=recipient_id,
        author_id=author_id or scope.actor.id,
        created_at=created_at or scope.store.now(),
    )
    index_comment(db, scope.project_id, comment_id)
    note_links(scope, db, Record("comment", comment_id), body)
    return comment_id


def get_comment(scope: Scope, comment_id: int, *, deleted: bool = False) -> Comment:
    found = select_comments(scope, "AND c.id = ?", [comment_id], deleted=deleted)
    if not found:
        message = f"This project has no comment {comment_id}; it may have been deleted."
        raise SoloError("not_found", message, "todo_comment_list gives their ids.")
    return found[0]


def find_comment(scope: Scope, comment_id: int | None) -> Comment | None:
    return next(iter(select_comments(scope, "AND c.id = ?", [comment_id])), None)


def list_comments(
    scope: Scope, todo_id: int, offset: int = 0, limit: int | None = None
) -> Listed[Comment]:
    """Oldest first."""
    with scope.read() as db:
        if not has_todo(scope, db, todo_id):
            raise no_such_todo(todo_id)
        sql = "SELECT count(*) FROM comments WHERE todo_id = ? AND deleted_at IS NULL"
        clauses = "AND c.todo_id = ? ORDER BY c.id LIMIT ? OFFSET ?"
        page = select_comments(scope, clauses, [todo_id, limit or -1, offset])
        return Listed(page, db.value(sql, (todo_id,)))


def latest_comments(scope: Scope, todo_id: int, count: int) -> list[Comment]:
    """Oldest first."""
    clauses = "AND c.todo_id = ? ORDER BY c.id DESC LIMIT ?"
    return select_comments(scope, clauses, [todo_id, count])[::-1]


def select_comments(
    scope: Scope, clauses: str, values: Sequence[object], *, deleted: bool = False
) -> list[Comment]:
    with scope.read() as db:
        rows = db.records(f"{_COMMENTS} {clauses}", (scope.project_id, deleted, *values))
    return [Comment(**row) for row in rows]


def edit_comment(scope: Scope, comment_id: int, body: str) -> Comment:
    body = _clean(body)
    with scope.write() as db:
        comment = _own(scope, comment_id)
        if splice := splice_between(comment.body, body):
            db.update("comments", comment_id, body=body, seen_at=None)
            index_comment(db, scope.project_id, comment_id)
            note_links(scope, db, Record("comment", comment_id), body)
            ids = {"todo_id": comment.todo_id, "comment_id": comment_id}
            record_event(scope, db, "comment_updated", None, splice, **ids)
        return get_comment(scope, comment_id)


def delete_comment(scope: Scope, comment_id: int) -> Comment:
    """To the trash."""
    with scope.write() as db:
        comment = _own(scope, comment_id)
        db.update("comments", comment_id, deleted_at=scope.store.now())
        index_comment(db, scope.project_id, comment_id)
        record_event(scope, db, "comment_deleted", todo_id=comment.todo_id, comment_id=comment_id)
        return comment


def restore_comment(scope: Scope, comment_id: int) -> None:
    scope.require_person("restore a comment")
    with scope.write() as db:
        comment = get_comment(scope, comment_id, deleted=True)
        db.update("comments", comment_id, deleted_at=None)
        index_comment(db, scope.project_id, comment_id)
        record_event(scope, db, "comment_restored", todo_id=comment.todo_id, comment_id=comment_id)


def _clean(body: str) -> str:
    if not body.strip():
        raise SoloError("invalid", "The comment is empty. Give it some text.")
    return limits.clean_text(body, limits.BODY, "The comment")


def _recipient(scope: Scope, todo: Todo) -> int | None:
    lease = todo.claim.of_agent
    return lease.actor_id if lease and scope.actor.is_person else None


def _own(scope: Scope, comment_id: int) -> Comment:
    comment = get_comment(scope, comment_id)
    if not scope.actor.is_person and comment.author_id != scope.actor.id:
        message = f"That comment is by {comment.author}. Add one of your own instead."
        raise SoloError("forbidden", message)
    return comment
