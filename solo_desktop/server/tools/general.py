"""Tools that belong to no group, and so are always on."""

from solo_desktop.core.context.block import DEFAULT_BUDGET, context_block
from solo_desktop.core.history.activity import latest_cursor, list_activity
from solo_desktop.core.history.describing import describe, record_name
from solo_desktop.core.history.events import Event
from solo_desktop.core.inbox.messages import MAIL_BYTES
from solo_desktop.core.limits import shortened
from solo_desktop.core.search import searching
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.times import iso, parse_time
from solo_desktop.core.todos.comments import find_comment
from solo_desktop.server.arguments import Args, Choice, Many, Number, Positive, Text
from solo_desktop.server.declaration import Family, NotYet, Reply
from solo_desktop.server.replies import REPLY_BYTES, size
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import AGENT, LIMIT, PAGE, WAIT
from solo_desktop.server.tools.paging import Json, fitting, listed
from solo_desktop.server.tools.search_shapes import found_reply
from solo_desktop.store.index.entries import KINDS

family = Family("always")

_COMMENT_LENGTH = 200


@family.tool(
    "core",
    "reads",
    "Call first, and again after compaction: your claimed todos and state, pinned plans, who "
    "holds what, what is ready, and the notes there are.",
    Positive("budget", "Characters", default=DEFAULT_BUDGET),
    AGENT,
)
def session_context(call: Call, args: Args) -> Reply:
    budget, room = min(args["budget"], REPLY_BYTES), call.room
    while size(block := context_block(call.scope, budget)) > room:
        budget = budget * 3 // 4
    return block


@family.tool(
    "core",
    "reads",
    "Ask the project's memory a whole question before you investigate, decide or create a todo. "
    "results hold every word (quotes make a phrase); related are near matches. Best first.",
    Text("query", required=True),
    Choice("kind", values=KINDS, synonyms={"note": "scratchpad"}),
    *PAGE,
)
def search(call: Call, args: Args) -> Reply:
    found = searching.search(call.scope, **args.pick("query", "kind", "offset", "limit"))
    return found_reply(call.scope, found, args["offset"], call.room)


@family.tool(
    "standard",
    "reads",
    "See who changed what. Send the reply's cursor as after to get only news; with wait_seconds "
    "it returns once someone else makes a matching change. Use it instead of polling.",
    Number("after", "An earlier reply's cursor"),
    Text("since", "An ISO 8601 time"),
    Many("kinds", "todo, comment, scratchpad, session, or such as todo_completed"),
    Many("todo_ids", item=Positive("")),
    WAIT,
    LIMIT,
)
def activity_list(call: Call, args: Args) -> Reply | NotYet:
    wanted = args.pick("after", "kinds", "todo_ids", "limit")
    if args["since"] is not None:
        wanted["since"] = parse_time(args["since"])
    elif args["wait_seconds"]:
        wanted.setdefault("after", latest_cursor(call.scope))

    def look(now: Call) -> Reply | NotYet:
        events = list_activity(now.scope, **wanted)
        rows = fitting([_event(now, event) for event in events], now.room)
        more = len(rows) < len(events) or (
            len(rows) == args["limit"] and wanted.keys() & {"after", "since"}
        )
        reply = {"events": rows, "cursor": rows[-1]["id"] if more else latest_cursor(now.scope)}
        if more or any(event.actor_id != now.scope.actor.id for event in events):
            return reply | ({"more": True} if more else {})
        return NotYet(reply, args["wait_seconds"], now.again(look, args, writing=False))

    return look(call)


@family.tool(
    "standard",
    "reads",
    "List projects, to find the target of a transfer.",
    Number("offset", hidden=True),
)
def list_projects(connection: Connection, args: Args) -> Reply:
    projects = connection.list_projects(args["agent"], args["project_id"])
    rows = [{"id": each.id, "name": each.name, "path": each.path} for each in projects]
    offset, room = args["offset"] or 0, REPLY_BYTES - MAIL_BYTES - 1000
    page = listed("projects", rows[offset:], len(rows), offset, room)
    # A bare array has no place to say that there is more.
    return rows if page["projects"] == rows else page


def _event(call: Call, event: Event) -> Json:
    comment = find_comment(call.scope, event.comment_id) if event.comment_id else None
    row = {
        "id": event.id,
        "at": iso(event.at),
        "author": event.author,
        "kind": event.kind,
        "todo_id": event.todo_id,
        "scratchpad_id": event.scratchpad_id,
        "revision": event.revision,
        "summary": describe(event, record_name(event)),
        "comment": comment and shortened(comment.body, _COMMENT_LENGTH),
    }
    return {key: value for key, value in row.items() if value is not None}
