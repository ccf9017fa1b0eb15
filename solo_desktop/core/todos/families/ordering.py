"""The manual order of todos that have the same parent.

A todo's place is a string of digits: ten for an id, and any more as a fraction of one. There is
always room between two places, so moving a todo changes no other.
"""

from collections.abc import Sequence
from typing import Literal

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import Db

Side = Literal["before", "after"]
_ID_DIGITS = 10


def place_todos(scope: Scope, todo_ids: Sequence[int], side: Side, sibling_id: int) -> None:
    """Put the todos next to a sibling, in the order given. Priority still comes first."""
    with scope.write() as db:
        sibling = load_todo(scope, sibling_id)
        low, high = _gap(db, side, sibling.place)
        moving = [load_todo(scope, todo_id) for todo_id in todo_ids if todo_id != sibling_id]
        for todo, position in zip(moving, _spread(low, high, len(moving)), strict=True):
            if todo.parent_id != sibling.parent_id:
                raise SoloError(
                    "invalid",
                    f"#{todo.id} and #{sibling_id} have different parents, so they have no order. "
                    "Move its parent, or give it another.",
                )
            save_todo(scope, db, todo, replace(todo, position=position))


def _gap(db: Db, side: Side, place: str) -> tuple[str, str]:
    """The ends of the stretch beside `place` in which no todo is."""
    whole = int(place[:_ID_DIGITS])
    if side == "after":
        moved = db.value("SELECT min(position) FROM todos WHERE position > ?", (place,))
        return place, min(filter(None, [moved, f"{whole + 1:0{_ID_DIGITS}}"]))
    moved = db.value("SELECT max(position) FROM todos WHERE position < ?", (place,))
    previous_id = whole if len(place) > _ID_DIGITS else whole - 1
    return max(moved or "", f"{previous_id:0{_ID_DIGITS}}"), place


def _spread(low: str, high: str, count: int) -> list[str]:
    """`count` places that lie evenly between two others, with as few digits as will do."""
    digits = max(len(low), len(high))
    start, end = int(low.ljust(digits, "0")), int(high.ljust(digits, "0"))
    while end - start <= count:
        start, end, digits = start * 10, end * 10, digits + 1
    step = (end - start) // (count + 1)
    # Without trailing zeros, places that differ as text differ as numbers too.
    return [f"{start + step * n:0{digits}}".rstrip("0") for n in range(1, count + 1)]
