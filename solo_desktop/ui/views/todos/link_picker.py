"""Choosing what a todo links to: a web address, or a scratchpad and then one of its sections."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from solo_desktop.core.scratchpads.loading import list_scratchpads, load_scratchpad
from solo_desktop.core.todos.model import Link
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.sections import section_name
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.search_picker import MOST_CHOICES, search_picker
from solo_desktop.ui.widgets.inputs.picker import PickerChoice

OnLink = Callable[[Link], object]


def pick_link(context: ViewContext, anchor: QWidget, at: QPoint, on_link: OnLink) -> None:
    """Words after an address become its title."""
    scope = context.scope

    def find(query: str) -> list[PickerChoice]:
        address, _, title = query.partition(" ")
        if "://" in address:
            return [PickerChoice(Link(address, title), f"Link to {title or address}", icon="link")]
        pads = list_scratchpads(scope, query=query, limit=MOST_CHOICES).items
        return [
            PickerChoice(Link(scratchpad_id=pad.id), pad.name, icon="scratchpad") for pad in pads
        ]

    def picked(link: Link) -> None:
        if link.scratchpad_id is None:
            on_link(link)
        else:
            _pick_section(context, anchor, at, link.scratchpad_id, on_link)

    search_picker(context, anchor, "Paste a URL, or find a scratchpad", find, picked).open(at)


def _pick_section(
    context: ViewContext, anchor: QWidget, at: QPoint, scratchpad_id: int, on_link: OnLink
) -> None:
    scope, whole = context.scope, Link(scratchpad_id=scratchpad_id)

    @cache
    def text() -> str:
        return load_scratchpad(scope, scratchpad_id).content

    def find(query: str) -> list[PickerChoice]:
        found = [each for each in outline(text()) if query.casefold() in each.title.casefold()]
        choices = [] if query else [PickerChoice(whole, "The whole scratchpad", icon="scratchpad")]
        for heading in found[:MOST_CHOICES]:
            section, occurrence = section_name(text(), heading)
            link = whole._replace(section=section, occurrence=occurrence)
            choices.append(PickerChoice(link, heading.title, "#" * heading.level))
        return choices

    search_picker(context, anchor, "Find a section", find, on_link).open(at)
