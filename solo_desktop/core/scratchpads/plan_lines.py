"""Writing a new plan's todos into its scratchpad, as a checklist that follows them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.checklists import steps_in
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.saving import save_scratchpad
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.markdown.inline import plain
from solo_desktop.markdown.sections import append_to_section
from solo_desktop.markdown.tasks import LineForTodo, with_todo_ids


def write_checklist(scope: Scope, pad_id: int, section: str, todo_ids: Sequence[int]) -> Scratchpad:
    """Each todo's id goes on the task line that has its title, or on a new line in `section`.

    It needs no revision, since it removes nothing.
    """
    with scope.write() as db:
        pad = load_scratchpad(scope, pad_id)
        free_lines, placed, unplaced = _free_lines(scope, pad.content), [], []
        for todo in todo_rows(scope, todo_ids):
            if alike := free_lines[plain(todo.title)]:
                placed.append((alike.pop(0), todo.id))
            else:
                unplaced.append(todo)
        text = with_todo_ids(pad.content, placed)
        if unplaced:
            text, _ = append_to_section(text, section, _as_checklist(unplaced))
        return save_scratchpad(scope, db, pad, replace(pad, content=text))


def _free_lines(scope: Scope, text: str) -> dict[str, list[LineForTodo]]:
    """The unticked task lines that have no todo yet, by their words."""
    sources, lines = text.split("\n"), defaultdict(list)
    for box, todo in steps_in(scope, text):
        if todo is None and not box.checked:
            source = sources[box.line]
            lines[plain(box.label)].append(LineForTodo(box.line, source, source))
    return lines


def _as_checklist(todos: Sequence[TodoRow]) -> str:
    listed, subtasks = {todo.id for todo in todos}, defaultdict(list)
    for todo in todos:
        subtasks[todo.parent_id if todo.parent_id in listed else None].append(todo)

    def lines(parent_id: int | None, indent: str) -> Iterator[str]:
        for todo in subtasks[parent_id]:
            yield f"{indent}- [ ] {todo.title} #{todo.id}\n"
            yield from lines(todo.id, f"{indent}  ")

    return "".join(lines(None, ""))
