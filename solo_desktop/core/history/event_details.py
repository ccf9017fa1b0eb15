"""One event in full: the text before and after it, and the comment that came with it."""

from contextlib import suppress
from typing import NamedTuple

from solo_desktop.core.history.events import Event, select_events, splice_of
from solo_desktop.core.history.versions import version_at
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.comments import Comment, find_comment
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

_CREATIONS = ("todo_created", "todo_asked", "scratchpad_created")


class Change(NamedTuple):
    event: Event
    comment: Comment | None = None
    # Before and after. None if no text changed, or the record is in the trash or has moved away.
    texts: tuple[str, str] | None = None


def load_change(scope: Scope, event_id: int) -> Change | None:
    """None once the event is gone: emptied from the trash, or merged with later typing."""
    with scope.read() as db:
        clauses = "WHERE e.id = ? AND e.project_id = ?"
        for event in select_events(db, clauses, (event_id, scope.project_id)):
            comment = find_comment(scope, event.comment_id)
            if event.kind == "comment_updated":
                return Change(event, None, comment and _comment_texts(db, event, comment))
            return Change(event, comment, _record_texts(scope, db, event))
    return None


def _record_texts(scope: Scope, db: Db, event: Event) -> tuple[str, str] | None:
    splice = splice_of(db, event.id)
    if event.record and event.revision and (splice or (event.kind in _CREATIONS and event.size)):
        with suppress(SoloError):
            after = version_at(scope, *event.record, event.revision).text
            return splice.revert(after) if splice else "", after
    return None


def _comment_texts(db: Db, event: Event, comment: Comment) -> tuple[str, str]:
    before = after = comment.body
    for edit_id in db.column(
        "SELECT id FROM events WHERE todo_id = ? AND comment_id = ? AND id >= ? ORDER BY id DESC",
        (event.todo_id, comment.id, event.id),
    ):
        if splice := splice_of(db, edit_id):
            before, after = splice.revert(before), before
    return before, after
