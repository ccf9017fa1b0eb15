"""What the block's sections are made of."""

from typing import NamedTuple

from solo_desktop.core.limits import shortened
from solo_desktop.core.times import span

_LONGEST_NAME = 100


class Section(NamedTuple):
    title: str
    entries: list[str]
    # What its left-out entries are called, and where to find them.
    rest: str
    # Entries that were never fetched.
    more: int = 0
    # All its entries get room before any other section gets a second entry.
    essential: bool = False


class Clock(NamedTuple):
    now: float | None

    def age(self, at: float) -> str:
        return "" if self.now is None else f"{span(self.now - at)} ago"

    def left(self, until: float) -> str:
        return "" if self.now is None else f"{span(until - self.now)} left"


def named(text: str) -> str:
    return shortened(text, _LONGEST_NAME)


def entry(label: str, *facts: str) -> str:
    known = ", ".join(filter(None, facts))
    return f"- {label} ({known})" if known else f"- {label}"
