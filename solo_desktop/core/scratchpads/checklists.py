"""A task box on a line that ends in a todo's `#id` is tied to it, and shows that todo's state.

The text is never rewritten for this. So whoever reads such a box asks here, and not its `[x]`.
"""

import re
from typing import Literal, NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.markdown.tasks import TaskBox, split_todo_id, task_boxes

BoxState = Literal[
    "done",
    "not_planned",
    "duplicate",
    "in_review",
    "in_progress",
    "backlog",
    "blocked",
    "snoozed",
    "open",
]


class ChecklistStep(NamedTuple):
    box: TaskBox
    # None for an ordinary box, and if the project has no todo with the line's id.
    todo: TodoRow | None

    @property
    def is_finished(self) -> bool:
        return self.todo.status == "completed" if self.todo else self.box.checked

    @property
    def is_met(self) -> bool:
        """As an acceptance check. One whose todo was dropped is finished, but not met."""
        return self.is_finished and not (self.todo and self.todo.not_done)

    @property
    def remark(self) -> str:
        """Its todo's state in words, unless the box as it is written says the same."""
        state = self.todo and state_of(self.todo)
        is_plain = state == ("done" if self.box.checked else "open")
        return state.replace("_", " ") if state and not is_plain else ""


def steps_in(scope: Scope, text: str) -> list[ChecklistStep]:
    boxes = task_boxes(text)
    ids = [split_todo_id(box.label)[1] for box in boxes]
    wanted = set(filter(None, ids)) if "todos" in scope.groups else set()
    todos: dict[int | None, TodoRow] = {row.id: row for row in todo_rows(scope, wanted)}
    return [ChecklistStep(box, todos.get(todo_id)) for box, todo_id in zip(boxes, ids, strict=True)]


def tied_steps(scope: Scope, text: str) -> list[ChecklistStep]:
    """Those that have a todo. Most texts have no line that ends in an id, and are not parsed."""
    if not re.search(r"#\d+[ \t]*$", text, re.MULTILINE):
        return []
    return [step for step in steps_in(scope, text) if step.todo]


def state_of(todo: TodoRow) -> BoxState:
    if todo.status == "completed":
        return todo.resolution or "done"
    if todo.status != "open":
        return "in_review" if todo.in_review else todo.status
    if todo.agents_lease:
        return "in_progress"
    if todo.waiting_on or todo.shelved_with:
        return "blocked"
    return "snoozed" if todo.snoozed_until else "open"


def current_step(scope: Scope, steps: list[ChecklistStep]) -> ChecklistStep | None:
    """The step that the caller holds, or else the first one that could be worked on."""

    def distance(step: ChecklistStep) -> int:
        if (todo := step.todo) is None:
            return 1
        if todo.agents_lease and todo.agents_lease.session_id == scope.actor.session_id:
            return 0
        is_waiting = todo.subtasks_left or state_of(todo) not in ("open", "in_progress")
        return 2 if is_waiting else 1

    return min((step for step in steps if not step.is_finished), key=distance, default=None)


def with_remarks(
    text: str, steps: list[ChecklistStep], current: ChecklistStep | None = None
) -> str:
    """The text for an agent to read, as in `- [ ] Sign tokens #12  ← in progress`."""
    lines = text.split("\n")
    for step in steps:
        if remarks := [each for each in (step.remark, step is current and "current step") if each]:
            lines[step.box.line] += f"  ← {', '.join(remarks)}"
    return "\n".join(lines)


def unticked_boxes(scope: Scope, text: str) -> list[str]:
    """The acceptance checks that are not met."""
    return [
        f"{step.box.label} ({step.remark})" if step.remark else step.box.label
        for step in steps_in(scope, text)
        if not step.is_met
    ]
