"""Task boxes: list items that open with `[ ]` or `[x]`, outside code and HTML."""

from typing import NamedTuple

from solo_desktop.errors import SoloError
from solo_desktop.markdown.lines import line_start
from solo_desktop.markdown.scanning import headings_and_boxes


class TaskBox(NamedTuple):
    """`label` is the rest of the box's line, as Markdown."""

    line: int
    checked: bool
    label: str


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
