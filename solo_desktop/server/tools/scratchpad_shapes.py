"""Scratchpads as replies show them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from solo_desktop.core.history.reading import saw_text
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.checklists import state_of, tied_steps
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.times import iso
from solo_desktop.core.todos.links import linked_todos
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.server.arguments import Args
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.paging import Json, fitting, with_text

_LINKED_BYTES, _MOST_LINKED = 2000, 100
_MOST_TIED = 500


def short_row(pad: ScratchpadRow) -> Json:
    row = {
        "id": pad.id,
        "project_id": pad.project_id,
        "name": pad.name,
        "revision": pad.revision,
        "size": pad.size,
        "updated_at": iso(pad.updated_at),
        "tags": pad.tags,
    }
    unusual = {"key": pad.key, "pinned": pad.pinned, "status": pad.archived and "archived"}
    return row | {key: value for key, value in unusual.items() if value}


def facts(scope: Scope, pad: ScratchpadRow) -> Json:
    """Every key of a scratchpad except its content."""
    links = linked_todos(scope, pad.id)
    rows = {row.id: row for row in todo_rows(scope, [each for each, _ in links[:_MOST_LINKED]])}
    linked = [
        {"id": each, "title": rows[each].title, "status": rows[each].status}
        | ({"section": link.section} if link.section else {})
        for each, link in links[:_MOST_LINKED]
    ]
    linked = fitting(linked, _LINKED_BYTES)
    return short_row(pad) | {
        "status": "archived" if pad.archived else "active",
        "pinned": pad.pinned,
        "created_at": iso(pad.created_at),
        "author": pad.author,
        "updated_by": pad.editor,
        "url": pad.url,
        "linked_todos": linked,
        **({"total_linked_todos": len(links)} if len(linked) < len(links) else {}),
    }


def receipt(call: Call, args: Args, pad: Scratchpad, **more: object) -> Json:
    reply: Json = {"project_id": pad.project_id, "scratchpad_id": pad.id, "revision": pad.revision}
    reply |= {key: value for key, value in more.items() if value is not None}
    if args["response_mode"] != "rich":
        return reply
    record = reply | facts(call.scope, pad)
    return with_content(call, record, pad, hint=f"scratchpad_get {pad.id}")


def with_content(
    call: Call,
    record: Json,
    pad: Scratchpad,
    at: Mapping[str, Any] | None = None,
    *,
    hint: str,
    start: int = 0,
    end: int | None = None,
) -> Json:
    """As `with_text`. What fits counts as read."""
    record = record | _checklist(call.scope, pad, at or {}, start, end)
    given = partial(saw_text, call.scope, "scratchpad", pad.id)
    return with_text(
        record, "content", pad.content, call.room, at, hint=hint, start=start, end=end, given=given
    )


def _checklist(
    scope: Scope, pad: Scratchpad, at: Mapping[str, Any], start: int, end: int | None
) -> Json:
    """The todos of the boxes on these lines, by state. The text is given as it is stored."""
    first = max(at.get("offset") or 0, start)
    ends = filter(None, [end, at.get("limit") and first + at["limit"]])
    lines = range(first, min(ends, default=len(pad.content)))
    steps = tied_steps(scope, pad.content)
    todos = {todo.id: todo for box, todo in steps if todo and box.line in lines}
    by_state: dict[str, list[int]] = {}
    for todo in list(todos.values())[:_MOST_TIED]:
        by_state.setdefault(state_of(todo), []).append(todo.id)
    return {"checklist": by_state} if by_state else {}
