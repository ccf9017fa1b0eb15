"""No todo may come to wait on itself, whether through blockers, through its family, or both.

The rule is about two moments of each todo, its start and its end:

- a todo ends after it starts, and starts after its blockers have ended;
- a subtask starts after its parent could start, and ends before its parent ends.

A cycle is a moment that would have to come after itself.
"""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import Generic, Literal, NamedTuple, TypeVar

from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

# Whatever names a todo: its id, or its key in a plan that is not stored yet.
Name = TypeVar("Name", bound=Hashable)
FAMILY_RULE = "A parent waits on its subtasks, and a subtask on its parent's blockers."
_ENDS_SHOWN = 20


class Moment(NamedTuple, Generic[Name]):
    todo: Name
    at: Literal["start", "end"]


# The first moment waits for the second.
Wait = tuple[Moment[Name], Moment[Name]]
Steps = Callable[[Name], Iterable[Name]]


def own_wait(todo: Name) -> Wait[Name]:
    return Moment(todo, "end"), Moment(todo, "start")


def blocker_waits(todo: Name, blocker: Name) -> list[Wait[Name]]:
    return [(Moment(todo, "start"), Moment(blocker, "end"))]


def parent_waits(todo: Name, parent: Name) -> list[Wait[Name]]:
    return [
        (Moment(todo, "start"), Moment(parent, "start")),
        (Moment(parent, "end"), Moment(todo, "end")),
    ]


def todos_along(cycle: Iterable[Moment[Name]]) -> list[Name]:
    """The todos that a cycle of moments goes through. Its first and last are the same."""
    todos = [todo for todo, _ in groupby(moment.todo for moment in cycle)]
    return todos if len(todos) > 1 else [*todos, *todos]


def cycle_closed_by(db: Db, waits: Iterable[Wait[int]]) -> list[Moment[int]] | None:
    """Among the stored todos."""
    onwards, back = (
        partial(_neighbours, db, forwards=True),
        partial(_neighbours, db, forwards=False),
    )
    return next(filter(None, (find_cycle(*wait, onwards, back) for wait in waits)), None)


def find_cycle(
    waiting: Name, awaited: Name, waits_for: Steps[Name], awaited_by: Steps[Name]
) -> list[Name] | None:
    """The cycle that one more wait would close, from `waiting` back to it."""
    # Searching from both ends in step stops with the shorter search, which is usually tiny.
    searches = _search(awaited, waiting, waits_for), _search(waiting, awaited, awaited_by)
    for path, path_back in zip(*searches, strict=False):
        if path or path_back:
            return [waiting, *(path or reversed(path_back))]
    return None


def refuse_blocker_cycles(db: Db, todo_id: int, blocker_ids: Collection[int]) -> None:
    for blocker_id in blocker_ids:
        if cycle := cycle_closed_by(db, blocker_waits(todo_id, blocker_id)):
            raise _refusal(f"#{todo_id} cannot wait on #{blocker_id}", cycle)


def refuse_parent_cycle(db: Db, todo_id: int, parent_id: int) -> None:
    if cycle := cycle_closed_by(db, parent_waits(todo_id, parent_id)):
        raise _refusal(f"#{todo_id} cannot be a subtask of #{parent_id}", cycle)


def _search(first: Name, goal: Name, steps: Steps[Name]) -> Iterator[list[Name]]:
    """Breadth first. It yields an empty list for each step, and the path if it meets `goal`."""
    came_from, queue = {first: first}, deque([first])
    while queue and goal not in came_from:
        yield []
        current = queue.popleft()
        for reached in steps(current):
            if reached not in came_from:
                came_from[reached] = current
                queue.append(reached)
    if goal in came_from:
        path = [goal]
        while path[-1] != first:
            path.append(came_from[path[-1]])
        yield path[::-1]


def _neighbours(db: Db, moment: Moment[int], *, forwards: bool) -> list[Moment[int]]:
    """The moments that this one waits for or, going backwards, those that wait for it."""
    todo, at = moment
    family = (
        "SELECT parent_id FROM subtasks WHERE todo_id = ?"
        if (at == "start") == forwards
        else "SELECT todo_id FROM subtasks WHERE parent_id = ?"
    )
    across = [todo]
    if forwards and at == "start":
        across = db.column("SELECT blocker_id FROM dependencies WHERE todo_id = ?", (todo,))
    elif not forwards and at == "end":
        across = db.column("SELECT todo_id FROM dependencies WHERE blocker_id = ?", (todo,))
    return [
        *(Moment(other, "end" if at == "start" else "start") for other in across),
        *(Moment(relative, at) for relative in db.column(family, (todo,))),
    ]


def _refusal(refused: str, moments: list[Moment[int]]) -> SoloError:
    cycle = todos_along(moments)
    steps = [f"#{each}" for each in cycle]
    if len(cycle) > 2 * _ENDS_SHOWN:
        steps[_ENDS_SHOWN:-_ENDS_SHOWN] = [f"({len(cycle) - 2 * _ENDS_SHOWN:,} more)"]
    # Only a step within a family leads from one start to another, or from one end to another.
    in_family = any(one.at == other.at for one, other in pairwise(moments))
    advice = "Remove one of those blockers first."
    if in_family:
        advice = f"{FAMILY_RULE} Remove one of those blockers or parents first."
    return SoloError(
        "cycle",
        f"{refused}: that makes the cycle {' → '.join(steps)}, where each waits on the next and "
        f"none could start. {advice}",
        **({"cycle": cycle} if len(steps) == len(cycle) else {"cycle_length": len(cycle) - 1}),
    )
