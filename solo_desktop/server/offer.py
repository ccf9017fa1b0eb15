"""Which tools a caller is offered. It loads quickly, without the tools or the SDK."""

from typing import NamedTuple

from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import CHOICES, load_settings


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


def is_within(listing: str, chosen: str) -> bool:
    """Each listing has all the tools of the smaller ones."""
    return CHOICES["tools"].index(listing) <= CHOICES["tools"].index(chosen)
