"""The blockers and references between a bundle's todos that an import can make."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from solo_desktop.core import limits
from solo_desktop.core.bundles.cycles import closing_cycles
from solo_desktop.core.bundles.model import BundleTodo, Skipped, id_in
from solo_desktop.core.todos.cycles import Wait, blocker_waits, own_wait, parent_waits
from solo_desktop.store.sqlite import Db

# A todo that exists is known by its id, and a new one by its source.
Node = int | str
BLOCKER, PARENT = "blocker_ids", "parent_id"
_WORDS = {BLOCKER: "waiting on", PARENT: "as a subtask of", "duplicate_of_id": "as a duplicate of"}


class Tie(NamedTuple):
    """The `field` of `todo` names `other`."""

    todo: Node
    field: str
    other: Node


def plan_ties(
    db: Db,
    project_id: int,
    todos: Sequence[BundleTodo],
    nodes: Mapping[str, Node],
    labels: Mapping[str, str],
    skipped: list[Skipped],
) -> list[Tie]:
    """`nodes` holds every source that will be in the project. What cannot be made is reported."""
    wanted: dict[Tie, str] = {}
    for source, field, other in _of_new_todos(todos, nodes):
        words = _WORDS.get(field) or field.removesuffix("_id").replace("_", " ")
        what = f"{labels[source]} {words} {labels.get(other) or id_in(other)}"
        if other in nodes:
            wanted[Tie(nodes[source], field, nodes[other])] = what
        else:
            skipped.append(Skipped(what, "One of the two is not in the import."))
    standing = _standing(db, project_id) if wanted else []
    has_parent = {tie.todo for tie in standing if tie.field == PARENT}
    moving = {tie for tie in wanted if tie.field == PARENT and tie.todo in has_parent}
    skipped += [Skipped(wanted.pop(tie), "It has another parent here.") for tie in sorted(moving)]
    refused = _in_cycles(standing, list(wanted))
    skipped += [Skipped(wanted[tie], "It would make a cycle.") for tie in wanted if tie in refused]
    ties = [tie for tie in wanted if tie not in refused]
    parents = {tie.todo: tie.other for tie in (*standing, *ties) if tie.field == PARENT}
    too_deep = _lowest_with_room(parents)
    why = f"Todos nest {limits.DEPTH} levels deep at most, so it is put higher in its family."
    for at, tie in enumerate(ties):
        if tie.field == PARENT and tie.todo in too_deep:
            skipped.append(Skipped(wanted[tie], why))
            ties[at] = tie._replace(other=too_deep[tie.todo])
    return ties


def _of_new_todos(
    todos: Sequence[BundleTodo], nodes: Mapping[str, Node]
) -> list[tuple[str, str, str]]:
    """Only those that touch a new todo: one that the person has removed does not come back."""
    # Parents come first, so that if there is a cycle, it is a blocker that is left out.
    named = [(t.source, field, other) for t in todos for field, other in t.references.items()]
    named += [(todo.source, BLOCKER, other) for todo in todos for other in todo.blockers]
    new = {source for source, node in nodes.items() if isinstance(node, str)}
    return [(source, field, other) for source, field, other in named if {source, other} & new]


def _standing(db: Db, project_id: int) -> list[Tie]:
    ties = []
    for field, other, table in (
        (BLOCKER, "blocker_id", "dependencies"),
        (PARENT, "subtasks.parent_id", "subtasks"),
    ):
        sql = f"SELECT id, {other} FROM {table} JOIN todos ON id = todo_id WHERE project_id = ?"
        ties += [Tie(todo, field, other_id) for todo, other_id in db.rows(sql, (project_id,))]
    return ties


def _in_cycles(standing: list[Tie], wanted: list[Tie]) -> set[Tie]:
    todos = {node for tie in (*standing, *wanted) for node in (tie.todo, tie.other)}
    waits = [*map(own_wait, todos), *(wait for tie in standing for wait in _waits(tie))]
    return closing_cycles(waits, {tie: _waits(tie) for tie in wanted})


def _waits(tie: Tie) -> list[Wait[Node]]:
    if tie.field == PARENT:
        return parent_waits(tie.todo, tie.other)
    return blocker_waits(tie.todo, tie.other) if tie.field == BLOCKER else []


def _lowest_with_room(parents: Mapping[Node, Node]) -> dict[Node, Node]:
    """For each todo that is nested too deep, the lowest of its ancestors that can take it."""
    # The ancestors that each todo ends up with, from the top down.
    lines: dict[Node, list[Node]] = {}
    for start in parents:
        for todo in reversed(list(_upwards(start, parents, lines))):
            above = parents[todo]
            lines[todo] = [*lines.get(above, ()), above][: limits.DEPTH - 1]
    return {todo: line[-1] for todo, line in lines.items() if line[-1] != parents[todo]}


def _upwards(todo: Node, parents: Mapping[Node, Node], known: Container[Node]) -> Iterator[Node]:
    while todo in parents and todo not in known:
        yield todo
        todo = parents[todo]
