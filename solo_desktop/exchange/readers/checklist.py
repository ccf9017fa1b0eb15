"""The task boxes of a Markdown file as todos: a TODO.md, or spec-kit's or Kiro's `tasks.md`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256

from solo_desktop.core.bundles.model import BundleLink, BundleScratchpad, BundleTodo, TodoLine
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scratchpads.todo_making import todo_of
from solo_desktop.core.todos.model import Status
from solo_desktop.markdown.task_lists import TaskItem, task_items
from solo_desktop.markdown.tasks import LineForTodo

# A box however it is spaced, and as Kiro and Obsidian write it: with other marks, or starred.
_BOX = re.compile(
    r"(?P<bullet>[ \t>]*+(?:[-+*]|\d{1,9}[.)]))(?P<gap>\s*+)\[(?P<mark>[\sxX~/>?!-]?)\]"
    r"(?P<star>\\?\*(?=\s))?(?![(\[:])\s*+(?P<label>.*)"
)
_MARKS: dict[str, Status] = {"": "open", "~": "open", "/": "in_progress"}
# Kiro numbers its tasks `2.` and `2.1`, and spec-kit `T002`.
_NUMBER = re.compile(r"(\d+(?:\.\d+)+|\d+(?=\.)|T\d+)\.?:?\s")
_DEPENDS_ON = re.compile(r"depends on:? ((?:T\d+(?:, and |, | and | ?[-–] ?)?)+)", re.IGNORECASE)


def tasks_in(text: str) -> list[TaskItem]:
    return [item for item in task_items("\n".join(map(_plain_box, text.split("\n")))) if item.label]


def todos_of(pad: BundleScratchpad, file: str) -> tuple[BundleScratchpad, list[BundleTodo]]:
    """The scratchpad, with the lines that are to get the todos' ids, and those todos."""
    items, lines = tasks_in(pad.content), pad.content.split("\n")
    sources, numbered = _sources(items, file), dict[str, str]()
    todos = []
    for item in items:
        number = found[1] if (found := _NUMBER.match(item.label)) else ""
        # Kiro often leaves 2.1 unindented under 2.
        parent = sources[item.parents[-1]] if item.parents else numbered.get(_above(number), "")
        new = todo_of(item.label, item.notes, pad.content, item.line)
        status, tags = _status_and_tags(lines[item.line], item, is_numbered=bool(number))
        todos.append(
            BundleTodo(
                source=sources[item.line],
                label=f"{pad.label}, line {item.line + 1}",
                title=new.title,
                body=new.body,
                status=status,
                tags=tags,
                parent=parent,
                links=(BundleLink("", "", pad.source, new.section, new.occurrence),),
            )
        )
        numbered |= {number: sources[item.line]} if number else {}
    todo_lines = tuple(
        TodoLine(LineForTodo(line, lines[line], _plain_box(lines[line])), source)
        for line, source in sources.items()
    )
    return replace(pad, todo_lines=todo_lines), [
        replace(todo, blockers=_blockers(item.label, numbered))
        for todo, item in zip(todos, items, strict=True)
    ]


def _plain_box(line: str) -> str:
    """The line with a box that Markdown knows, so that it can show its todo's state."""
    if not (box := _BOX.fullmatch(line)):
        return line
    gap = box["gap"].replace("\xa0", " ") or " "
    mark = box["mark"] if box["mark"] in ("x", "X") else " "
    optional = " (optional)" if box["star"] else ""
    return f"{box['bullet']}{gap}[{mark}] {box['label'].rstrip()}{optional}"


def _status_and_tags(
    line: str, item: TaskItem, *, is_numbered: bool
) -> tuple[Status, tuple[str, ...]]:
    """`[-]` means in progress in Kiro, and cancelled elsewhere. An unsure mark goes to Backlog."""
    if item.checked:
        return "completed", ()
    mark = box["mark"].strip() if (box := _BOX.fullmatch(line)) else ""
    if mark == "-" and is_numbered:
        return "in_progress", ()
    return (_MARKS[mark], ()) if mark in _MARKS else ("backlog", (f"[{mark}]",))


def _sources(items: Sequence[TaskItem], file: str) -> dict[int, str]:
    """By line. A task is known by its words, so that it can be ticked or moved in the file."""
    labels, seen, sources = {item.line: item.label for item in items}, Counter[str](), {}
    for item in items:
        words = "\n".join(labels[line] for line in (*item.parents, item.line))
        seen[words] += 1
        digest = sha256(words.encode()).hexdigest()[:32]
        sources[item.line] = f"checklist/{file}/{digest}:{seen[words]}"
    return sources


def _above(number: str) -> str:
    return number.rpartition(".")[0]


def _blockers(label: str, numbered: Mapping[str, str]) -> tuple[str, ...]:
    """spec-kit writes `(depends on T012, T013)`, or `(depends on T004-T009)`."""
    named = " ".join(_DEPENDS_ON.findall(label)).upper()
    numbers = re.findall(r"T\d+", named)
    for first, last in re.findall(r"(T\d+) ?[-–] ?(T\d+)", named):
        numbers += [number for number in numbered if first < number < last]
    return tuple(numbered.get(number, f"checklist:{number}") for number in numbers)
