"""Other tools' words in ours. What has no field here is kept as a tag, or in the body."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from solo_desktop.core.todos.model import Priority, Status

_STATUSES: dict[Status, tuple[str, ...]] = {
    "open": ("", "open", "to-do", "todo", "pending", "new", "ready"),
    "in_progress": ("in-progress", "inprogress", "doing", "started", "hooked"),
    "backlog": ("backlog", "draft", "deferred", "icebox", "someday"),
    "completed": ("done", "closed", "complete", "completed", "resolved"),
}
# These say more than our status does, so they also become a tag.
_TAGGED_STATUSES: dict[Status, tuple[str, ...]] = {
    "in_progress": ("review", "in-review", "testing"),
    "backlog": ("on-hold",),
    "completed": ("cancelled", "canceled", "wontfix", "won't-do", "duplicate"),
}
_PRIORITIES: dict[Priority, tuple[str, ...]] = {
    "high": ("0", "1", "p0", "p1", "high", "highest", "critical", "urgent"),
    "medium": ("", "2", "p2", "medium", "normal"),
    "low": ("3", "4", "p3", "p4", "low", "lowest"),
}


class Standing(NamedTuple):
    status: Status
    priority: Priority
    tags: tuple[str, ...]


def standing_of(status_name: str, priority_name: str) -> Standing:
    status, tags = _status_and_tags(status_name)
    for priority, words in _PRIORITIES.items():
        if priority_name.lower() in words:
            return Standing(status, priority, tags)
    return Standing(status, "medium", (*tags, f"priority:{priority_name}"))


def _status_and_tags(name: str) -> tuple[Status, tuple[str, ...]]:
    word = re.sub(r"[\s_-]+", "-", name.strip().lower())
    for status, words in _STATUSES.items():
        if word in words:
            return status, ()
    tagged = (status for status, words in _TAGGED_STATUSES.items() if word in words)
    return next(tagged, "open"), (word,)


def body_of(description: str, sections: Mapping[str, str], facts: Mapping[str, str]) -> str:
    """The description, a heading for each section that has text, and a last line of facts."""
    parts = [description.strip()]
    parts += [f"## {title}\n\n{text.strip()}" for title, text in sections.items() if text.strip()]
    parts.append(" · ".join(f"{name}: {value}" for name, value in facts.items() if value))
    return "\n\n".join(filter(None, parts))
