"""Task boxes as the items of a list: how they nest, and what is written under each."""

from textwrap import dedent
from typing import NamedTuple

from solo_desktop.markdown.blocks import QUOTE, SourceLine, read_lines
from solo_desktop.markdown.front_matter import split_front_matter


class TaskItem(NamedTuple):
    line: int
    checked: bool
    label: str
    # The lines of the tasks that it is inside, outermost first.
    parents: tuple[int, ...]
    # The item's other lines, without those of the tasks inside it.
    notes: str


class _Open(NamedTuple):
    line: int
    depth: int


def task_items(text: str) -> list[TaskItem]:
    front_matter, body = split_front_matter(text)
    sources = body.split("\n")
    items: list[TaskItem] = []
    notes: dict[int, list[str]] = {}
    around: list[_Open] = []
    numbered = enumerate(read_lines(sources, SourceLine()), front_matter.count("\n"))
    for source, (number, line) in zip(sources, numbered, strict=True):
        stays_in = len(line.containers) - len(line.markers)
        around = [each for each in around if each.depth <= stays_in]
        if line.checked is not None:
            parents = tuple(each.line for each in around)
            items.append(TaskItem(number, line.checked, line.label.strip(), parents, ""))
            around.append(_Open(number, len(line.containers)))
            notes[number] = []
        elif around:
            quotes = line.containers[: around[-1].depth].count(QUOTE)
            notes[around[-1].line].append(source.replace(">", " ", quotes))
    return [item._replace(notes=dedent("\n".join(notes[item.line])).strip("\n")) for item in items]
