"""Task boxes: list items that open with `[ ]` or `[x]`, outside code and HTML."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solo_desktop.errors import SoloError
from solo_desktop.markdown.lines import line_start
from solo_desktop.markdown.scanning import headings_and_boxes

_TODO_ID = re.compile(r"(?<!\S)#([1-9][0-9]{0,14})[ \t]*$")


class TaskBox(NamedTuple):
    """`label` is the rest of the box's line, as Markdown."""

    line: int
    checked: bool
    label: str


class LineForTodo(NamedTuple):
    """The line `number`, which reads `text`, is to become `wording` and then a todo's `#id`."""

    number: int
    text: str
    wording: str


def task_boxes(text: str) -> tuple[TaskBox, ...]:
    return tuple(
        TaskBox(number, line.checked, line.label.strip())
        for number, line in headings_and_boxes(text)
        if line.checked is not None
    )


def toggle_box(text: str, line: int) -> str:
    """Tick or untick the box on a line, changing that one character."""
    box = next((box for box in task_boxes(text) if box.line == line), None)
    if box is None:
        raise SoloError("not_found", f"Line {line} has no task box. Read the text again.")
    mark = text.index("[", line_start(text, line)) + 1
    return text[:mark] + (" " if box.checked else "x") + text[mark + 1 :]


def split_todo_id(line: str) -> tuple[str, int | None]:
    """The line without the `#id` that ends it, and that id."""
    found = _TODO_ID.search(line)
    return (line[: found.start()].rstrip(), int(found[1])) if found else (line, None)


def with_todo_ids(text: str, wanted: Iterable[tuple[LineForTodo, int]]) -> str:
    """A line that has moved is found by its text. One that is gone is passed over."""
    lines = text.split("\n")
    numbers: dict[str, set[int]] = {}
    for number, line in enumerate(lines):
        numbers.setdefault(line, set()).add(number)
    for (number, old, wording), todo_id in wanted:
        if alike := numbers.get(old):
            at = number if number in alike else min((abs(n - number), n) for n in alike)[1]
            alike.remove(at)
            lines[at] = f"{wording.rstrip()} #{todo_id}"
    return "\n".join(lines)
