"""Tools that create and change scratchpads."""

from solo_desktop.core.images.showing import with_image
from solo_desktop.core.scratchpads import attachments, editing, files, removing
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Args, Choice, Flag, Number, Object, Positive, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import (
    CONTENT,
    IMAGE,
    LINE,
    OCCURRENCE,
    PATH,
    RETAG,
    REVISION,
    SCRATCHPAD_ID,
    SECTION,
    TAGS,
    TARGET_PROJECT,
    TEMPLATE,
)
from solo_desktop.server.tools.paging import Json
from solo_desktop.server.tools.scratchpad_shapes import receipt

family = Family("scratchpads")

_PART = (SECTION, OCCURRENCE, LINE, Positive("limit", "Lines"))
_TARGET = Object(
    "target",
    hidden=True,
    fields=[Choice("type", values=("section", "line_range")), *_PART[:3], Number("limit")],
)
_SESSION = Positive("session_id", "Default: yours")
IMPORTING = (
    PATH,
    Text("name"),
    TAGS,
    Text("encoding", "If not UTF-8"),
    Positive("scratchpad_id"),
    REVISION,
)


@family.tool(
    "core",
    "adds",
    "Start a durable Markdown document: a plan, research, a handoff. Use headings: it is read and "
    "edited by section. [[Name]] links to one; mermaid is drawn.",
    Text("name"),
    Text("content"),
    TAGS,
    TEMPLATE,
)
def scratchpad_create(call: Call, args: Args) -> Reply:
    pad = editing.create_scratchpad(call.scope, **args.pick("name", "content", "tags", "template"))
    return receipt(call, args, pad, url=pad.url)


@family.tool(
    "standard",
    "changes",
    "Rename, tag, archive or pin a scratchpad (pinned ones are in session_context). content "
    "replaces ALL its text and needs expected_revision; prefer scratchpad_edit or _append.",
    SCRATCHPAD_ID,
    Text("content"),
    Flag("clear", "Empty its text"),
    Text("name"),
    *RETAG,
    Choice("status", values=("active", "archived")),
    Flag("pinned"),
    REVISION,
)
def scratchpad_update(call: Call, args: Args) -> Reply:
    fields = args.pick("content", "name", "tags", "add_tags", "remove_tags", "pinned")
    if args["clear"]:
        if "content" in fields:
            raise SoloError("invalid", "Send either content or clear, not both.")
        fields["content"] = ""
    if args["status"] is not None:
        fields["archived"] = args["status"] == "archived"
    return updated(call, args, **fields)


@family.tool(
    "core",
    "changes",
    "Replace one part with content: a section (with its subsections), old_text (which must occur "
    "once), or limit lines from offset. Needs expected_revision; on conflict, read it and retry.",
    SCRATCHPAD_ID,
    Text("content", required=True, also=("new_text",)),
    REVISION,
    *_PART,
    Text("old_text"),
    _TARGET,
)
def scratchpad_edit(call: Call, args: Args) -> Reply:
    part = args.pick("section", "occurrence", "old_text", "offset", "limit")
    if args["target"]:
        part |= args["target"].pick("section", "occurrence", "offset", "limit")
    return receipt(call, args, _edit(call, args, Args(part)))


@family.tool(
    "core",
    "adds",
    "Add text at the end of a scratchpad, or of a section (made if missing). It needs no revision "
    "and is safe beside other writers.",
    SCRATCHPAD_ID,
    CONTENT,
    IMAGE,
    SECTION,
    OCCURRENCE,
    REVISION,
)
def scratchpad_append(call: Call, args: Args) -> Reply:
    where = args.pick("section", "occurrence", "expected_revision")
    content = with_image(call.scope, args["content"], args["image"])
    pad, created = editing.append_to_scratchpad(call.scope, args["scratchpad_id"], content, **where)
    return receipt(call, args, pad, created_section=created or None)


@family.tool(
    "standard",
    "changes",
    "Trash a scratchpad. Needs expected_revision. Archive a useful one instead.",
    SCRATCHPAD_ID,
    REVISION,
)
def scratchpad_delete(call: Call, args: Args) -> Reply:
    guard = args.pick("expected_revision")
    return receipt(
        call, args, removing.delete_scratchpad(call.scope, args["scratchpad_id"], **guard)
    )


@family.tool(
    "standard",
    "changes",
    "Move a scratchpad to another project (see list_projects). Todos' links to it are removed.",
    SCRATCHPAD_ID,
    TARGET_PROJECT,
    REVISION,
)
def scratchpad_transfer(call: Call, args: Args) -> Reply:
    pad = removing.transfer_scratchpad(
        call.scope,
        args["scratchpad_id"],
        args["target_project_id"],
        **args.pick("expected_revision"),
    )
    return receipt(call, args, pad)


@family.tool(
    "standard",
    "changes",
    "Make a scratchpad from a text file in your worktree, without reading it yourself. With "
    "scratchpad_id and expected_revision, replace that one's text.",
    *IMPORTING,
)
def scratchpad_import(call: Call, args: Args) -> Reply:
    pad = files.import_file(call.scope, **args.pick(*(each.name for each in IMPORTING)))
    return receipt(call, args, pad, name=pad.name, url=pad.url)


@family.tool(
    "standard",
    "changes",
    "Write a scratchpad to a .md, .markdown or .txt file in your worktree.",
    SCRATCHPAD_ID,
    PATH,
    Flag("overwrite"),
)
def scratchpad_export(call: Call, args: Args) -> Reply:
    pad = load_scratchpad(call.scope, args["scratchpad_id"])
    path = files.export_file(call.scope, pad.id, args["path"], **args.pick("overwrite"))
    return receipt(call, args, pad, path=str(path))


@family.tool(
    "standard",
    "adds",
    "Attach a scratchpad to a session: session_context lists it first, also after a resume.",
    SCRATCHPAD_ID,
    _SESSION,
)
def scratchpad_attach(call: Call, args: Args) -> Reply:
    pad = attachments.attach(call.scope, args["scratchpad_id"], args["session_id"])
    return receipt(call, args, pad)


@family.tool(
    "standard",
    "changes",
    "Detach a scratchpad from a session.",
    SCRATCHPAD_ID,
    _SESSION,
)
def scratchpad_detach(call: Call, args: Args) -> Reply:
    pad = attachments.detach(call.scope, args["scratchpad_id"], args["session_id"])
    return receipt(call, args, pad)


def updated(call: Call, args: Args, **fields: object) -> Json:
    wanted = Args(fields | {"expected_revision": args["expected_revision"]})
    pad = editing.update_scratchpad(call.scope, args["scratchpad_id"], **wanted.pick(*wanted))
    return receipt(call, args, pad)


def _edit(call: Call, args: Args, part: Args) -> Scratchpad:
    scope, pad_id, content = call.scope, args["scratchpad_id"], args["content"]
    guard = args.pick("expected_revision")
    # Models fill unused numbers with 0, so an offset without a limit is taken as not given.
    match [name for name in ("section", "old_text", "limit") if name in part]:
        case ["section"]:
            occurrence = part.get("occurrence")
            return editing.edit_section(
                scope, pad_id, part["section"], content, occurrence=occurrence, **guard
            )
        case ["old_text"]:
            return editing.edit_text(scope, pad_id, part["old_text"], content, **guard)
        case ["limit"] if "offset" in part:
            return editing.edit_lines(
                scope, pad_id, part["offset"], part["limit"], content, **guard
            )
    raise SoloError(
        "invalid", "Say what to replace by exactly one of: section; old_text; offset and limit."
    )
