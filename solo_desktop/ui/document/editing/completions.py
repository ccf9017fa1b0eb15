"""What to offer while a link is typed: scratchpads after `[[`, their sections, todos after `#`."""

import re
from typing import Literal, NamedTuple

from solo_desktop.core.links.targets import link_to, linked_scratchpad, scratchpads_named_like
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.todos.browsing import find_todos
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.links import SECTION_MARK
from solo_desktop.markdown.sections import section_name
from solo_desktop.store.index.entries import Record
from solo_desktop.ui.document.editing.highlighting import fence_open_at
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.inputs.choices import PickerChoice

MOST_OFFERED = 8
_OPEN_LINK = re.compile(r"\[\[(?! )([^\[\]|]{0,200})$")
# A `#` alone at the start of a line is the beginning of a heading.
_OPEN_NUMBER = re.compile(r"(?:(?<=[\s(])|^(?=#\w))#(\w{0,40})$")


class UnfinishedLink(NamedTuple):
    """A link that is being typed. It begins at `start` in the text, and ends at the cursor."""

    kind: Literal["scratchpad", "section", "todo"]
    start: int
    query: str
    scratchpad: str = ""


def unfinished_link(text: str, cursor: int) -> UnfinishedLink | None:
    line_start = text.rfind("\n", 0, cursor) + 1
    before = text[line_start:cursor]
    link, number = _OPEN_LINK.search(before), _OPEN_NUMBER.search(before)
    if not (link or number) or before.count("`") % 2 or fence_open_at(text, line_start):
        return None
    if link is None:
        return number and UnfinishedLink("todo", line_start + number.start(), number[1])
    # The added letter makes a `#` that was just typed count as the start of a section.
    name, *section = re.split(SECTION_MARK, f"{link[1]}x", maxsplit=1)
    if section:
        return UnfinishedLink("section", line_start + link.start(), section[0][:-1], name)
    return UnfinishedLink("scratchpad", line_start + link.start(), link[1])


def completions(
    scope: Scope, holder: Record | None, text: str, link: UnfinishedLink
) -> list[PickerChoice]:
    """Each choice's value is the finished link. This reads the store."""
    if link.kind == "section":
        return _sections(scope, holder, text, link)
    if link.kind == "todo":
        return [
            PickerChoice(f"#{todo.id}", todo.title, f"#{todo.id}", *icons.status_icon(todo.status))
            for todo in find_todos(scope, link.query, MOST_OFFERED)[:MOST_OFFERED]
        ]
    return [
        PickerChoice(link_to(scope, holder, pad), pad.name, icon="key" if pad.key else "scratchpad")
        for pad in scratchpads_named_like(scope, link.query, MOST_OFFERED + 1)
        if Record("scratchpad", pad.id) != holder
    ][:MOST_OFFERED]


def _sections(
    scope: Scope, holder: Record | None, text: str, link: UnfinishedLink
) -> list[PickerChoice]:
    if link.scratchpad:
        pad = linked_scratchpad(scope, holder, link.scratchpad)
        text = load_scratchpad(scope, pad.id).content if pad else ""
    found = [each for each in outline(text) if link.query.casefold() in each.title.casefold()]
    choices = []
    for heading in [each for each in found if not re.search(r"[\[\]|]|^$", each.title)][
        :MOST_OFFERED
    ]:
        name, _ = section_name(text, heading)
        name = heading.title if name.startswith("#") else name
        choices.append(PickerChoice(f"[[{link.scratchpad}#{name}]]", name, "#" * heading.level))
    return choices
