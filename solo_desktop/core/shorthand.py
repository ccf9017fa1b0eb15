"""The marks that people type into a new todo's title: `+tag`, `!high` and `@me`."""

import re
from typing import NamedTuple

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.todos.creating import NewTodo
from solo_desktop.core.todos.model import PRIORITIES, Priority

# Text in backticks is matched too, so that it is passed over: `chmod +x` names no tag.
_MARK = re.compile(
    r"`[^`]*`|(?<!\S)(?:\+(?P<tag>[^\W\d_][\w./:-]*)|!(?P<priority>high|medium|low)|(?P<me>@me))"
    r"(?:\s+|$)",
    re.IGNORECASE,
)


class TypedTodo(NamedTuple):
    title: str
    tags: tuple[str, ...] = ()
    priority: Priority | None = None
    is_mine: bool = False


def read_todo(line: str) -> TypedTodo:
    """A line that would have no title left is all title."""
    marks = [mark for mark in _MARK.finditer(line) if mark.lastgroup]
    title = _MARK.sub(lambda mark: "" if mark.lastgroup else mark[0], line).strip()
    if not title:
        return TypedTodo(line.strip())
    named = [mark["priority"].lower() for mark in marks if mark["priority"]]
    return TypedTodo(
        title,
        tuple(mark["tag"].lower() for mark in marks if mark["tag"]),
        next((each for each in PRIORITIES if [each] == named[-1:]), None),
        any(mark["me"] for mark in marks),
    )


def with_marks_read(new: NewTodo) -> NewTodo:
    typed = read_todo(new.title)
    return replace(
        new,
        title=typed.title,
        tags=(*new.tags, *typed.tags),
        priority=typed.priority or new.priority,
        assignee="me" if typed.is_mine else new.assignee,
    )
