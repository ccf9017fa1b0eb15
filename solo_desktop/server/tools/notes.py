"""Tools for working notes."""

from dataclasses import replace

from solo_desktop.core.history.reading import saw_text
from solo_desktop.core.scratchpads.notes import list_notes, read_note, write_note
from solo_desktop.core.times import iso
from solo_desktop.markdown.lines import page
from solo_desktop.server.arguments import Args, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.common import AGENT, COLUMN, CONTENT, OFFSET, PAGE
from solo_desktop.server.tools.paging import listed
from solo_desktop.server.tools.scratchpad_shapes import receipt, with_content

family = Family("notes")

_KEY = Text("key", required=True)


@family.tool(
    "core",
    "changes",
    "Save a short note that survives compaction, replacing the old one: a finding, a dead end, a "
    "decision. Keys are like plan or findings/db. The key state is your own snapshot of now.",
    _KEY,
    CONTENT,
    AGENT,
)
def note_write(call: Call, args: Args) -> Reply:
    note, warning = write_note(call.scope, args["key"], args["content"])
    url = note.url if note.revision == 1 else None
    return receipt(call, args, note, key=note.key, url=url, warning=warning)


@family.tool(
    "core",
    "reads",
    "Read a working note by key, before redoing work that it may record.",
    _KEY,
    AGENT,
    replace(OFFSET, hidden=True),
    replace(COLUMN, hidden=True),
)
def note_read(call: Call, args: Args) -> Reply:
    note, room = read_note(call.scope, args["key"]), call.room
    if not args.pick("offset", "column") and page(note.content, max_bytes=room).next_offset is None:
        saw_text(call.scope, "scratchpad", note.id, note.content)
        return note.content
    return with_content(call, {"key": note.key}, note, args, hint="note_read")


@family.tool(
    "standard",
    "reads",
    "List working notes, newest first. Scratchpad tools take their ids.",
    Text("prefix"),
    *PAGE,
)
def note_list(call: Call, args: Args) -> Reply:
    notes, total = list_notes(call.scope, **args.pick("prefix", "offset", "limit"))
    rows = [
        {
            "key": note.key,
            "scratchpad_id": note.id,
            "updated_at": iso(note.updated_at),
            "size": note.size,
            "tokens": note.tokens,
        }
        for note in notes
    ]
    return listed("notes", rows, total, args["offset"], call.room)
