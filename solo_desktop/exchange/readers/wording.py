"""Other tools' statuses and priorities in our words. What says more than ours becomes a tag."""

import re
from typing import NamedTuple

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.todos.model import Priority, Resolution, Status
from solo_desktop.exchange.readers.intake import Intake

_STATUSES: dict[Status, tuple[str, ...]] = {
    "open": ("", "open", "to-do", "todo", "pending", "new", "ready"),
    "in_progress": ("in-progress", "inprogress", "doing", "started", "hooked"),
    "backlog": ("backlog", "draft", "deferred", "icebox", "someday"),
    "completed": ("done", "closed", "complete", "completed", "resolved"),
}
_RESOLUTIONS: dict[str, Resolution] = {
    **dict.fromkeys(("cancelled", "canceled", "wontfix", "won't-do"), "not_planned"),
    "duplicate": "duplicate",
}
_TAGGED_STATUSES: dict[Status, tuple[str, ...]] = {
    "in_progress": ("review", "in-review", "testing"),
    "backlog": ("on-hold", "blocked"),
    "completed": tuple(_RESOLUTIONS),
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
    resolution: Resolution | None


def standing_of(status_name: str, priority_name: str, if_unknown: Status) -> Standing:
    word = status_word(status_name)
    status, tags = _status_and_tags(word, if_unknown)
    for priority, words in _PRIORITIES.items():
        if priority_name.lower() in words:
            return Standing(status, priority, tags, _RESOLUTIONS.get(word))
    return Standing(status, "medium", (*tags, f"priority:{priority_name}"), _RESOLUTIONS.get(word))


def status_word(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


def _status_and_tags(word: str, if_unknown: Status) -> tuple[Status, tuple[str, ...]]:
    for status, words in _STATUSES.items():
        if word in words:
            return status, ()
    tagged = (status for status, words in _TAGGED_STATUSES.items() if word in words)
    return next(tagged, if_unknown), (word,)


def shelve_those_missing_a_blocker(intake: Intake) -> None:
    """For tools in which a task that waits on an unknown one is never ready."""
    known = {todo.source for todo in intake.todos}
    for at, todo in enumerate(intake.todos):
        if todo.status == "open" and not known.issuperset(todo.blockers):
            intake.todos[at] = replace(todo, status="backlog", tags=(*todo.tags, "missing-blocker"))
