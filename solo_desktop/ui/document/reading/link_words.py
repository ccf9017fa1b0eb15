"""What a link shows once its target is known, and what its tooltip says."""

from solo_desktop.core.limits import shortened
from solo_desktop.core.links.files import FileLink
from solo_desktop.core.scratchpads.model import ScratchpadRow
from solo_desktop.core.todos.model import STATUS_LABELS, TodoRow
from solo_desktop.ui.document.reading.lookups import Lookups, title_of
from solo_desktop.ui.document.reading.spans import Span, TextLink

_LONGEST_TITLE = 120


def resolved(lookups: Lookups, span: Span) -> Span:
    link = span.link
    if link is None:
        return span
    target, is_broken = lookups.target(link), lookups.leads_nowhere(link)
    # Most words with a dot are no file, and a number may be a pull request's: they stay plain text.
    if (link.kind == "file" and target is None) or (link.kind == "todo" and is_broken):
        return span._replace(link=None)
    if is_broken:
        text = f"[[{span.text}]]" if link.kind == "name" else span.text
        return span._replace(text=text, styles=span.styles | {"muted"})
    if target is not None and span.shows_title:
        title = shortened(title_of(target), _LONGEST_TITLE)
        span = span._replace(text=f"{title} › {link.section}" if link.section else title)
    has_status = link.kind == "todo" or (isinstance(target, TodoRow) and span.shows_title)
    return span._replace(has_status=has_status)


def link_hint(lookups: Lookups, link: TextLink) -> str:
    target = lookups.target(link)
    if isinstance(target, TodoRow):
        return f"{_status(target)}: {target.title}"
    if isinstance(target, ScratchpadRow):
        return f"Scratchpad: {target.name}"
    if isinstance(target, FileLink):
        return f"Open {link.address} in your editor"
    if lookups.leads_nowhere(link):
        return "No scratchpad has this name" if link.kind == "name" else "It is no longer there"
    if link.kind == "footnote":
        return link.label
    return link.address if link.kind == "web" else ""


def box_hint(todo: TodoRow) -> str:
    verb = "reopen" if todo.status == "completed" else "approve" if todo.in_review else "complete"
    return f"{_status(todo)}. Click to {verb} #{todo.id}"


def _status(todo: TodoRow) -> str:
    if todo.in_review:
        return "In review"
    return todo.not_done.capitalize() or STATUS_LABELS[todo.status]
