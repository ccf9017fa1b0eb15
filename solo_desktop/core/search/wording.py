"""Hits in plain text, for a brief and for a prompt's pointers."""

from typing import TYPE_CHECKING

from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import PERSON
from solo_desktop.core.times import span

if TYPE_CHECKING:
    from solo_desktop.core.search.hits import Hit

_LONGEST_NAME = 100


def place_of(hit: "Hit", now: float) -> str:
    """Which record it is, with what is needed to open it and to judge how current it is."""
    title, age = shortened(hit.title, _LONGEST_NAME), f"{span(now - hit.changed_at)} ago"
    if hit.todo_id is not None:
        author = "the person" if hit.author == PERSON.name else shortened(hit.author or "", 40)
        when = f"comment by {author} {age}" if hit.author else age
        return f"#{hit.todo_id} {title} ({hit.state}, {when})"
    name = f"note {hit.key}" if hit.key else f"scratchpad {hit.id}: {title}"
    section = f" › {shortened(hit.section, _LONGEST_NAME)}" if hit.section else ""
    return f"{name}{section} ({age})"


def text_of(hit: "Hit") -> str:
    """The passage, then how a todo ended."""
    outcome = hit.outcome and f"{'Answer' if hit.is_question else 'Closed with'}: {hit.outcome}"
    return "\n".join(filter(None, [hit.passage, outcome]))
