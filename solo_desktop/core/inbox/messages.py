"""The person's words to a busy agent. Each rides once on that agent's next reply."""

from collections.abc import Sequence

from solo_desktop.core.history.events import record_event
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.comments import Comment, select_comments
from solo_desktop.errors import SoloError

# Small enough that messages fit beside the largest reply; what is left rides on the next one.
_MESSAGES_AT_ONCE = 3
_MESSAGE_BYTES = 2000
MESSAGES_BYTES = _MESSAGES_AT_ONCE * (_MESSAGE_BYTES + 200)


def unseen_messages(scope: Scope) -> list[Comment]:
    # Every call asks, and there seldom are any.
    with scope.read() as db:
        sql = "SELECT 1 FROM comments WHERE recipient_id = ? AND seen_at IS NULL"
        if not db.value(f"{sql} LIMIT 1", (scope.actor.id,)):
            return []
    clauses = "AND c.recipient_id = ? AND c.seen_at IS NULL ORDER BY c.id LIMIT ?"
    return select_comments(scope, clauses, [scope.actor.id, _MESSAGES_AT_ONCE])


def take_messages(scope: Scope) -> list[dict[str, object]]:
    """The caller's unseen messages, which then count as seen. Call it outside a transaction."""
    if "todos" not in scope.groups or not unseen_messages(scope):
        return []
    with scope.store.optional_write():
        comments = unseen_messages(scope)
        mark_seen(scope, [comment.id for comment in comments])
    return [_message(comment) for comment in comments]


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
    """The whole session is asked, since a subagent often forgets to send its name."""
    clauses = "AND c.todo_id = ? AND r.session_id = ? AND c.seen_at IS NULL ORDER BY c.id LIMIT 10"
    if unread := select_comments(scope, clauses, [todo_id, scope.actor.session_id]):
        raise UnreadError(unread)


class UnreadError(SoloError):
    """Whoever passes this on to the agent marks `comment_ids` as seen."""

    def __init__(self, comments: Sequence[Comment]) -> None:
        super().__init__(
            "unread",
            "The person commented on this todo while you worked. Act on the messages, "
            "then complete it again.",
            messages=[_message(comment) for comment in comments],
        )
        self.comment_ids = [comment.id for comment in comments]


def _message(comment: Comment) -> dict[str, object]:
    from solo_desktop.markdown.lines import page

    body = page(comment.body, max_bytes=_MESSAGE_BYTES).content
    message = {"todo_id": comment.todo_id, "comment_id": comment.id, "from": "the person"}
    rest = {"partial": True, "hint": "todo_comment_list has the whole text."}
    return message | {"body": body} | (rest if body != comment.body else {})
