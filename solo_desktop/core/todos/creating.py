"""New todos, one at a time or as a plan."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from solo_desktop.core import limits
from solo_desktop.core.records.dataclass import KW_ONLY, dataclass, replace
from solo_desktop.core.records.fields import values_of
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import resolve_assignee
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.links import checked_link
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import Link, Todo, TodoFields
from solo_desktop.core.todos.saving import insert_todo, save_todo
from solo_desktop.errors import SoloError


@dataclass(frozen=True)
class NewTodo(TodoFields):
    body: str = ""
    _: KW_ONLY
    blocker_ids: Sequence[int] = ()
    assignee: str | int | None = None
    scratchpad_id: int | None = None
    section: str = ""
    occurrence: int | None = None
    # In a plan: a name for this todo, and those of the todos that it waits on.
    key: str = ""
    after: Sequence[str] = ()


def create_todo(scope: Scope, new: NewTodo) -> Todo:
    with scope.write():
        return _completed_if_asked(scope, get_todo(scope, _insert(scope, new)), new)


def plan_todos(scope: Scope, plan: Sequence[NewTodo]) -> dict[str, int]:
    """All or nothing; ids follow the plan's order. A todo with no key is known by its position."""
    limits.within(len(plan), limits.PLAN, "The plan", "todos", "Send it in several calls.")
    keyed = _keyed(plan)
    order = _blockers_first(keyed)
    ids: dict[str, int] = {}
    with scope.write() as db:
        for key, new in keyed.items():
            earlier = [ids[other] for other in new.after if other in ids]
            try:
                ids[key] = _insert(scope, replace(new, blocker_ids=[*new.blocker_ids, *earlier]))
            except SoloError as error:
                message = f"In todo “{key}”: {error.message} No todo was created."
                raise SoloError(error.code, message, error.tool_advice, **error.facts) from None
        for key in order:
            todo, new = get_todo(scope, ids[key]), keyed[key]
            blockers = (*todo.blocker_ids, *(ids[other] for other in new.after))
            todo = save_todo(scope, db, todo, replace(todo, blocker_ids=blockers))
            _completed_if_asked(scope, todo, new)
    return ids


def _insert(scope: Scope, new: NewTodo) -> int:
    if new.section and new.scratchpad_id is None:
        raise SoloError("invalid", "A section needs its scratchpad. Send scratchpad_id too.")
    source = Link("", "", new.scratchpad_id, new.section, new.occurrence)
    with scope.write() as db:
        todo = replace(
            Todo(**values_of(new, TodoFields)),
            title=limits.clean_line(new.title, "The title"),
            body=limits.clean_text(new.body, limits.BODY, "The body"),
            status="open" if new.status == "completed" else new.status,
            tags=limits.retagged((), new.tags),
            blocker_ids=tuple(new.blocker_ids),
            assignee_ids=() if new.assignee is None else (resolve_assignee(scope, new.assignee),),
            links=() if new.scratchpad_id is None else (checked_link(scope, source),),
        )
        return insert_todo(scope, db, todo)


def _completed_if_asked(scope: Scope, todo: Todo, new: NewTodo) -> Todo:
    """Creating a completed todo is one more route to completion, under the same rules."""
    return update_todo(scope, todo.id, status="completed") if new.status == "completed" else todo


def _keyed(plan: Sequence[NewTodo]) -> dict[str, NewTodo]:
    keyed: dict[str, NewTodo] = {}
    for position, new in enumerate(plan):
        key = new.key or str(position)
        limits.within(len(key.encode()), limits.NAME, "A key", "bytes", "Use a short name.")
        if key in keyed:
            raise SoloError("invalid", f"Two todos have the key “{key}”. Give each its own.")
        keyed[key] = new
    for key, new in keyed.items():
        if unknown := [other for other in new.after if other not in keyed]:
            raise SoloError(
                "invalid",
                f"Todo “{key}” is after “{limits.shortened(unknown[0], limits.NAME)}”, which is no "
                "key in this plan. For a todo that exists already, use blocker_ids.",
            )
    return keyed


def _blockers_first(keyed: dict[str, NewTodo]) -> list[str]:
    try:
        return list(TopologicalSorter({k: new.after for k, new in keyed.items()}).static_order())
    except CycleError as error:
        cycle = limits.shortened(" → ".join(reversed(error.args[1])), 2000)
        message = f"The plan has the cycle {cycle}, where each waits on the next. Drop one `after`."
        raise SoloError("cycle", message) from None
