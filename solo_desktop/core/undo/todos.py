"""Taking back a change to a todo or a comment. Each function returns what had to stay."""

from collections.abc import Iterable

from solo_desktop.core.history.events import Event, Kind, splice_of
from solo_desktop.core.leases.ending import restore_holder
from solo_desktop.core.limits import numbered
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.fields import fields_of
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.todos import comments
from solo_desktop.core.todos.loading import load_todo, with_hidden_links
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.todos.removing import move_todo, reconnect, restore_todo, trash_todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.undo.fields import changed_by_others, moved_from, removed_members, reverted
from solo_desktop.core.undo.later_changes import LaterChanges
from solo_desktop.store.sqlite import EACH, Db, each

_COMMENT_EDITED = """
    SELECT 1 FROM events WHERE comment_id = ?1 AND id > ?2 AND kind = 'comment_updated'
        AND NOT undone AND ifnull(undoes, 0) < ?2
"""


def undo_todo_event(
    scope: Scope, db: Db, event: Event, todo_id: int, deleted: bool, later: LaterChanges
) -> list[str]:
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
    return _revert(scope, db, event, todo, later)


def _remove(scope: Scope, db: Db, event: Event, todo: Todo) -> list[str]:
    if reason := changed_by_others(db, event):
        return [reason]
    if todo.blocking_ids and event.kind == "todo_created":
        return [f"It blocks {numbered(todo.blocking_ids)}."]
    if todo.child_ids and event.kind == "todo_created":
        return [f"It is the parent of {numbered(todo.child_ids)}."]
    trash_todo(scope, db, todo)
    return []


def _revert(scope: Scope, db: Db, event: Event, todo: Todo, later: LaterChanges) -> list[str]:
    todo = with_hidden_links(db, todo)
    wanted, kept = reverted(event, todo, later)
    wanted = _without_what_is_gone(scope, db, todo, wanted)
    state = {
        name: field.from_event(event.changes[name][0])
        for name, field in fields_of(Todo).items()
        if field.role == "state" and name in event.changes
    }
    taken = todo.agents_lease and todo.agents_lease.session_id != event.session_id
    unclaims = False
    if state and (taken or later.change_state(event)):
        kept.append("Its status has been changed since, or another agent holds it.")
    else:
        wanted, lease = replace(wanted, **state), todo.claim.of_agent
        unclaims = event.kind == "todo_claimed" and bool(lease and lease.actor_id == event.actor_id)
        if comments.find_comment(scope, event.comment_id):
            comments.delete_comment(scope, event.comment_id or 0)
    kind = "todo_released" if unclaims else _kind(todo, wanted)
    todo = save_todo(scope, db, todo, wanted, kind, ends_lease=unclaims)
    restore_holder(db, todo.id, event.changes)
    for field in ("blocker_ids", "blocking_ids"):
        todo = reconnect(scope, db, todo, field, removed_members(event, field))
    return kept + _left_out(event, todo)


def _without_what_is_gone(scope: Scope, db: Db, todo: Todo, wanted: Todo) -> Todo:
    """Dependencies are put back afterwards, by `reconnect`, which checks each for a cycle."""

    def in_project(table: str, ids: Iterable[int]) -> list[int]:
        sql = f"SELECT id FROM {table} WHERE id IN {EACH} AND +project_id = ?"
        return db.column(sql, (each(ids), scope.project_id))

    assignable = {PERSON_SESSION, *in_project("sessions", wanted.assignee_ids)}
    linkable = {
        None,
        *in_project("scratchpads", [link.scratchpad_id or 0 for link in wanted.links]),
    }
    return replace(
        wanted,
        assignee_ids=tuple(who for who in wanted.assignee_ids if who in assignable),
        links=tuple(link for link in wanted.links if link.scratchpad_id in linkable),
        blocker_ids=tuple(set(todo.blocker_ids) & set(wanted.blocker_ids)),
        blocking_ids=tuple(set(todo.blocking_ids) & set(wanted.blocking_ids)),
    )


def _kind(todo: Todo, wanted: Todo) -> Kind:
    was, will_be = todo.status == "completed", wanted.status == "completed"
    return "todo_updated" if was == will_be else "todo_completed" if will_be else "todo_reopened"


def _left_out(event: Event, todo: Todo) -> list[str]:
    missing = [
        other
        for field in ("blocker_ids", "blocking_ids")
        for other in removed_members(event, field)
        if other not in getattr(todo, field)
    ]
    reason = f"Its dependency with {numbered(missing)} would make a cycle, or that todo is gone."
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
    if db.value(_COMMENT_EDITED, (comment_id, event.id)):
        return ["The comment has been edited since."]
    if splice := splice_of(db, event.id):
        comments.edit_comment(scope, comment_id, splice.revert(comment.body))
    else:
        comments.delete_comment(scope, comment_id)
    return []
