"""Handing an agent its mail, once: the person's `messages`, and everyone else's `notices`.

Only a message can make a completion fail, so that no agent can keep another from finishing.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solo_desktop.core.history.events import record_event
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.comments import Comment, select_comments
from solo_desktop.core.todos.families.derived import unblocked_among
from solo_desktop.core.todos.families.tree import with_descendants
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, Db, each

Json = dict[str, Any]

# Small enough that mail fits beside the largest reply. What is left comes with the next one.
_MESSAGES_AT_ONCE, _MESSAGE_BYTES = 3, 2000
_NOTICES_AT_ONCE, _NOTICE_BYTES = 4, 500
_KEYS_BYTES = 600
MAIL_BYTES = _MESSAGES_AT_ONCE * (_MESSAGE_BYTES + _KEYS_BYTES) + _NOTICES_AT_ONCE * (
    _NOTICE_BYTES + _KEYS_BYTES
)
_MOST_UNREAD, _MOST_UNBLOCKED = 4, 10

_NOTICES = """
    SELECT n.id, n.todo_id, n.comment_id, a.name AS author, ifnull(c.body, n.text) AS body
    FROM notices n JOIN actors r ON r.id = n.recipient_id LEFT JOIN actors a ON a.id = n.author_id
    LEFT JOIN comments c ON c.id = n.comment_id WHERE c.deleted_at IS NULL
"""
_FROM_PERSON = f"n.author_id IS {PERSON.id}"


class _Notice(NamedTuple):
    id: int
    todo_id: int | None
    comment_id: int | None
    author: str | None
    body: str


class Mail(NamedTuple):
    # The person's comments, what the person changed, and what came from anyone else.
    comments: Sequence[Comment] = ()
    changes: Sequence[_Notice] = ()
    notices: Sequence[_Notice] = ()

    @property
    def has_messages(self) -> bool:
        return bool(self.comments or self.changes)


class UnreadError(SoloError):
    """Whoever passes this on to the agent calls `mark_given` with its `mail`."""

    def __init__(self, scope: Scope, mail: Mail) -> None:
        super().__init__(
            "unread",
            f"The person {'commented on' if mail.comments else 'changed'} this todo while you "
            "worked. Act on the messages, then complete it again if that is still right.",
            **_as_json(scope, mail),
        )
        self.mail = mail


def waiting_mail(scope: Scope) -> Mail:
    """What the caller's next reply would carry. `any(mail)` says whether there is some."""
    with scope.read() as db:
        # Every call asks, and there seldom is any.
        if not db.value(
            "SELECT 1 FROM comments WHERE recipient_id = ?1 AND seen_at IS NULL "
            "UNION ALL SELECT 1 FROM notices WHERE recipient_id = ?1 LIMIT 1",
            (scope.actor.id,),
        ):
            return Mail()
        to_caller = f"r.id = {scope.actor.id:d}"
        if "todos" not in scope.groups:
            return Mail(notices=_notices(db, f"{to_caller} AND n.todo_id ISNULL", _NOTICES_AT_ONCE))
        notices = _notices(db, f"{to_caller} AND NOT {_FROM_PERSON}", _NOTICES_AT_ONCE)
        return _from_person(scope, db, to_caller, _MESSAGES_AT_ONCE)._replace(notices=notices)


def take_mail(scope: Scope) -> dict[str, list[Json]]:
    """The keys to add to the caller's reply. Call it outside a transaction."""
    if not any(waiting_mail(scope)):
        return {}
    with scope.store.optional_write():
        mail = waiting_mail(scope)
        mark_given(scope, mail)
        return _as_json(scope, mail)


def mark_given(scope: Scope, mail: Mail) -> None:
    with scope.write() as db:
        mark_seen(scope, [comment.id for comment in mail.comments])
        given = each(notice.id for notice in (*mail.changes, *mail.notices))
        db.execute(f"DELETE FROM notices WHERE id IN {EACH}", (given,))


def mark_seen(scope: Scope, comment_ids: Sequence[int]) -> None:
    with scope.write() as db:
        for comment_id in comment_ids:
            sql = (
                "SELECT todo_id FROM comments "
                "WHERE id = ? AND recipient_id IS NOT NULL AND seen_at IS NULL"
            )
            if todo_id := db.value(sql, (comment_id,)):
                seen = {"seen_at": scope.store.now(), "recipient_id": scope.actor.id}
                db.update("comments", comment_id, **seen)
                record_event(scope, db, "comment_seen", todo_id=todo_id, comment_id=comment_id)


def refuse_while_unread(scope: Scope, todo_id: int) -> None:
    """The whole session's messages count, since a subagent often forgets to send its name."""
    with scope.read() as db:
        to_session = f"r.session_id = {scope.actor.session_id:d}"
        mail = _from_person(scope, db, to_session, _MOST_UNREAD, todo_id)
        if mail.has_messages:
            raise UnreadError(scope, mail)


def _from_person(scope: Scope, db: Db, recipient: str, most: int, todo_id: int = 0) -> Mail:
    """`recipient` is a condition on `actors r`."""
    on_comment, on_change = (f"AND {t}.todo_id = {todo_id:d}" if todo_id else "" for t in "cn")
    unseen = f"AND {recipient} AND c.recipient_id NOTNULL AND c.seen_at ISNULL {on_comment}"
    comments = select_comments(scope, f"{unseen} ORDER BY c.id LIMIT ?", [most])
    changes = _notices(db, f"{recipient} AND {_FROM_PERSON} {on_change}", most - len(comments))
    return Mail(comments, changes)


def _notices(db: Db, condition: str, most: int) -> list[_Notice]:
    rows = db.records(f"{_NOTICES} AND {condition} ORDER BY n.id LIMIT ?", (most,))
    return [_Notice(**row) for row in rows]


def _as_json(scope: Scope, mail: Mail) -> dict[str, list[Json]]:
    messages = [
        _piece(each.todo_id, each.id, "the person", each.body, _MESSAGE_BYTES) | _why(scope, each)
        for each in mail.comments
    ]
    messages += [
        _piece(each.todo_id, None, "the person", each.body, _MESSAGE_BYTES) for each in mail.changes
    ]
    notices = [
        _piece(n.todo_id, n.comment_id, n.author or "Solo Desktop", n.body, _NOTICE_BYTES)
        for n in mail.notices
    ]
    return {key: items for key, items in (("messages", messages), ("notices", notices)) if items}


def _piece(todo_id: int | None, comment_id: int | None, author: str, text: str, room: int) -> Json:
    from solo_desktop.markdown.lines import page

    body = page(text, max_bytes=room).content
    piece: Json = {"todo_id": todo_id, "comment_id": comment_id, "from": author, "body": body}
    if body != text:
        piece["partial"] = True
        piece |= {"hint": "todo_comment_list has the whole text."} if comment_id else {}
    return piece


def _why(scope: Scope, comment: Comment) -> Json:
    """What the agent needs to make sense of an answer, or of a review that was sent back."""
    todo = load_todo(scope, comment.todo_id)
    if comment.id == todo.returned_comment_id:
        return {"sent_back": True, "next": f"You have it first: todo_next with todo_id {todo.id}."}
    if todo.is_question and comment.id == todo.closing_comment_id:
        with scope.read() as db:
            freed = unblocked_among(db, with_descendants(db, todo.blocking_ids))[:_MOST_UNBLOCKED]
        return {"question": shortened(todo.title, 100), "unblocked_ids": freed}
    return {}
