"""The one place where a todo's fields are written, each time with its event."""

from typing import Any

from solo_desktop.core.history.events import Changes, Kind, record_event, record_move
from solo_desktop.core.history.reading import saw_record, saw_text
from solo_desktop.core.history.splices import splice_between
from solo_desktop.core.inbox.alerts import watch_for_bypass
from solo_desktop.core.inbox.notices import tell_holder_of_change
from solo_desktop.core.leases.ending import end_agents_lease
from solo_desktop.core.links.noting import note_links
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.storage import (
    add_members,
    changes_between,
    columns_of,
    remove_members,
)
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos import cycles
from solo_desktop.core.todos.families.derived import refresh, refresh_after
from solo_desktop.core.todos.families.tree import parent_of
from solo_desktop.core.todos.loading import has_todo, load_todo, no_such_todo
from solo_desktop.core.todos.model import REFERENCES, Todo
from solo_desktop.core.work.gate import with_stage
from solo_desktop.store.index.entries import Record
from solo_desktop.store.index.indexing import index_todo
from solo_desktop.store.sqlite import Db


def insert_todo(scope: Scope, db: Db, todo: Todo, kind: Kind = "todo_created") -> int:
    """Its values must be clean. Only an imported todo comes with an author and times."""
    project_id, now = get_project(scope.store, scope.project_id).id, scope.store.now()
    updated_at = todo.updated_at or todo.created_at or now
    changes = changes_between(Todo(todo.title), todo)
    _require_named_todos(scope, db, changes)
    todo_id = db.insert(
        "todos",
        **columns_of(replace(todo, project_id=project_id)),
        author_id=todo.author_id or scope.actor.id,
        created_at=todo.created_at or updated_at,
        updated_at=updated_at,
        completed_at=(todo.completed_at or updated_at) if todo.status == "completed" else None,
    )
    _write_members(db, todo_id, changes)
    refresh(db, [todo_id, *filter(None, [todo.parent_id])])
    index_todo(db, project_id, todo_id)
    note_links(scope, db, Record("todo", todo_id), todo.body)
    record_event(scope, db, kind, todo_id=todo_id, revision=1, size=len(todo.body))
    saw_text(scope, "todo", todo_id, todo.body)
    return todo_id


def save_todo(
    scope: Scope,
    db: Db,
    todo: Todo,
    wanted: Todo,
    kind: Kind = "todo_updated",
    *,
    comment_id: int | None = None,
    ends_lease: bool = False,
    keeps_time: bool = False,
    facts: Changes | None = None,
) -> Todo:
    """Give `todo` the clean values of `wanted`, as one revision. If none differs, do nothing.

    `ends_lease` ends an agent's lease even then, which makes an event but no revision. An import
    uses `keeps_time`, so that a todo still says when it was last changed where it came from.
    `facts` are recorded in the event, beside the changes.
    """
    wanted = with_stage(scope, todo, wanted)
    splice, changes = splice_between(todo.body, wanted.body), changes_between(todo, wanted)
    if splice is None and not changes:
        if not ends_lease:
            return todo
        event_id = record_event(scope, db, kind, end_agents_lease(db, todo), todo_id=todo.id)
        saved = load_todo(scope, todo.id)
        tell_holder_of_change(scope, db, todo, saved, event_id)
        return saved
    now, revision = scope.store.now(), todo.revision + 1
    columns = columns_of(wanted, only=[*changes, "body"] if splice else changes)
    if "status" in changes:
        columns["completed_at"] = now if wanted.status == "completed" else None
    if "deleted" in changes:
        columns["deleted_at"] = now if wanted.deleted else None
    updated_at = todo.updated_at if keeps_time else now
    target = scope.at(wanted.project_id)
    _require_named_todos(target, db, changes)
    db.update("todos", todo.id, revision=revision, updated_at=updated_at, **columns)
    _write_members(db, todo.id, changes)
    if "deleted" in changes or "project_id" in changes:
        _leave_impossible_parent(target, db, todo.id)
    refresh_after(db, todo, wanted, changes)
    lease_change = _settle_leases(db, todo, wanted, ends_lease)
    if "project_id" in changes:
        record_move(scope, db, "todo", todo.id, target.project_id)
    event_id = record_event(
        target,
        db,
        kind,
        {**changes, **lease_change, **(facts or {})},
        splice,
        todo_id=todo.id,
        comment_id=comment_id,
        revision=revision,
        size=len(wanted.body),
    )
    saved = load_todo(target, todo.id, deleted=wanted.deleted)
    comments_too = not changes.keys().isdisjoint({"title", "project_id", "deleted"})
    if comments_too or splice or "tags" in changes or todo.is_question:
        index_todo(db, todo.project_id, todo.id, comments_too=comments_too)
    if splice:
        note_links(target, db, Record("todo", todo.id), saved.body)
    tell_holder_of_change(scope, db, todo, saved, event_id)
    watch_for_bypass(scope, db, todo, saved, event_id)
    title = saved.title if "title" in changes else scope.last_seen("todo", todo.id).title
    saw_record(scope, "todo", todo.id, revision, title)
    if splice:
        saw_text(scope, "todo", todo.id, saved.body)
    return saved


def _require_named_todos(scope: Scope, db: Db, changes: Changes) -> None:
    _, new_blockers = changes.get("blocker_ids", ((), ()))
    referred_to = [after for name, (_, after) in changes.items() if name in REFERENCES and after]
    for other_id in (*new_blockers, *referred_to):
        if not has_todo(scope, db, other_id):
            raise no_such_todo(other_id)


def _write_members(db: Db, todo_id: int, changes: Changes) -> None:
    """`blocking_ids` needs no check: only `reconnect` adds to it, and that leaves cycles out."""
    remove_members(db, Todo, todo_id, changes)
    _, new_parent = changes.get("parent_id", (None, None))
    if new_parent:
        cycles.refuse_parent_cycle(db, todo_id, new_parent)
    _, new_blockers = changes.get("blocker_ids", ((), ()))
    cycles.refuse_blocker_cycles(db, todo_id, new_blockers)
    add_members(db, Todo, todo_id, changes)


def _leave_impossible_parent(scope: Scope, db: Db, todo_id: int) -> None:
    """While a todo was away, its family may have changed so that its return closes a cycle."""
    parent_id = parent_of(db, todo_id)
    if parent_id and cycles.cycle_closed_by(db, cycles.parent_waits(todo_id, parent_id)):
        db.update("todos", todo_id, parent_id=None)
        record_event(scope, db, "todo_updated", {"parent_id": [parent_id, None]}, todo_id=todo_id)


def _settle_leases(db: Db, todo: Todo, wanted: Todo, ends_lease: bool) -> dict[str, list[Any]]:
    new_status = wanted.status if wanted.status != todo.status else None
    finishes = new_status == "completed" or (wanted.in_review and not todo.in_review)
    if finishes or wanted.deleted or wanted.project_id != todo.project_id:
        db.execute("DELETE FROM leases WHERE todo_id = ? AND by_person", (todo.id,))
        return end_agents_lease(db, todo)
    # Giving an abandoned todo another status settles it, so it no longer shows as abandoned.
    settled = new_status and todo.claim.lapsed and not todo.claim.lapsed.connected
    return end_agents_lease(db, todo) if ends_lease or settled else {}
