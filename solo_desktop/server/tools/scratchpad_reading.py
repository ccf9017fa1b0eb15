"""Tools that read scratchpads."""

from solo_desktop.core.history.describing import describe
from solo_desktop.core.history.versions import list_revisions, restore_version, version_at
from solo_desktop.core.limits import TITLE, shortened
from solo_desktop.core.scratchpads.loading import get_scratchpad, list_scratchpads, scratchpad_tags
from solo_desktop.core.times import iso
from solo_desktop.errors import SoloError
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.lines import count_lines
from solo_desktop.markdown.sections import resolve
from solo_desktop.server.arguments import Args, Choice, Flag, Positive, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import (
    COLUMN,
    LINE,
    MOST_LINES,
    MOST_ROWS,
    OCCURRENCE,
    OFFSET,
    PAGE,
    REVISION,
    SCRATCHPAD_ID,
    SECTION,
    TAGS,
    USUAL_LINES,
)
from solo_desktop.server.tools.link_shapes import backlink_keys, wiki_link_keys
from solo_desktop.server.tools.paging import (
    Json,
    fitting,
    json_bytes,
    listed,
    listed_tags,
    with_text,
)
from solo_desktop.server.tools.scratchpad_shapes import facts, receipt, short_row, with_content
from solo_desktop.store.index.entries import Record

family = Family("scratchpads")

_LONG_BYTES, _TAG_BYTES = 16 * 1024, 4000
READING = (
    SCRATCHPAD_ID,
    Choice(
        "mode", values=("full", "content", "headings", "section"), synonyms={"outline": "headings"}
    ),
    SECTION,
    OCCURRENCE,
    LINE,
    COLUMN,
)


@family.tool(
    "standard",
    "reads",
    "List scratchpads, pinned and newest first, without content. Check before creating one.",
    Text("query"),
    TAGS,
    Choice("status", values=("active", "archived", "all"), default="active"),
    *PAGE,
)
def scratchpad_list(call: Call, args: Args) -> Reply:
    archived = {"active": False, "archived": True, "all": None}[args["status"]]
    wanted = args.pick("query", "tags", "offset", "limit")
    pads, total = list_scratchpads(call.scope, archived=archived, **wanted)
    rich = args["response_mode"] == "rich"
    rows = [facts(call.scope, pad) if rich else short_row(pad) for pad in pads]
    tags = listed_tags(scratchpad_tags(call.scope), _TAG_BYTES)
    return listed("scratchpads", rows, total, args["offset"], call.room - json_bytes(tags)) | tags


@family.tool(
    "core",
    "reads",
    "Read a scratchpad and its revision. A long one comes as its outline: then read by section "
    "(a heading, or Parent > Child), or by lines with offset and limit.",
    *READING,
    Positive("limit", "Lines", most=MOST_LINES, clamp=True),
)
def scratchpad_get(call: Call, args: Args) -> Reply:
    return read(call, args, USUAL_LINES)


@family.tool(
    "standard",
    "changes",
    "List a scratchpad's revisions, read one (at_revision), or bring it back (restore, with "
    "expected_revision). Use it after a wrong overwrite.",
    SCRATCHPAD_ID,
    Positive("at_revision"),
    Flag("restore"),
    REVISION,
    OFFSET,
    Positive("limit", most=MOST_LINES, clamp=True),
    COLUMN,
)
def scratchpad_history(call: Call, args: Args) -> Reply:
    scope, pad_id, revision = call.scope, args["scratchpad_id"], args["at_revision"]
    if revision is None:
        if args["restore"]:
            raise SoloError("invalid", "Say which revision to restore, with at_revision.")
        limit = min(args["limit"] or 50, MOST_ROWS)
        events, total = list_revisions(scope, "scratchpad", pad_id, args["offset"] or 0, limit)
        rows = [
            {"revision": e.revision, "author": e.author, "created_at": iso(e.at), "size": e.size}
            | {"change": describe(e, "it")}
            for e in events
        ]
        return listed("revisions", rows, total, args["offset"], call.room)
    if args["restore"]:
        restore_version(scope, "scratchpad", pad_id, revision, **args.pick("expected_revision"))
        return receipt(call, args, get_scratchpad(scope, pad_id), restored_from=revision)
    old = version_at(scope, "scratchpad", pad_id, revision)
    record = {"id": pad_id, "name": old.title, "revision": revision}
    hint = f"scratchpad_history, at_revision {revision},"
    return with_text(record, "content", old.text, call.room, args, hint=hint)


def read(call: Call, args: Args, usual_limit: int | None) -> Json:
    pad = get_scratchpad(call.scope, args["scratchpad_id"])
    text, total_lines = pad.content, count_lines(pad.content)
    mode = _mode(args, text, total_lines)
    record: Json = {"id": pad.id, "name": pad.name, "revision": pad.revision, "mode": mode}
    record |= {"total_lines": total_lines, "next_offset": None}
    if mode == "headings":
        return _outline(record, text, args, call.room)
    at, start, end = args | {"limit": args["limit"] or usual_limit}, 0, None
    if mode == "section":
        heading = resolve(text, args["section"], args["occurrence"])
        start, end = heading.line, heading.end_line
        record["offset"] = max(args["offset"] or 0, start)
    elif mode == "full":
        record |= facts(call.scope, pad) | backlink_keys(call.scope, pad.id)
        record |= wiki_link_keys(call.scope, Record("scratchpad", pad.id))
    return with_content(call, record, pad, at, hint="this again", start=start, end=end)


def _mode(args: Args, text: str, total_lines: int) -> str:
    if args["section"] is not None and args["mode"] != "headings":
        return "section"
    if args["mode"] == "section":
        raise SoloError("invalid", "Name the section to read. Mode headings lists them.")
    if args["mode"] is not None:
        return str(args["mode"])
    is_long = total_lines > USUAL_LINES or len(text[: _LONG_BYTES + 1].encode()) > _LONG_BYTES
    is_paged = args["offset"] is not None or args["limit"] or args["column"]
    return "headings" if is_long and not is_paged and outline(text) else "full"


def _outline(record: Json, text: str, args: Args, room: int) -> Json:
    headings = [each for each in outline(text) if each.line >= (args["offset"] or 0)]
    entries = [
        (f"{'#' * each.level} {shortened(each.title, TITLE)}".rstrip(), each.line)
        for each in headings[: args["limit"] or MOST_LINES]
    ]
    entries = fitting(entries, room - json_bytes(record))
    record["content"] = "\n".join(line for line, _ in entries)
    record["heading_offsets"] = [offset for _, offset in entries]
    record["hint"] = "This is the outline. Read one section by name, or lines by offset and limit."
    if len(entries) < len(headings):
        record["next_offset"] = headings[len(entries)].line
        record["hint"] += " More headings: mode headings, with next_offset as offset."
    return record | ({"partial": True} if args["mode"] is None or record["next_offset"] else {})
