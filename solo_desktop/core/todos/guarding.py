"""Keeping an agent from writing over a todo's title or body when it has not read them."""

from solo_desktop.core.history.conflicts import (
    check_revision,
    not_read,
    only_part_read,
    refuse_part_as_whole,
    text_writers,
)
from solo_desktop.core.history.events import select_events
from solo_desktop.core.history.reading import reading_of
from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.model import Todo
from solo_desktop.store.sqlite import Db

_ENDING = 200


def guard_todo(scope: Scope, db: Db, todo: Todo, expected: int | None, *, always: bool) -> None:
    """With `always`, the revision that this connection last saw stands in for one not sent."""
    if always and expected is None:
        expected = scope.last_seen("todo", todo.id).revision
    check_revision(scope, db, "todo", todo.id, todo.revision, expected, required=always)


def guard_text(scope: Scope, db: Db, todo: Todo, wanted: Todo, expected: int | None) -> None:
    """Call it after `guard_todo`. A list or a small edit gives an agent the latest revision, but
    not the text that belongs to it."""
    if scope.actor.is_person:
        return
    seen = scope.last_seen("todo", todo.id)
    if expected is None and wanted.title != todo.title and seen.title not in (None, todo.title):
        raise not_read("todo", todo.id, todo.revision, _renamer(db, todo))
    if todo.body in wanted.body:
        return
    refuse_part_as_whole(scope, "todo", todo.id, todo.revision, todo.body, wanted.body)
    reading = reading_of(scope, "todo", todo.id, todo.body)
    if expected is not None or reading == "whole":
        return
    if reading == "part":
        # The agent may have had the rest from an earlier reading, and then its new body shows that.
        if todo.body.rstrip()[-_ENDING:] in wanted.body:
            return
        raise only_part_read("todo", todo.id, todo.revision)
    writers = text_writers(db, "todo", todo.id)
    if reading == "other" or PERSON.id in writers:
        raise not_read("todo", todo.id, todo.revision, next(iter(writers.values()), "someone"))


def _renamer(db: Db, todo: Todo) -> str:
    clauses = "WHERE e.todo_id = ? AND json_type(e.changes, '$.title') NOTNULL ORDER BY e.id DESC"
    return next((event.author for event in select_events(db, clauses, (todo.id,))), "someone")


def unread_warning(scope: Scope, todo: Todo, body: str | None) -> str | None:
    """What to tell an agent that is about to replace another's body without having read it."""
    if body is None or todo.body in body or reading_of(scope, "todo", todo.id, todo.body) != "none":
        return None
    with scope.read() as db:
        writers = text_writers(db, "todo", todo.id)
    others = [name for actor_id, name in writers.items() if actor_id != scope.actor.id]
    if not others:
        return None
    return (
        f"This replaced a body by {others[0]} that you had not read. The person can bring it back "
        f"from revision {todo.revision} of the todo's history."
    )
