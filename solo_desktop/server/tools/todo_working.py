"""Tools for doing the work: claim, comment, ask, complete."""

from solo_desktop.core.images.showing import with_image
from solo_desktop.core.leases import claiming
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.leases.picking import NothingReady, held_by_caller, next_todo
from solo_desktop.core.times import iso
from solo_desktop.core.todos import questions
from solo_desktop.core.todos.brief import Brief
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.completing import Completion, complete_todo
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import RESOLUTIONS
from solo_desktop.core.work.briefing import AWAITING_MERGE, what_follows_dispatch
from solo_desktop.core.work.stages import AWAITS_MERGE
from solo_desktop.core.work.steering import dispatch
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Args, Choice, Flag, Many, Positive, Text
from solo_desktop.server.declaration import AfterCommit, Family, NotYet, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import AGENT, IMAGE, TAGS, TODO_ID, WAIT, ttl
from solo_desktop.server.tools.paging import Json, fitting, json_bytes, with_text
from solo_desktop.server.tools.todo_shapes import receipt, short_row, whole

family = Family("todos")

_MOST_IDS, _MOST_STALLED, _HELD_BYTES = 500, 10, 2000
_TOKEN = Text("token", "From the claim; the holder may omit it")


@family.tool(
    "core",
    "adds",
    "Claim and start the best ready todo, or the one named, so that no other agent does it. "
    "Read the brief it returns, do the work, then todo_complete. With todo null, reason says why.",
    Positive("todo_id"),
    TAGS,
    AGENT,
    ttl(claiming.WORK_TTL),
    WAIT,
)
def todo_next(call: Call, args: Args) -> AfterCommit | NotYet:
    held = [short_row(row) for row in held_by_caller(call.scope) if row.id != args["todo_id"]]
    picked = next_todo(call.scope, args["todo_id"], args["tags"] or (), args["ttl_seconds"])
    reminder = {"still_holding": fitting(held, _HELD_BYTES)} if held else {}
    if isinstance(picked, NothingReady):
        stalled = [
            short_row(row) | {"holder": row.claim.lapsed and row.claim.lapsed.holder}
            for row in picked.stalled[:_MOST_STALLED]
        ]
        nothing = {"todo": None, "reason": picked.reason} | (
            {"stalled": stalled} if stalled else {}
        )
        return NotYet(nothing | reminder, args["wait_seconds"])
    room = call.room
    reply: Json = {"todo": whole(call.scope, picked.todo, room // 2), **_lease_keys(picked.lease)}
    reply |= reminder
    if picked.taken_from:
        reply["taken_from"] = picked.taken_from
        reply["warning"] = f"{picked.taken_from} left this unfinished. Check what is already done."
    brief = Brief(call.scope, picked.todo)

    def with_brief() -> Reply:
        text, is_cut = brief.text(room - json_bytes(reply))
        return reply | {"brief": text} | ({"partial": True} if is_cut else {})

    return AfterCommit(with_brief)


@family.tool(
    "core",
    "changes",
    "Finish a todo you have verified; in comment say what changed, tests run and remaining risk. "
    "completed false reopens. On unread, act on the messages and call again; on blocked, finish "
    "its blockers first.",
    TODO_ID,
    Flag("completed", default=True),
    Text("comment"),
    IMAGE,
    Choice("resolution", "If it will not be done", values=RESOLUTIONS),
    Positive("duplicate_of_id", also=("duplicate_of",)),
    AGENT,
    Flag("force", "Even under another agent's lease"),
    Flag("release_lock", hidden=True),
    Text("token", hidden=True),
)
def todo_complete(call: Call, args: Args) -> Reply:
    todo, unblocked, warning = _completed(call, args)
    if todo.stage in AWAITS_MERGE:
        flags = {"awaiting_merge": True, "awaiting_review": todo.in_review or None}
        return receipt(call, args, todo, warning=None, **flags, next=AWAITING_MERGE)
    if todo.in_review:
        return receipt(call, args, todo, warning=warning, awaiting_review=True)
    cut = {"partial": True, "total_unblocked": len(unblocked)} if unblocked[_MOST_IDS:] else {}
    return receipt(call, args, todo, warning=warning, unblocked_ids=unblocked[:_MOST_IDS], **cut)


@family.tool(
    "core",
    "adds",
    "Ask the person for a decision you should not make alone; todo_id waits on it. If no answer "
    "comes in time, take other work: it arrives later in messages or the brief.",
    Text("question", required=True),
    Many("options", "Answers to pick from"),
    Positive("todo_id"),
    AGENT,
    WAIT,
)
def todo_ask(call: Call, args: Args) -> Reply | NotYet:
    question = questions.ask(call.scope, args["question"], args["options"] or (), args["todo_id"])
    asked = {"project_id": question.project_id, "question_id": question.id, "url": question.url}

    def look(later: Call) -> Reply | NotYet:
        answer = questions.collect_answer(later.scope, question.id)
        if answer is None:
            return waiting
        return with_text(
            asked, "answer", answer, later.room, hint=f"todo_comment_list {question.id}"
        )

    waiting = NotYet(asked, args["wait_seconds"], call.again(look, args, writing=True))
    return waiting


@family.tool(
    "core",
    "adds",
    "Add a finding, progress or a handoff to any todo. Whoever takes it next reads it.",
    TODO_ID,
    Text("body", required=True, also=("comment", "content")),
    IMAGE,
    AGENT,
)
def todo_comment_create(call: Call, args: Args) -> Reply:
    body = with_image(call.scope, args["body"], args["image"])
    comment = add_comment(call.scope, args["todo_id"], body)
    todo = load_todo(call.scope, comment.todo_id)
    return receipt(call, args, todo, comment_id=comment.id, warning=None)


@family.tool(
    "standard",
    "adds",
    "Reserve a todo without starting it; todo_next is the usual way. On claimed, take other work.",
    TODO_ID,
    ttl(claiming.DEFAULT_TTL),
    AGENT,
)
def todo_lease_acquire(call: Call, args: Args) -> Reply:
    lease = claiming.acquire_lease(call.scope, args["todo_id"], args["ttl_seconds"])
    return lease_receipt(call, args, lease)


@family.tool(
    "core",
    "adds",
    "Extend your claim before a long silence; any call also does. On claimed, it is no longer "
    "yours: stop, and comment on what you did.",
    TODO_ID,
    _TOKEN,
    AGENT,
    ttl(None),
)
def todo_lease_renew(call: Call, args: Args) -> Reply:
    lease = claiming.renew_lease(call.scope, args["todo_id"], args["token"], args["ttl_seconds"])
    return lease_receipt(call, args, lease)


@family.tool(
    "standard",
    "changes",
    "Give back a todo that you will not finish. Comment first on how far you got.",
    TODO_ID,
    _TOKEN,
    AGENT,
)
def todo_lease_release(call: Call, args: Args) -> Reply:
    return receipt(call, args, claiming.release_lease(call.scope, args["todo_id"], args["token"]))


@family.tool(
    "standard",
    "adds",
    "Queue todos for the app's workers, where the person allows it. Each starts when it is ready.",
    Many("todo_ids", item=Positive("todo_id"), required=True),
)
def todo_dispatch(call: Call, args: Args) -> Reply:
    dispatch(call.scope, args["todo_ids"])
    reply: Json = {"project_id": call.scope.project_id, "queued_ids": args["todo_ids"][:_MOST_IDS]}
    return reply | {"next": what_follows_dispatch(call.scope)}


def _completed(call: Call, args: Args) -> Completion:
    options, original_id = args.pick("comment", "force"), args["duplicate_of_id"]
    if args["image"]:
        options["comment"] = with_image(call.scope, args["comment"] or "", args["image"])
    if not (args["resolution"] or original_id):
        return complete_todo(call.scope, args["todo_id"], completed=args["completed"], **options)
    if not args["completed"]:
        raise SoloError("invalid", "To reopen a todo, send neither resolution nor duplicate_of_id.")
    if args["resolution"] == ("not_planned" if original_id else "duplicate"):
        raise SoloError("invalid", "Send duplicate_of_id for a duplicate, and only for that.")
    return drop_todo(call.scope, args["todo_id"], original_id, **options)


def lease_receipt(call: Call, args: Args, lease: Lease) -> Json:
    todo = load_todo(call.scope, lease.todo_id)
    return receipt(call, args, todo, warning=None, **_lease_keys(lease))


def _lease_keys(lease: Lease) -> Json:
    return {"token": lease.token, "expires_at": iso(lease.expires_at)}
