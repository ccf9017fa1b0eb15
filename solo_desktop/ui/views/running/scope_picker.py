"""Choosing which todos a run works on."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import numbered, shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.work.choosing import RunScopes, run_scopes
from solo_desktop.core.work.runs import RunChoice
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.wording import counted, first_and_more


def scope_title(choice: RunChoice) -> str:
    parts = [
        numbered(choice.todo_ids, 2),
        f"#{choice.parent_id} and its subtasks" if choice.parent_id else "",
        f"Tagged {first_and_more(choice.tags, 18)}" if choice.tags else "",
    ]
    return ", ".join(filter(None, parts)) or "All ready todos"


def pick_scope(
    context: ViewContext,
    scope: Scope,
    anchor: QWidget,
    selected: Sequence[int],
    on_pick: Callable[[RunChoice], object],
) -> None:
    def offer(found: RunScopes) -> None:
        choices = [PickerChoice(RunChoice(), "All ready todos", icon="todos")]
        if selected:
            title = f"The {counted(len(selected), 'selected todo')}"
            choices.append(
                PickerChoice(RunChoice(todo_ids=tuple(selected)), title, icon="selected")
            )
        for todo in found.parents:
            title, left = f"#{todo.id} {shortened(todo.title, 80)}", f"{todo.subtasks_left} left"
            choices.append(PickerChoice(RunChoice(parent_id=todo.id), title, left, "subtask"))
        choices += [PickerChoice(RunChoice(tags=(tag,)), tag, icon="tag") for tag in found.tags]
        if anchor.isVisible():
            Picker(anchor, "Run all todos, a parent's or a tag's", choices, on_pick).open()

    context.read(anchor, partial(run_scopes, scope), offer)
