"""The context block, todos and scratchpads as Markdown resources, for people to attach."""

from solo_desktop.core.context.block import context_block
from solo_desktop.core.history.reading import saw_text
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import load_settings
from solo_desktop.core.todos.as_markdown import todo_markdown
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.urls import parse_url
from solo_desktop.errors import SoloError
from solo_desktop.markdown.lines import page
from solo_desktop.server.listing import require_on
from solo_desktop.server.offer import CONTEXT_URL, MARKDOWN
from solo_desktop.server.replies import REPLY_BYTES

TEMPLATES = [
    {
        "name": kind,
        "uriTemplate": f"solo-desktop://project/{{project_id}}/{kind}/{{{kind}_id}}",
        "description": f"A {kind}, at the url that tools give",
        "mimeType": MARKDOWN,
    }
    for kind in ("todo", "scratchpad")
]
_NOTICE_BYTES = 200


def read(connection: Connection, url: str) -> str:
    settings = load_settings(connection.store)
    require_on(settings, "always")
    scope = connection.peek()
    if url == CONTEXT_URL:
        return context_block(scope)
    project_id, kind, record_id, _ = parse_url(url)
    if project_id != scope.project_id:
        if not settings.across_projects:
            raise SoloError("forbidden", "That link leads to another project than this one.")
        scope = scope.at(get_project(scope.store, project_id).id)
    if record_id is None:
        return context_block(scope)
    if kind == "todo":
        require_on(settings, "todos")
        with scope.read():
            text, document = load_todo(scope, record_id).body, todo_markdown(scope, record_id)
        shown = _capped(document, "todo_get and todo_comment_list")
    else:
        text = get_scratchpad(scope, record_id).content
        shown = _capped(text, f"scratchpad_get with scratchpad_id {record_id}")
    if text.strip("\n") in shown:
        saw_text(scope, kind or "scratchpad", record_id, text)
    return shown


def _capped(text: str, tool: str) -> str:
    first = page(text, max_bytes=REPLY_BYTES - _NOTICE_BYTES)
    if first.next_offset is None:
        return text
    return (
        f"{first.content}\n\n[Partial: cut at line {first.next_offset} of {first.total_lines}. "
        f"Read the rest with {tool}.]"
    )
