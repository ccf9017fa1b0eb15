"""Links from a todo to issues, pull requests and scratchpad sections."""

from solo_desktop.core import limits
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad, scratchpad_rows
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link, Todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.errors import SoloError
from solo_desktop.markdown.sections import resolve, section_name


def add_link(scope: Scope, todo_id: int, link: Link) -> Todo:
    """Linking a URL again gives it the new title."""
    with scope.write() as db:
        todo, link = load_todo(scope, todo_id), checked_link(scope, link)
        links = [*(each for each in todo.links if not link.url or each.url != link.url), link]
        limits.within(len(set(links)), limits.LINKS, "The todo", "links", "Remove some first.")
        return save_todo(scope, db, todo, replace(todo, links=tuple(links)))


def remove_link(scope: Scope, todo_id: int, link: Link) -> Todo:
    """A scratchpad given without a section means the link to the whole of it.

    If the todo has no such link, it means the links to all of its sections.
    """
    _require_one_target(link)
    with scope.write() as db:
        todo = load_todo(scope, todo_id)
        if link.section and link not in todo.links:
            link = checked_link(scope, link)
        gone = [each for each in todo.links if each == link] or [
            each
            for each in todo.links
            if (each.url, each.scratchpad_id) == (link.url.strip(), link.scratchpad_id)
            and not link.section
        ]
        kept = [each for each in todo.links if each not in gone]
        return save_todo(scope, db, todo, replace(todo, links=tuple(kept)))


def checked_link(scope: Scope, link: Link) -> Link:
    """The link as it is stored: a section by the name that resolves back to its heading."""
    _require_one_target(link)
    if link.scratchpad_id is None:
        title = limits.clean_line(link.title, "The link's title") if link.title.strip() else ""
        return Link(limits.clean_url(link.url), title)
    pad = load_scratchpad(scope, link.scratchpad_id)
    if not link.section:
        return Link(scratchpad_id=pad.id)
    name, occurrence = section_name(
        pad.content, resolve(pad.content, link.section, link.occurrence)
    )
    return Link(scratchpad_id=pad.id, section=name, occurrence=occurrence)


def labelled_links(scope: Scope, todo: Todo) -> list[tuple[Link, str]]:
    """Each link that the caller may see, with a label: `Plan › Decisions`, a title or the URL."""
    ids = [link.scratchpad_id for link in todo.links if link.scratchpad_id]
    names = {pad.id: pad.name for pad in scratchpad_rows(scope, ids)} if ids else {}
    labelled = []
    for link in todo.links:
        if link.scratchpad_id is None:
            labelled.append((link, link.title or link.url))
        elif name := names.get(link.scratchpad_id):
            labelled.append((link, f"{name} › {link.section}" if link.section else name))
    return labelled


def linked_todos(scope: Scope, scratchpad_id: int) -> list[tuple[int, Link]]:
    """The id of each todo that links to a scratchpad, with its link."""
    if "todos" not in scope.groups:
        return []
    with scope.read() as db:
        rows = db.rows(
            "SELECT todo_id, section, occurrence FROM todo_links JOIN todos ON id = todo_id "
            "WHERE scratchpad_id = ? AND +project_id = ? AND deleted_at IS NULL ORDER BY todo_id",
            (scratchpad_id, scope.project_id),
        )
    return [
        (todo_id, Link(scratchpad_id=scratchpad_id, section=section, occurrence=occurrence))
        for todo_id, section, occurrence in rows
    ]


def _require_one_target(link: Link) -> None:
    if bool(link.url) == (link.scratchpad_id is not None) or (link.url and link.section):
        raise SoloError("invalid", "Give either a url, or a scratchpad_id and perhaps a section.")
