"""No todo may come to wait on itself."""

from collections import deque
from collections.abc import Collection

from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

_ENDS_SHOWN = 20


def _cycle_through(db: Db, todo_id: int, blocker_ids: Collection[int]) -> list[int] | None:
    """A cycle, from `todo_id` back to it, that its waiting on `blocker_ids` would close."""
    if todo_id in blocker_ids:
        return [todo_id, todo_id]
    if not db.value("SELECT 1 FROM dependencies WHERE blocker_id = ?", (todo_id,)):
        return None
    reached_from, queue = dict.fromkeys(blocker_ids, todo_id), deque(blocker_ids)
    while queue and todo_id not in reached_from:
        current = queue.popleft()
        for blocker in db.column(
            "SELECT blocker_id FROM dependencies WHERE todo_id = ?", (current,)
        ):
            if blocker not in reached_from:
                reached_from[blocker] = current
                queue.append(blocker)
    if todo_id not in reached_from:
        return None
    cycle = [todo_id, reached_from[todo_id]]
    while cycle[-1] != todo_id:
        cycle.append(reached_from[cycle[-1]])
    return cycle[::-1]


def reached(db: Db, todo_id: int, *, by_waiting: bool) -> set[int]:
    """The todo itself, with every todo that it waits on, directly or through others.

    With `by_waiting` false, it is every todo that waits on this one instead.
    """
    start, end = ("todo_id", "blocker_id") if by_waiting else ("blocker_id", "todo_id")
    step = f"SELECT {end} FROM dependencies JOIN reached ON {start} = id"
    sql = f"WITH RECURSIVE reached (id) AS (SELECT ? UNION {step}) SELECT id FROM reached"
    return set(db.column(sql, (todo_id,)))


def refuse_cycle(db: Db, todo_id: int, blocker_ids: Collection[int]) -> None:
    cycle = _cycle_through(db, todo_id, blocker_ids) if blocker_ids else None
    if cycle is None:
        return
    steps = [f"#{each}" for each in cycle]
    if len(cycle) > 2 * _ENDS_SHOWN:
        steps[_ENDS_SHOWN:-_ENDS_SHOWN] = [f"({len(cycle) - 2 * _ENDS_SHOWN:,} more)"]
    raise SoloError(
        "cycle",
        f"#{todo_id} cannot wait on #{cycle[1]}: that makes the cycle {' → '.join(steps)}, where "
        "each waits on the next and none could start. Remove one of those blockers first.",
        **({"cycle": cycle} if len(steps) == len(cycle) else {"cycle_length": len(cycle) - 1}),
    )
