"""Queueing what an agent should hear. `messages.py` hands it over.

What the person changed is queued here too, but reaches the agent as one of the person's messages.
"""

from solo_desktop.core.history.describing import describe
from solo_desktop.core.history.events import select_events
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo
from solo_desktop.store.sqlite import Db

# The fields that change what the holder of a todo should do. A new tag or priority does not.
_WORTH_TELLING = {"title", "status", "blocker_ids", "links", "parent_id"}
_MOST_COMMENTS = 3


def notify(
    db: Db,
    recipient_id: int,
    text: str,
    *,
    author_id: int | None = None,
    todo_id: int | None = None,
) -> None:
    """With no author, it comes from Solo Desktop. The same words are not queued twice."""
    db.execute(
        "INSERT INTO notices (recipient_id, author_id, todo_id, text) SELECT ?1, ?2, ?3, ?4 "
        "WHERE NOT EXISTS (SELECT 1 FROM notices "
        "WHERE recipient_id = ?1 AND author_id IS ?2 AND todo_id IS ?3 AND text = ?4)",
        (recipient_id, author_id, todo_id, text),
    )


def tell_holder_of_comment(scope: Scope, db: Db, todo: Todo, comment_id: int) -> None:
    """For an agent's comment. Of many, only the latest few are passed on."""
    if (holder_id := _other_holder(scope, todo)) is None:
        return
    db.execute("DELETE FROM notices WHERE comment_id = ?", (comment_id,))
    about = {"todo_id": todo.id, "comment_id": comment_id}
    db.insert("notices", recipient_id=holder_id, author_id=scope.actor.id, text="", **about)
    dropped = db.execute(
        "DELETE FROM notices WHERE id IN (SELECT id FROM notices WHERE recipient_id = ? "
        "AND todo_id = ? AND comment_id NOTNULL ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (holder_id, todo.id, _MOST_COMMENTS),
    )
    if dropped.rowcount:
        more = f"#{todo.id} has more new comments. todo_comment_list has them all."
        notify(db, holder_id, more, todo_id=todo.id)


def tell_holder_of_change(scope: Scope, db: Db, todo: Todo, saved: Todo, event_id: int) -> None:
    """`todo` is how it was before the change, and `saved` how it is now."""
    if (holder_id := _other_holder(scope, todo)) is None:
        return
    # A subagent often forgets to send its name, and should not be told of its own change.
    if todo.claim.of_agent and todo.claim.of_agent.session_id == scope.actor.session_id:
        return
    (event,) = select_events(db, "WHERE e.id = ?", (event_id,))
    lost_it = saved.claim.of_agent is None
    if not (lost_it or event.text_changed or _WORTH_TELLING & event.changes.keys()):
        return
    if lost_it or saved.status == "backlog":
        advice = "Stop work on it, and leave a comment on how far you got."
    else:
        advice = "Read it again with todo_get."
    if saved.deleted or saved.project_id != todo.project_id:
        advice = "Stop work on it."
    text = f"{describe(event, f'#{todo.id}')}. {advice}"
    notify(db, holder_id, text[0].upper() + text[1:], author_id=scope.actor.id, todo_id=todo.id)


def _other_holder(scope: Scope, todo: Todo) -> int | None:
    lease = todo.claim.of_agent
    if lease is None or lease.actor_id == scope.actor.id:
        return None
    return lease.actor_id
