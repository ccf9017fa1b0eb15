"""Todos as replies show them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from solo_desktop.core.history.reading import saw_record, saw_text
from solo_desktop.core.leases.loading import lease_warning
from solo_desktop.core.scope import Scope
from solo_desktop.core.times import iso
from solo_desktop.core.todos.comments import Comment, find_comment
from solo_desktop.core.todos.links import labelled_links
from solo_desktop.core.todos.model import Link, Todo, TodoRow
from solo_desktop.core.todos.questions import answer_of
from solo_desktop.core.work.stages import AWAITS_MERGE
from solo_desktop.server.arguments import Args
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.link_shapes import wiki_link_keys
from solo_desktop.server.tools.paging import Json, fitting, json_bytes, with_text
from solo_desktop.store.index.entries import Record

_LIST_BYTES = 4000


def short_row(todo: TodoRow) -> Json:
    """Agents pay for every byte, so a row leaves out fields that have their default."""
    row: Json = {"id": todo.id, "title": todo.title, "status": todo.status}
    if todo.priority != "medium":
        row["priority"] = todo.priority
    if todo.is_blocked:
        row["is_blocked"] = True
    if todo.claim.lease:
        row["locked_by"] = todo.claim.lease.holder
    if todo.tags:
        row["tags"] = todo.tags
    if todo.assignees:
        row["assignees"] = [assignee.name for assignee in todo.assignees]
    return row | _planning(todo) | _flags(todo)


def facts(scope: Scope, todo: Todo) -> Json:
    """Every key of a todo except its body."""
    lease = todo.lease
    record = {
        "id": todo.id,
        "project_id": todo.project_id,
        "title": todo.title,
        "status": todo.status,
        "completed": todo.status == "completed",
        "priority": todo.priority,
        "tags": todo.tags,
        "assignees": [assignee.name for assignee in todo.assignees],
        **_bounded("blocker_ids", list(todo.blocker_ids)),
        **_bounded("blocking_ids", list(todo.blocking_ids)),
        "is_blocked": todo.is_blocked,
        "parent_id": todo.parent_id,
        "locked_by": lease and lease.holder,
        "lease": lease
        and {
            "holder": lease.holder,
            "expires_at": iso(lease.expires_at),
            "connected": lease.connected,
        },
        **_bounded(
            "links", [_link(*each) for each in labelled_links(scope.at(todo.project_id), todo)]
        ),
        "total_comments": todo.comment_count,
        "revision": todo.revision,
        "url": todo.url,
        "created_at": iso(todo.created_at),
        "updated_at": iso(todo.updated_at),
        "completed_at": todo.completed_at and iso(todo.completed_at),
        "author": todo.author,
    }
    if todo.child_ids:
        record |= _bounded("child_ids", list(todo.child_ids))
    if todo.waiting_on:
        record |= _bounded("waiting_on", list(todo.waiting_on))
    if todo.not_before:
        record["not_before"] = iso(todo.not_before)
    if todo.discovered_from_id:
        record["discovered_from_id"] = todo.discovered_from_id
    if todo.work:
        record["work"] = todo.work._asdict()
    if todo.is_question:
        answer = answer_of(scope, todo)
        record |= {"options": todo.options, "answer": answer and answer[: _LIST_BYTES // 4]}
        record |= {"partial": True} if record["answer"] != answer else {}
        closing = find_comment(scope, todo.closing_comment_id)
        record |= {"answered_by": closing.author} if closing else {}
    return record | _planning(todo) | _flags(todo)


def whole(scope: Scope, todo: Todo, room: int, at: Mapping[str, Any] | None = None) -> Json:
    saw_record(scope, "todo", todo.id, todo.revision, todo.title)
    hint, given = f"todo_get {todo.id}", partial(saw_text, scope, "todo", todo.id)
    record = facts(scope, todo) | wiki_link_keys(scope, Record("todo", todo.id))
    return with_text(record, "body", todo.body, room, at, hint=hint, given=given)


def receipt(call: Call, args: Args, todo: Todo, **more: object) -> Json:
    """`warning` defaults to naming whoever else holds the todo."""
    if call.scope.last_seen("todo", todo.id).revision is None:
        saw_record(call.scope, "todo", todo.id, todo.revision, None)
    more.setdefault("warning", lease_warning(call.scope, todo.claim))
    reply: Json = {"project_id": todo.project_id, "todo_id": todo.id, "revision": todo.revision}
    reply |= {key: value for key, value in more.items() if value is not None}
    if args["response_mode"] == "rich":
        reply |= whole(call.scope, todo, call.room - json_bytes(reply))
    return reply


def comment_row(comment: Comment, room: int, at: Mapping[str, Any] | None = None) -> Json:
    record = {"id": comment.id, "author": comment.author, "created_at": iso(comment.created_at)}
    hint = f"todo_comment_list {comment.todo_id}, comment_id {comment.id},"
    return with_text(record, "body", comment.body, room, at, hint=hint)


def _planning(todo: TodoRow) -> Json:
    progress = {"done": todo.subtasks_done, "total": todo.subtask_count}
    keys = {
        "parent_id": todo.parent_id,
        "subtasks": todo.subtask_count and progress,
        "snoozed_until": todo.snoozed_until and iso(todo.snoozed_until),
        "resolution": todo.resolution,
        "duplicate_of_id": todo.resolution == "duplicate" and todo.duplicate_of_id,
    }
    return {key: value for key, value in keys.items() if value}


def _flags(todo: TodoRow) -> Json:
    flags = {
        "awaiting_review": todo.in_review,
        "awaiting_merge": todo.stage in AWAITS_MERGE,
        "unmerged": todo.is_unmerged,
        "is_question": todo.is_question,
        "stage": todo.stage,
        todo.trouble or "": bool(todo.trouble),
    }
    return {key: value for key, value in flags.items() if value}


def _bounded(key: str, items: list[Any]) -> Json:
    kept = fitting(items, _LIST_BYTES) if items else items
    return {key: kept} | ({"partial": True, f"total_{key}": len(items)} if kept != items else {})


def _link(link: Link, label: str) -> Json:
    return {key: value for key, value in (link._asdict() | {"title": label}).items() if value}
