"""Taking back a change to a todo or a comment. Each function returns what had to stay."""

from solo_desktop.core.history.events import Event, Kind, splice_of
from solo_desktop.core.leases.ending import restore_holder
from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.scratchpads.loading import scratchpad_rows
from solo_desktop.core.sessions.lifecycle import select_sessions
from solo_desktop.core.todos import comments
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link, Todo, Work
from solo_desktop.core.todos.removing import move_todo, reconnect, restore_todo, trash_todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.undo.fields import Reversal, changed_by_others, moved_from
from solo_desktop.store.sqlite import Db

# These describe one state, so they go back together or not at all.
_STATE = ("status", "in_review", "closing_comment_id", "returned_comment_id", "work")
_CHANGES_STATE = (
    "coalesce(json_type(changes, '$.status'), json_type(changes, '$.in_review')) NOTNULL"
)


def undo_todo_event(scope: Scope, db: Db, event: Event, todo_id: int, deleted: bool) -> list[str]:
    if event.kind == "todo_deleted":
        return _left_out(event, restore_todo(scope, todo_id)) if deleted else []
    if event.kind in ("todo_created", "todo_asked", "todo_restored"):
        return [] if deleted else _remove(scope, db, event, load_todo(scope, todo_id))
    if deleted:
        return ["It is in the trash."]
    if event.kind.startswith("comment"):
        return _undo_comment_event(scope, db, event)
    todo = load_todo(scope, todo_id)
    if event.kind == "todo_moved_in":
        todo = move_todo(scope, db, todo, moved_from(scope, event))
        scope = scope.at(todo.project_id)
    return _revert(scope, db, event, todo)


def _remove(scope: Scope, db: Db, event: Event, todo: Todo) -> list[str]:
    if reason := changed_by_others(db, event):
        return [reason]
    if todo.blocking_ids and event.kind == "todo_created":
        return [f"It blocks {numbered(todo.blocking_ids)}."]
    trash_todo(scope, db, todo)
    return []


def _revert(scope: Scope, db: Db, event: Event, todo: Todo) -> list[str]:
    reversal = Reversal(event, todo)
    reversal.values("title", "priority", "review")
    reversal.text(db, "body")
    reversal.members("tags", todo.tags, reversal.removed("tags"))
    reversal.members("assignee_ids", todo.assignee_ids, _assignees(scope, db, reversal))
    reversal.members("links", todo.links, _links(scope, reversal))
    reversal.members("blocker_ids", todo.blocker_ids, ())
    reversal.members("blocking_ids", todo.blocking_ids, ())
    unclaims = False
    if _revert_state(db, event, todo, reversal):
        lease = todo.claim.of_agent
        unclaims = event.kind == "todo_claimed" and bool(lease and lease.actor_id == event.actor_id)
        if comments.find_comment(scope, event.comment_id):
            comments.delete_comment(scope, event.comment_id or 0)
    kind = "todo_released" if unclaims else _kind(todo, reversal)
    todo = save_todo(scope, db, todo, kind, ends_lease=unclaims, **reversal.wanted)
    restore_holder(db, todo.id, event.changes)
    for field in ("blocker_ids", "blocking_ids"):
        todo = reconnect(scope, db, todo, field, reversal.removed(field))
    return reversal.kept + _left_out(event, todo)


def _revert_state(db: Db, event: Event, todo: Todo, reversal: Reversal) -> bool:
    changed = {field: event.changes[field] for field in _STATE if field in event.changes}
    lease = todo.lease
    taken = lease and not lease.by_person and lease.session_id != event.session_id
    if changed and (taken or _stands_since(db, event, _CHANGES_STATE)):
        reversal.kept.append("Its status has been changed since, or another agent holds it.")
        return False
    reversal.wanted |= {field: before for field, (before, _) in changed.items()}
    if reversal.wanted.get("work"):
        reversal.wanted["work"] = Work(*reversal.wanted["work"])
    return True


def _stands_since(db: Db, event: Event, condition: str, *values: object) -> bool:
    """Whether such a change to its todo came later. One and its undo cancel out."""
    sql = (
        "SELECT 1 FROM events WHERE todo_id = ? AND id > ? AND NOT undone AND ifnull(undoes, 0) < ?"
    )
    return bool(db.value(f"{sql} AND {condition}", (event.todo_id, event.id, event.id, *values)))


def _kind(todo: Todo, reversal: Reversal) -> Kind:
    was, will_be = (
        s == "completed" for s in (todo.status, reversal.wanted.get("status", todo.status))
    )
    return "todo_updated" if was == will_be else "todo_completed" if will_be else "todo_reopened"


def _assignees(scope: Scope, db: Db, reversal: Reversal) -> list[int]:
    return [
        each
        for each in reversal.removed("assignee_ids")
        if each == PERSON_SESSION
        or select_sessions(scope.store, db, "id = ? AND project_id = ?", each, scope.project_id)
    ]


def _links(scope: Scope, reversal: Reversal) -> list[Link]:
    links = map(Link._make, reversal.removed("links"))
    return [each for each in links if each.url or scratchpad_rows(scope, [each.scratchpad_id or 0])]


def _left_out(event: Event, todo: Todo) -> list[str]:
    missing = [
        other
        for field in ("blocker_ids", "blocking_ids")
        for other in event.changes.get(field, [()])[0]
        if other not in getattr(todo, field)
    ]
    reason = f"Its dependency with {numbered(missing)} would make a ring, or that todo is gone."
    return [reason] if missing else []


def _undo_comment_event(scope: Scope, db: Db, event: Event) -> list[str]:
    comment_id = event.comment_id or 0
    comment = comments.find_comment(scope, comment_id)
    if event.kind == "comment_deleted":
        if comment is None:
            comments.restore_comment(scope, comment_id)
        return []
    if comment is None:
        return []
    if _stands_since(db, event, "kind = 'comment_updated' AND comment_id = ?", comment_id):
        return ["The comment has been edited since."]
    if splice := splice_of(db, event.id):
        comments.edit_comment(scope, comment_id, splice.revert(comment.body))
    else:
        comments.delete_comment(scope, comment_id)
    return []
