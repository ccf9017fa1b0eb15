"""The tools and resources that a caller is offered. It loads without the tools or the SDK."""

from typing import NamedTuple

from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import CHOICES, load_settings
from solo_desktop.core.todos.listing import TodoFilter, list_todos

MARKDOWN = "text/markdown"
CONTEXT_URL = "solo-desktop://context"
# Clients fetch the whole list each time they start, so it is kept short. A record that is not
# listed can still be read by its url.
LISTED_OF_EACH = 50


class Offer(NamedTuple):
    groups: frozenset[str]
    listing: str
    # Tools that this caller needs, whatever the listing.
    needed: frozenset[str]

    def includes(self, name: str, group: str, listing: str) -> bool:
        return group in self.groups and (is_within(listing, self.listing) or name in self.needed)


def offer_to(connection: Connection, listing: str | None = None) -> Offer:
    settings = load_settings(connection.store)
    needed = set()
    if settings.across_projects:
        needed = {"list_projects", "select_project", "create_project"}
    elif connection.needs_selection or connection.binding.likely_project():
        needed = {"list_projects", "select_project"}
    groups = settings.groups | {"always"} if settings.server else frozenset()
    return Offer(groups, listing or settings.tools, frozenset(needed))


def listed_resources(connection: Connection) -> list[dict[str, str]]:
    if not load_settings(connection.store).server or connection.needs_selection:
        return []
    # The model is not shown this list, so it does not count as having seen any revision.
    scope = connection.peek()._replace(seen=None)
    names = {CONTEXT_URL: "Context block"}
    names |= {pad.url: pad.name for pad in list_scratchpads(scope, limit=LISTED_OF_EACH).items}
    if "todos" in scope.groups:
        todos = list_todos(scope, TodoFilter(completed=False), limit=LISTED_OF_EACH).items
        names |= {todo.url: f"#{todo.id} {todo.title}" for todo in todos}
    return [{"uri": url, "name": name, "mimeType": MARKDOWN} for url, name in names.items()]


def is_within(listing: str, chosen: str) -> bool:
    """Each listing has all the tools of the smaller ones."""
    return CHOICES["tools"].index(listing) <= CHOICES["tools"].index(chosen)
