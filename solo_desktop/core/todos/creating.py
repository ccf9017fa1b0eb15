"""New todos, one at a time or as a plan."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter

from solo_desktop.core import limits
from solo_desktop.core.records.dataclass import KW_ONLY, dataclass, replace
from solo_desktop.core.records.fields import values_of
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import resolve_assignee
from solo_desktop.core.todos import cycles
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.families.tree import refuse_too_deep
from solo_desktop.core.todos.links import checked_link
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import Link, Todo, TodoFields
from solo_desktop.core.todos.saving import insert_todo, save_todo
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db


@dataclass(frozen=True)
class NewTodo(TodoFields):
    body: str = ""
    _: KW_ONLY
    blocker_ids: Sequence[int] = ()
    parent_id: int | None = None
    assignee: str | int | None = None
    scratchpad_id: int | None = None
    section: str = ""
    occurrence: int | None = None
    # In a plan: a name for this todo, that of its parent, and those of the todos that it waits on.
    key: str = ""
    parent: str = ""
    after: Sequence[str] = ()


def create_todo(scope: Scope, new: NewTodo) -> Todo:
    with scope.write() as db:
        todo_id = _insert(scope, new, _held_todo(scope, db))
        return _completed_if_asked(scope, get_todo(scope, todo_id), new)


def plan_todos(scope: Scope, plan: Sequence[NewTodo]) -> dict[str, int]:
    """All or nothing; ids follow the plan's order. A todo with no key is known by its position."""
    limits.within(len(plan), limits.PLAN, "The plan", "todos", "Send it in several calls.")
    keyed = _keyed(plan)
    finishing_order = _finishing_order(keyed)
    ids: dict[str, int] = {}
    with scope.write() as db:
        held_id = _held_todo(scope, db)
        for key, new in keyed.items():
            with _naming(key):
                ids[key] = _insert(scope, _with_known_keys(new, ids), held_id)
        # Only now does every key have an id, including those that were used before their turn.
        for key, new in keyed.items():
            todo, whole = get_todo(scope, ids[key]), _with_known_keys(new, ids)
            wanted = replace(todo, blocker_ids=tuple(whole.blocker_ids), parent_id=whole.parent_id)
            with _naming(key):
                save_todo(scope, db, todo, wanted)
                if wanted.parent_id != todo.parent_id:
                    refuse_too_deep(db, todo.id)
        for key in finishing_order:
            _completed_if_asked(scope, get_todo(scope, ids[key]), keyed[key])
    return ids


@contextmanager
def _naming(key: str) -> Iterator[None]:
    try:
        yield
    except SoloError as error:
        message = f"In todo “{key}”: {error.message} No todo was created."
        raise SoloError(error.code, message, error.tool_advice, **error.facts) from None


def _with_known_keys(new: NewTodo, ids: dict[str, int]) -> NewTodo:
    blockers = [*new.blocker_ids, *(ids[key] for key in new.after if key in ids)]
    return replace(new, blocker_ids=blockers, parent_id=ids.get(new.parent, new.parent_id))


def _held_todo(scope: Scope, db: Db) -> int | None:
    """The todo that an agent is working on: of those it holds, the one that it claimed last."""
    todo_id: int | None = db.value(
        "SELECT todo_id FROM leases WHERE actor_id = ? AND project_id = ? AND NOT by_person "
        "ORDER BY (SELECT max(id) FROM events WHERE todo_id = leases.todo_id "
        "AND kind = 'todo_claimed') DESC",
        (scope.actor.id, scope.project_id),
    )
    return None if scope.actor.anonymous else todo_id


def _insert(scope: Scope, new: NewTodo, discovered_from_id: int | None) -> int:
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
            not_before=limits.clean_time(new.not_before),
            parent_id=new.parent_id,
            discovered_from_id=discovered_from_id,
            assignee_ids=() if new.assignee is None else (resolve_assignee(scope, new.assignee),),
            links=() if new.scratchpad_id is None else (checked_link(scope, source),),
        )
        todo_id = insert_todo(scope, db, todo)
        if new.parent_id:
            refuse_too_deep(db, todo_id)
        return todo_id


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
        if new.parent and new.parent not in keyed:
            raise SoloError(
                "invalid",
                f"Todo “{key}” has the parent “{limits.shortened(new.parent, limits.NAME)}”, which "
                "is no key in this plan. For a todo that exists already, use parent_id.",
            )
        if new.parent and new.parent_id:
            raise SoloError("invalid", f"Todo “{key}” has both parent and parent_id. Send one.")
    return keyed


def _finishing_order(keyed: dict[str, NewTodo]) -> list[str]:
    """Blockers before the todos that wait on them, and subtasks before their parents."""
    sorter: TopologicalSorter[cycles.Moment[str]] = TopologicalSorter()
    for key, new in keyed.items():
        waits = [cycles.own_wait(key)]
        waits += [wait for blocker in new.after for wait in cycles.blocker_waits(key, blocker)]
        waits += cycles.parent_waits(key, new.parent) if new.parent else []
        for waiting, awaited in waits:
            sorter.add(waiting, awaited)
    try:
        return [key for key, at in sorter.static_order() if at == "end"]
    except CycleError as error:
        keys = cycles.todos_along(reversed(error.args[1]))
        advice = "Drop one `after`."
        if any(keyed[key].parent in keys for key in keys):
            advice = f"{cycles.FAMILY_RULE} Drop one `after` or `parent`."
        cycle = limits.shortened(" → ".join(keys), 2000)
        message = f"The plan has the cycle {cycle}, where each waits on the next. {advice}"
        raise SoloError("cycle", message) from None
