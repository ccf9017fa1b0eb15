"""Todos made of a scratchpad's text, each linked to the section that its text is in."""

import re
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.checklists import steps_in
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.saving import save_scratchpad
from solo_desktop.core.todos.bulk import MOST_AT_ONCE
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.families.tree import ancestors_of
from solo_desktop.errors import SoloError
from solo_desktop.markdown.inline import plain
from solo_desktop.markdown.sections import section_at, section_name
from solo_desktop.markdown.task_lists import TaskItem, task_items
from solo_desktop.markdown.tasks import LineForTodo, with_todo_ids
from solo_desktop.store.sqlite import Db

_MARKERS = re.compile(r"^(?:(?:>|[-+*]|\d{1,9}[.)]|#{1,6}|\[[ xX]\])\s+)*")
_LONGEST_TITLE = 120


class MadeTodos(NamedTuple):
    new_ids: list[int]
    # The todos that selected lines had already.
    earlier_ids: list[int]


def make_todos(scope: Scope, pad_id: int, text: str, lines: range, selection: str) -> MadeTodos:
    """A todo of each task among these lines of `text`, or if there is none, of the selection."""
    items = [item for item in task_items(text) if item.line in lines and item.label]
    limits.within(len(items), MOST_AT_ONCE, "The selection", "tasks", "Select fewer at a time.")
    if items:
        with scope.write() as db:
            return _make_of_tasks(scope, db, pad_id, text, items)
    first, _, rest = selection.strip().partition("\n")
    new = todo_of(_MARKERS.sub("", first) or first, rest.strip("\n"), text, lines.start)
    return MadeTodos([create_todo(scope, replace(new, scratchpad_id=pad_id)).id], [])


def todo_of(label: str, notes: str, text: str, line: int) -> NewTodo:
    """The todo for a line of `text`. A label that is cut for the title opens the body in full."""
    words = plain(label) or label
    body = f"{label}\n{notes}".strip() if len(words) > _LONGEST_TITLE else notes
    heading = section_at(text, line)
    section, occurrence = section_name(text, heading) if heading else ("", None)
    title = limits.shortened(words, _LONGEST_TITLE)
    return NewTodo(title, body, section=section, occurrence=occurrence)


def _make_of_tasks(
    scope: Scope, db: Db, pad_id: int, text: str, items: list[TaskItem]
) -> MadeTodos:
    pad, sources = load_scratchpad(scope, pad_id), text.split("\n")
    if not {sources[item.line] for item in items} <= set(pad.content.split("\n")):
        raise SoloError("conflict", "Those lines have just been changed. Select them again.")
    earlier = {step.box.line: step.todo for step in steps_in(scope, text) if step.todo}
    ids = {line: todo.id for line, todo in earlier.items()}
    for item in items:
        above = next((line for line in reversed(item.parents) if line in ids), None)
        parent_id = None if above is None else _lowest_with_room(db, ids[above])
        if item.line not in earlier:
            new = todo_of(item.label, item.notes, text, item.line)
            new = replace(new, scratchpad_id=pad_id, parent_id=parent_id)
            ids[item.line] = create_todo(scope, new).id
            if item.checked:
                complete_todo(scope, ids[item.line], force=True)
        elif parent_id and above not in earlier and not earlier[item.line].parent_id:
            # The line above it has only now become a todo.
            update_todo(scope, ids[item.line], parent_id=parent_id)
    made = {line: todo_id for line, todo_id in ids.items() if line not in earlier}
    places = [(LineForTodo(line, sources[line], sources[line]), made[line]) for line in made]
    save_scratchpad(scope, db, pad, replace(pad, content=with_todo_ids(pad.content, places)))
    return MadeTodos([*made.values()], [ids[item.line] for item in items if item.line in earlier])


def _lowest_with_room(db: Db, parent_id: int) -> int:
    """A list may nest deeper than todos can. Its deepest tasks then become siblings."""
    return [parent_id, *ancestors_of(db, parent_id)][-(limits.DEPTH - 1) :][0]
