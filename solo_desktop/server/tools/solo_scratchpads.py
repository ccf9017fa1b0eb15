"""Scratchpad tools under the names that skills written for Solo use."""

from solo_desktop.core.scratchpads import editing, files
from solo_desktop.core.scratchpads.finding import find_lines
from solo_desktop.core.scratchpads.loading import get_scratchpad, load_scratchpad, scratchpad_tags
from solo_desktop.markdown.lines import count_lines
from solo_desktop.server.arguments import Args, Choice, Flag, Many, Number, Positive, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import (
    CONTENT,
    IMAGE,
    OCCURRENCE,
    PAGE,
    PATH,
    REVISION,
    SCRATCHPAD_ID,
    TAGS,
)
from solo_desktop.server.tools.paging import listed, listed_tags
from solo_desktop.server.tools.scratchpad_reading import READING, read
from solo_desktop.server.tools.scratchpad_shapes import receipt, with_content
from solo_desktop.server.tools.scratchpad_writing import (
    IMPORTING,
    scratchpad_append,
    scratchpad_import,
    updated,
)

family = Family("scratchpads")

_ONE = (SCRATCHPAD_ID, REVISION)
_TAGS = Many("tags", required=True, also=("tag",))


@family.tool(
    "all",
    "changes",
    "Create a scratchpad, or with scratchpad_id and expected_revision replace all its text.",
    Text("name"),
    CONTENT,
    TAGS,
    Positive("scratchpad_id"),
    REVISION,
)
def scratchpad_write(call: Call, args: Args) -> Reply:
    fields = args.pick("name", "content", "tags")
    if args["scratchpad_id"] is not None:
        return updated(call, args, **fields) | {"created": False}
    pad = editing.create_scratchpad(call.scope, **fields)
    return receipt(call, args, pad, url=pad.url, created=True)


@family.tool(
    "all",
    "reads",
    "As scratchpad_get, nested under scratchpad, with no line limit unless you send one.",
    *READING,
    Positive("limit"),
    Flag("content_only"),
)
def scratchpad_read(call: Call, args: Args) -> Reply:
    mode = args["mode"] or ("content" if args["content_only"] else None)
    return {"scratchpad": read(call, Args(args | {"mode": mode}), None)}


@family.tool(
    "all",
    "reads",
    "Find the lines that hold a literal text, in one scratchpad or in all.",
    Text("query", required=True),
    Positive("scratchpad_id"),
    Choice("scope", values=("all", "headings", "content"), synonyms={"body": "content"}),
    Flag("case_sensitive"),
    Number("context_lines", most=10, clamp=True),
    *PAGE,
)
def scratchpad_find(call: Call, args: Args) -> Reply:
    wanted = args.pick("scratchpad_id", "case_sensitive", "context_lines", "offset", "limit")
    matches, total = find_lines(call.scope, args["query"], within=args["scope"] or "all", **wanted)
    rows = [{key: value for key, value in m._asdict().items() if value != []} for m in matches]
    return listed("matches", rows, total, args["offset"], call.room)


@family.tool(
    "all",
    "reads",
    "Read a scratchpad's last lines, such as of a log.",
    SCRATCHPAD_ID,
    Positive("lines", default=10),
)
def scratchpad_tail(call: Call, args: Args) -> Reply:
    pad = get_scratchpad(call.scope, args["scratchpad_id"])
    total_lines = count_lines(pad.content)
    at = {"offset": max(0, total_lines - args["lines"])}
    record = {"id": pad.id, "name": pad.name, "revision": pad.revision, "total_lines": total_lines}
    return with_content(call, record | at, pad, at, hint="scratchpad_get")


@family.tool(
    "all",
    "adds",
    "As scratchpad_append, to a section.",
    *_ONE,
    Text("section", required=True),
    CONTENT,
    IMAGE,
    OCCURRENCE,
)
def scratchpad_append_section(call: Call, args: Args) -> Reply:
    return scratchpad_append(call, args)


@family.tool("all", "changes", "Rename a scratchpad.", *_ONE, Text("name", required=True))
def scratchpad_rename(call: Call, args: Args) -> Reply:
    return updated(call, args, name=args["name"])


@family.tool("all", "adds", "Add tags to a scratchpad.", *_ONE, _TAGS)
def scratchpad_add_tags(call: Call, args: Args) -> Reply:
    return updated(call, args, add_tags=args["tags"])


@family.tool("all", "changes", "Remove tags from a scratchpad.", *_ONE, _TAGS)
def scratchpad_remove_tags(call: Call, args: Args) -> Reply:
    return updated(call, args, remove_tags=args["tags"])


@family.tool("all", "reads", "List the tags in use on scratchpads.")
def scratchpad_tags_list(call: Call, args: Args) -> Reply:
    return listed_tags(scratchpad_tags(call.scope), call.room)


@family.tool("all", "changes", "Empty a scratchpad. Needs expected_revision.", *_ONE)
def scratchpad_clear(call: Call, args: Args) -> Reply:
    return updated(call, args, content="")


@family.tool("all", "changes", "Take a scratchpad off the list. It stays readable.", *_ONE)
def scratchpad_archive(call: Call, args: Args) -> Reply:
    return updated(call, args, archived=True)


@family.tool(
    "all",
    "changes",
    "As scratchpad_export, opening with the name as H1. It overwrites only its own last save.",
    SCRATCHPAD_ID,
    PATH,
)
def scratchpad_save_to_file(call: Call, args: Args) -> Reply:
    pad = load_scratchpad(call.scope, args["scratchpad_id"])
    return receipt(
        call, args, pad, path=str(files.save_with_title(call.scope, pad.id, args["path"]))
    )


@family.tool("all", "changes", "The same as scratchpad_import.", *IMPORTING)
def scratchpad_load_from_file(call: Call, args: Args) -> Reply:
    return scratchpad_import(call, args)
