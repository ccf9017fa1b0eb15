"""Tools that create and change todos."""

from solo_desktop.core.leases.loading import lease_warning
from solo_desktop.core.scratchpads.plan_lines import write_checklist
from solo_desktop.core.todos import editing, links
from solo_desktop.core.todos.creating import NewTodo, create_todo, plan_todos
from solo_desktop.core.todos.guarding import unread_warning
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.removing import delete_todo, transfer_todo
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Args, Choice, Flag, Many, Object, Positive, Text, Time
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import (
    BLOCKER_ID,
    PARENT_ID,
    PRIORITY,
    RETAG,
    REVISION,
    SECTION,
    STATUS,
    TAGS,
    TARGET_PROJECT,
    TODO_ID,
)
from solo_desktop.server.tools.search_shapes import similar_in_plan, similar_rows
from solo_desktop.server.tools.todo_shapes import receipt

family = Family("todos")

_OCCURRENCE = Positive("occurrence", hidden=True)
_NOT_BEFORE = Time("not_before", "ISO time")
# What `clear` sets each field to.
_EMPTY: dict[str, object] = {"body": "", "tags": (), "parent_id": None, "not_before": None}
_NEW = (
    Text("title", required=True),
    Text("body"),
    STATUS,
    PRIORITY,
    TAGS,
    Many("blocker_ids", "Todos it waits on", item=Positive("")),
    PARENT_ID,
    _NOT_BEFORE,
    Text("assignee", "me, user, or a session"),
    Positive("scratchpad_id"),
    SECTION,
    _OCCURRENCE,
)
_IN_A_PLAN = (*_NEW, Text("key"), Many("after"), Text("parent"))
_ASSIGNEE = Text("assignee", "me, user (the person), or a session's id or name", default="me")


@family.tool(
    "core",
    "adds",
    "Record one piece of work. In body give the objective and acceptance checks; link its source "
    "by scratchpad_id and section. For several, use todo_plan.",
    *_NEW,
)
def todo_create(call: Call, args: Args) -> Reply:
    todo = create_todo(call.scope, _new(args))
    similar = similar_rows(call.scope, todo.title, [todo.id]) or None
    in_review = todo.in_review or None
    return receipt(call, args, todo, url=todo.url, awaiting_review=in_review, similar=similar)


@family.tool(
    "core",
    "adds",
    "Create up to 200 todos, all or nothing. Give each a key; after lists the keys it waits on; "
    "parent is a key too. A parent waits on its subtasks. scratchpad_id is the source of all. "
    "Replies ids by key.",
    Many("todos", required=True, item=Object("", fields=_IN_A_PLAN)),
    Positive("scratchpad_id"),
    Text("checklist", "Its section to list them in, as boxes that follow them"),
)
def todo_plan(call: Call, args: Args) -> Reply:
    pad_id, section = args["scratchpad_id"], args["checklist"]
    if section and not pad_id:
        raise SoloError("invalid", "A checklist needs its scratchpad. Send scratchpad_id too.")
    plan = [_new(Args(args.pick("scratchpad_id") | each.pick(*each))) for each in args["todos"]]
    ids = plan_todos(call.scope, plan)
    similar = similar_in_plan(call.scope, [new.title for new in plan], ids)
    reply: dict[str, object] = {"project_id": call.scope.project_id, "ids": ids}
    if section:
        pad = write_checklist(call.scope, pad_id, section, list(ids.values()))
        reply["scratchpad_revision"] = pad.revision
    return reply | similar


@family.tool(
    "core",
    "changes",
    "Change only the fields given; tags replaces all, clear empties a field. On conflict, "
    "todo_get and apply your change again. To report progress, comment instead.",
    TODO_ID,
    Text("title"),
    Text("body"),
    STATUS,
    PRIORITY,
    *RETAG,
    PARENT_ID,
    _NOT_BEFORE,
    Many("clear", item=Choice("", values=tuple(_EMPTY))),
    REVISION,
    Flag("force", hidden=True),
)
def todo_update(call: Call, args: Args) -> Reply:
    fields = args.pick("title", "status", "priority", "add_tags", "remove_tags", *_EMPTY)
    for field in set(args["clear"] or ()):
        if field in fields:
            raise SoloError("invalid", f"{field} is both given and cleared. Send one or the other.")
        fields[field] = _EMPTY[field]
    guards = args.pick("expected_revision", "force")
    before = load_todo(call.scope, args["todo_id"])
    unread = (
        None
        if args["expected_revision"]
        else unread_warning(call.scope, before, fields.get("body"))
    )
    todo = editing.update_todo(call.scope, before.id, **fields, **guards)
    warning = " ".join(filter(None, [unread, lease_warning(call.scope, todo.claim)])) or None
    return receipt(call, args, todo, warning=warning, awaiting_review=todo.in_review or None)


@family.tool(
    "standard",
    "changes",
    "Move a todo made by mistake to the trash, or withdraw your own question. Read it first. On "
    "in_use, remove it from the waiting todos' blockers.",
    TODO_ID,
    REVISION,
    Flag("force", "Even under another agent's lease"),
)
def todo_delete(call: Call, args: Args) -> Reply:
    warning = lease_warning(call.scope, load_todo(call.scope, args["todo_id"]).claim)
    todo = delete_todo(call.scope, args["todo_id"], **args.pick("expected_revision", "force"))
    return receipt(call, args, todo, warning=warning)


@family.tool(
    "standard",
    "changes",
    "Move a todo and its subtasks to another project (see list_projects). It loses its blockers, "
    "lease and agents.",
    TODO_ID,
    TARGET_PROJECT,
)
def todo_transfer(call: Call, args: Args) -> Reply:
    warning = lease_warning(call.scope, load_todo(call.scope, args["todo_id"]).claim)
    todo = transfer_todo(call.scope, args["todo_id"], args["target_project_id"])
    return receipt(call, args, todo, warning=warning)


@family.tool(
    "standard",
    "adds",
    "Say who should do a todo. todo_next skips it for others.",
    TODO_ID,
    _ASSIGNEE,
)
def todo_assign(call: Call, args: Args) -> Reply:
    return receipt(call, args, editing.assign(call.scope, args["todo_id"], args["assignee"]))


@family.tool(
    "standard",
    "changes",
    "Take an assignee off a todo, so that others may pick it.",
    TODO_ID,
    _ASSIGNEE,
)
def todo_unassign(call: Call, args: Args) -> Reply:
    return receipt(call, args, editing.unassign(call.scope, args["todo_id"], args["assignee"]))


@family.tool(
    "standard",
    "adds",
    "Make todo_id wait on blocker_id. Use this, not prose, for blocked work. A cycle is refused.",
    TODO_ID,
    BLOCKER_ID,
)
def todo_dependency_add(call: Call, args: Args) -> Reply:
    todo = editing.add_blocker(call.scope, args["todo_id"], args["blocker_id"])
    return receipt(call, args, todo, is_blocked=todo.is_blocked)


@family.tool(
    "standard",
    "changes",
    "Stop todo_id from waiting on a blocker that no longer applies.",
    TODO_ID,
    BLOCKER_ID,
)
def todo_dependency_remove(call: Call, args: Args) -> Reply:
    todo = editing.remove_blocker(call.scope, args["todo_id"], args["blocker_id"])
    return receipt(call, args, todo, is_blocked=todo.is_blocked)


@family.tool(
    "standard",
    "changes",
    "Link a todo to an issue or pull request (url, title) or to its source (scratchpad_id, "
    "section), whose text then comes in todo_next's brief.",
    TODO_ID,
    Text("url"),
    Text("title"),
    Positive("scratchpad_id"),
    SECTION,
    _OCCURRENCE,
    Flag("remove"),
)
def todo_link(call: Call, args: Args) -> Reply:
    change = links.remove_link if args["remove"] else links.add_link
    return receipt(
        call, args, change(call.scope, args["todo_id"], Link(**args.pick(*Link._fields)))
    )


def _new(args: Args) -> NewTodo:
    return NewTodo(**args.pick(*(each.name for each in _IN_A_PLAN if each.name in args)))
