"""What the person browses in the window: todos to pick, and a bounded piece of the graph."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import COMPLETED, TodoRow
from solo_desktop.store.sqlite import EACH, Db, each

_AT_A_TIME = 2000
_LINKED = """
    SELECT value FROM json_each(?)
    WHERE EXISTS (SELECT 1 FROM dependencies WHERE todo_id = value)
        OR EXISTS (SELECT 1 FROM dependencies WHERE blocker_id = value)
        OR EXISTS (SELECT 1 FROM subtasks WHERE todo_id = value)
        OR EXISTS (SELECT 1 FROM subtasks WHERE parent_id = value)
"""
_NEIGHBOURS = """
    SELECT blocker_id FROM dependencies WHERE todo_id = ?1
    UNION ALL SELECT todo_id FROM dependencies WHERE blocker_id = ?1
    UNION ALL SELECT parent_id FROM subtasks WHERE todo_id = ?1
    UNION ALL SELECT todo_id FROM subtasks WHERE parent_id = ?1 LIMIT ?2
"""
# An answered question is no part of the plan.
_IN_THE_PLAN = f"""
    SELECT t.id, status = {COMPLETED} FROM json_each(?) CROSS JOIN todos t ON t.id = value
    WHERE project_id = ? AND deleted_at IS NULL AND (options IS NULL OR status != {COMPLETED})
"""
_EDGES = f"""
    SELECT todo_id, blocker_id FROM dependencies
    WHERE todo_id IN {EACH} AND +blocker_id IN {EACH} ORDER BY todo_id, blocker_id
"""


class Graph(NamedTuple):
    todos: list[TodoRow]
    # (todo, blocker), both among `todos`.
    edges: list[tuple[int, int]]
    # (parent, subtask), unless a sibling waits on that subtask and so leads on to the parent.
    family_edges: list[tuple[int, int]]


def could_start(todo: TodoRow) -> bool:
    """Ready, or ready but for the window's own lease: looking at a todo must not hide it."""
    return todo.is_startable and todo.agents_lease is None


def awaits_the_person(todo: TodoRow) -> bool:
    return todo.in_review or (todo.is_question and todo.status != "completed")


def is_for_an_agent(todo: TodoRow) -> bool:
    """Whether to offer to start an agent on it: it is unfinished, and nobody else's turn."""
    is_taken = todo.agents_lease or todo.stage or todo.subtasks_left or awaits_the_person(todo)
    return not is_taken and todo.status != "completed"


def todo_numbered(scope: Scope, query: str) -> list[TodoRow]:
    """The todo that a query such as `12` or `#12` names, if there is one."""
    number = re.fullmatch(r"#?(\d{1,15})", query)
    return todo_rows(scope, [int(number[1])]) if number else []


def find_todos(scope: Scope, query: str, limit: int) -> list[TodoRow]:
    """For a picker: the todo with that number, then those that hold the words."""
    with scope.read():
        numbered = todo_numbered(scope, query)
        found = todo_rows(scope, todo_ids(scope, TodoFilter(query=query), limit=limit))
    return [*numbered, *(todo for todo in found if todo not in numbered)]


def graph_around(scope: Scope, first: Sequence[int], rest: Sequence[int], most: int) -> Graph:
    """At most `most` todos: `first`, then those of `rest` that have dependencies or family, each
    with all that it is connected to through unfinished todos, and last the others of `rest`."""
    with scope.read() as db:
        # By id: whether it is completed.
        found = {row.id: row.status == "completed" for row in todo_rows(scope, first[:most])}
        visited: set[int] = set()
        for seed in chain(list(found), _linked(db, rest)):
            if len(found) >= most:
                break
            _spread(scope, db, seed, found, visited, most)
        loose = [todo_id for todo_id in rest[:most] if todo_id not in found][: most - len(found)]
        taken = {row.id: row for row in todo_rows(scope, [*found, *loose])}
        edges = db.rows(_EDGES, (each(taken), each(taken)))
    awaited = {(taken[todo_id].parent_id, blocker) for todo_id, blocker in edges}
    family = [(row.parent_id, row.id) for row in taken.values() if row.parent_id]
    return Graph(
        list(taken.values()),
        edges,
        [(p, c) for p, c in family if p in taken and (p, c) not in awaited],
    )


def _linked(db: Db, ids: Sequence[int]) -> Iterator[int]:
    for start in range(0, len(ids), _AT_A_TIME):
        yield from db.column(_LINKED, (each(ids[start : start + _AT_A_TIME]),))


def _spread(
    scope: Scope, db: Db, seed: int, found: dict[int, bool], visited: set[int], most: int
) -> None:
    def take(ids: Iterable[int]) -> None:
        if new := [todo_id for todo_id in ids if todo_id not in found][: most - len(found)]:
            found.update(db.rows(_IN_THE_PLAN, (each(new), scope.project_id)))

    take([seed])
    queue = deque([seed])
    while queue and len(found) < most:
        todo_id = queue.popleft()
        if todo_id in found and todo_id not in visited and not found[todo_id]:
            visited.add(todo_id)
            neighbours = db.column(_NEIGHBOURS, (todo_id, most))
            take(neighbours)
            queue.extend(neighbours)
