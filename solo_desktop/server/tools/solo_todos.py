"""Todo tools under the names that skills written for Solo use."""

from solo_desktop.core.leases import claiming
from solo_desktop.core.todos import comments, editing
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.server.arguments import Args, Many, Positive, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import BLOCKER_ID, TODO_ID, ttl
from solo_desktop.server.tools.todo_editing import todo_dependency_add, todo_dependency_remove
from solo_desktop.server.tools.todo_reading import require_on_todo
from solo_desktop.server.tools.todo_shapes import receipt
from solo_desktop.server.tools.todo_working import lease_receipt, todo_lease_release

family = Family("todos")

_TAG = Text("tag", required=True)
_COMMENT = (Positive("comment_id", required=True, also=("id",)), Positive("todo_id", hidden=True))


@family.tool("all", "adds", "Add one tag to a todo.", TODO_ID, _TAG)
def todo_add_tag(call: Call, args: Args) -> Reply:
    todo = editing.update_todo(call.scope, args["todo_id"], add_tags=[args["tag"]])
    return receipt(call, args, todo)


@family.tool("all", "changes", "Remove one tag from a todo.", TODO_ID, _TAG)
def todo_remove_tag(call: Call, args: Args) -> Reply:
    todo = editing.update_todo(call.scope, args["todo_id"], remove_tags=[args["tag"]])
    return receipt(call, args, todo)


@family.tool("all", "adds", "The same as todo_dependency_add.", TODO_ID, BLOCKER_ID)
def todo_add_blocker(call: Call, args: Args) -> Reply:
    return todo_dependency_add(call, args)


@family.tool("all", "changes", "The same as todo_dependency_remove.", TODO_ID, BLOCKER_ID)
def todo_remove_blocker(call: Call, args: Args) -> Reply:
    return todo_dependency_remove(call, args)


@family.tool(
    "all",
    "changes",
    "Replace all of a todo's blockers. An empty list clears them.",
    TODO_ID,
    Many("blocker_ids", item=Positive(""), required=True, may_be_empty=True),
)
def todo_set_blockers(call: Call, args: Args) -> Reply:
    todo = editing.set_blockers(call.scope, args["todo_id"], args["blocker_ids"])
    return receipt(call, args, todo, is_blocked=todo.is_blocked)


@family.tool(
    "all",
    "adds",
    "As todo_lease_acquire, but the holder's second lock renews.",
    TODO_ID,
    ttl(claiming.DEFAULT_TTL),
)
def todo_lock(call: Call, args: Args) -> Reply:
    lease = claiming.acquire_or_renew(call.scope, args["todo_id"], args["ttl_seconds"])
    return lease_receipt(call, args, lease)


@family.tool("all", "changes", "The same as todo_lease_release.", TODO_ID, Text("token"))
def todo_unlock(call: Call, args: Args) -> Reply:
    return todo_lease_release(call, args)


@family.tool(
    "all", "changes", "Rewrite a comment of your own.", *_COMMENT, Text("body", required=True)
)
def todo_comment_update(call: Call, args: Args) -> Reply:
    return _receipt(call, args, comments.edit_comment(call.scope, args["comment_id"], args["body"]))


@family.tool("all", "changes", "Move a comment of your own to the trash.", *_COMMENT)
def todo_comment_delete(call: Call, args: Args) -> Reply:
    return _receipt(call, args, comments.delete_comment(call.scope, args["comment_id"]))


def _receipt(call: Call, args: Args, comment: comments.Comment) -> Reply:
    require_on_todo(comment, args["todo_id"])
    todo = load_todo(call.scope, comment.todo_id)
    return receipt(call, args, todo, comment_id=comment.id, warning=None)
