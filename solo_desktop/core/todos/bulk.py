"""What the person does to many todos at once. Each call is one transaction."""

import re
from collections.abc import Callable, Sequence

from solo_desktop.core import limits
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.families.dropping import mark_as_done
from solo_desktop.core.todos.families.tree import children_of, with_descendants
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import Status, TodoRow
from solo_desktop.errors import SoloError

# Agents' writes wait until the transaction ends, so it must not be much longer than this.
MOST_AT_ONCE = 1000
_LIST_MARKER = re.compile(r"^\s*(?:[-*+•]|\d{1,3}[.)])(?:\s+\[([ xX])\])?(?:\s+|$)")


def named(ids: Sequence[int]) -> str:
    return f"#{ids[0]}" if len(ids) == 1 else f"{len(ids):,} todos"


def existing(scope: Scope, ids: Sequence[int]) -> list[int]:
    """Leave out those that an agent deleted or moved after they were selected."""
    if found := [row.id for row in todo_rows(scope, ids)]:
        return found
    raise SoloError("not_found", f"{named(ids)} can no longer be found in this project.")


def with_subtasks(scope: Scope, ids: Sequence[int]) -> list[int]:
    with scope.read() as db:
        return with_descendants(db, existing(scope, ids))


def change_each(scope: Scope, ids: Sequence[int], change: Callable[[int], object]) -> None:
    with scope.write():
        for todo_id in existing(scope, ids):
            change(todo_id)


def set_status(
    scope: Scope, ids: Sequence[int], status: Status, *, force: bool = False
) -> list[int]:
    """A todo is completed only together with its blockers and subtasks, or with `force`.

    Returns the workers' todos that were only approved, as their code has yet to be merged.
    """
    scope.require_person("change many todos at once")
    with scope.write():
        if status == "completed" and toggled_status(scope, ids) == "open":
            # All of them are completed already, so this can only mean "done".
            change_each(scope, ids, lambda each: mark_as_done(scope, each))
        if status == "completed" and not force:
            _refuse_outside_blockers(scope, todo_rows(scope, ids))
        # Forced, because a todo may come before its own blocker in `ids`.
        change_each(scope, ids, lambda each: update_todo(scope, each, status=status, force=True))
        return _unfinished(scope, ids) if status == "completed" else []


def toggled_status(scope: Scope, ids: Sequence[int]) -> Status:
    """What "complete or reopen" means for these todos: it reopens only if all are completed."""
    all_completed = all(row.status == "completed" for row in todo_rows(scope, ids))
    return "open" if all_completed else "completed"


def todos_of_list(text: str, template: NewTodo) -> list[NewTodo]:
    """One todo for each line, without its list marker. A ticked box makes it completed."""
    todos = []
    for line in text.splitlines():
        marker = _LIST_MARKER.match(line)
        status = "completed" if marker and marker[1] in ("x", "X") else template.status
        if title := _LIST_MARKER.sub("", line).strip():
            todos.append(replace(template, title=title, status=status))
    return todos


def create_todos(scope: Scope, todos: Sequence[NewTodo]) -> list[int]:
    limits.within(len(todos), MOST_AT_ONCE, "The paste", "lines", "Paste it in parts.")
    with scope.write():
        return [create_todo(scope, todo).id for todo in todos]


def _refuse_outside_blockers(scope: Scope, todos: list[TodoRow]) -> None:
    together = {todo.id for todo in todos}
    with scope.read() as db:
        awaited = {
            todo.id: {*todo.waiting_on, *_unfinished(scope, children_of(db, [todo.id]))} - together
            for todo in todos
            if todo.is_blocked and todo.status != "completed" and not todo.resolution
        }
    if waiting := [todo_id for todo_id, others in awaited.items() if others]:
        others = limits.numbered(sorted(set().union(*awaited.values())))
        verb = "waits" if len(waiting) == 1 else "wait"
        raise SoloError("blocked", f"{limits.numbered(waiting)} still {verb} on {others}.")


def _unfinished(scope: Scope, ids: Sequence[int]) -> list[int]:
    return [row.id for row in todo_rows(scope, ids) if row.status != "completed"]
