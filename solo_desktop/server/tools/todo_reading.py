"""Tools that read todos."""

from solo_desktop.core.history.reading import saw_record
from solo_desktop.core.todos.comments import Comment, get_comment, list_comments
from solo_desktop.core.todos.listing import SORTS, TodoFilter, list_todos, todo_tags
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Args, Choice, Flag, Number, Positive, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import (
    COLUMN,
    MOST_ROWS,
    PAGE,
    PARENT_ID,
    PRIORITY,
    STATUS,
    TAGS,
    TODO_ID,
)
from solo_desktop.server.tools.paging import fitting, json_bytes, listed, listed_tags
from solo_desktop.server.tools.todo_shapes import comment_row, facts, short_row, whole

family = Family("todos")


@family.tool(
    "core",
    "reads",
    "List todos, most urgent first, without bodies. ready: open, unblocked and unclaimed. "
    "tags: any of. To take one, use todo_next.",
    STATUS,
    Flag("completed"),
    Flag("is_blocked"),
    Flag("ready"),
    Flag("unmerged"),
    PRIORITY,
    TAGS,
    PARENT_ID,
    Text("assignee", "me, user, or a session"),
    Text("query", "Words in the title or body"),
    Choice(
        "sort",
        values=SORTS[1:],
        synonyms={word: f"{word}-asc" for word in ("created", "updated", "completed")}
        | {"priority-asc": "priority", "priority-desc": "priority"},
    ),
    *PAGE,
)
def todo_list(call: Call, args: Args) -> Reply:
    wanted = TodoFilter(**args.pick(*(field for field in TodoFilter._fields if field in args)))
    # Rows that turn out not to fit must not count as seen.
    scope = call.scope._replace(seen=None)
    todos, total = list_todos(scope, wanted, **args.pick("sort", "offset", "limit"))
    if args["response_mode"] == "rich":
        rows = [facts(scope, get_todo(scope, todo.id)) for todo in todos]
    else:
        rows = [short_row(todo) for todo in todos]
    reply = listed("todos", rows, total, args["offset"], call.room)
    for todo in todos[: len(reply["todos"])]:
        saw_record(call.scope, "todo", todo.id, todo.revision, todo.title)
    return reply


@family.tool(
    "core",
    "reads",
    "Read one todo whole: body, blockers, holder, links. Do so before changing its title or body.",
    TODO_ID,
    Flag("include_comments"),
    Number("offset", "The body's first line, from 0"),
    COLUMN,
)
def todo_get(call: Call, args: Args) -> Reply:
    todo, room = get_todo(call.scope, args["todo_id"]), call.room
    if not args["include_comments"]:
        return whole(call.scope, todo, room, args)
    comments, total = list_comments(call.scope, todo.id, limit=MOST_ROWS)
    reply = whole(call.scope, todo, room * 2 // 3 if comments else room, args)
    room -= json_bytes(reply)
    rows = fitting([comment_row(comment, room - 300) for comment in comments], room)
    reply |= {"comments": rows, "total_comments": total}
    if len(rows) < total:
        reply |= {"partial": True, "next_comment_offset": len(rows)}
        reply.setdefault(
            "hint", f"For the other comments, call todo_comment_list, offset {len(rows)}."
        )
    return reply


@family.tool(
    "standard",
    "reads",
    "Read a todo's comments, oldest first. With comment_id, page through one long comment by line.",
    TODO_ID,
    *PAGE,
    Positive("comment_id"),
    COLUMN,
)
def todo_comment_list(call: Call, args: Args) -> Reply:
    room = call.room
    if args["comment_id"] is None:
        comments, total = list_comments(call.scope, args["todo_id"], **args.pick("offset", "limit"))
        rows = [comment_row(comment, room - 300) for comment in comments]
        return listed("comments", rows, total, args["offset"], room)
    comment = get_comment(call.scope, args["comment_id"])
    require_on_todo(comment, args["todo_id"])
    return {"comments": [comment_row(comment, room, args.pick("offset", "column"))], "total": 1}


@family.tool(
    "standard", "reads", "List the tags in use on todos, to reuse rather than invent them."
)
def todo_tags_list(call: Call, args: Args) -> Reply:
    return listed_tags(todo_tags(call.scope), call.room)


def require_on_todo(comment: Comment, todo_id: int | None) -> None:
    if todo_id not in (None, comment.todo_id):
        raise SoloError("not_found", f"That comment is on #{comment.todo_id}. Send that todo_id.")
