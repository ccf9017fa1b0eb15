"""Walking up and down a family. These take ids that the caller has found in its own project."""

from collections.abc import Iterable

from solo_desktop.core import limits
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, Db, each


def children_of(db: Db, parent_ids: Iterable[int]) -> list[int]:
    """In their manual order."""
    return db.column(
        "SELECT id FROM subtasks CROSS JOIN todos ON id = todo_id "
        f"WHERE subtasks.parent_id IN {EACH} ORDER BY sort_path, id",
        (each(parent_ids),),
    )


def parent_of(db: Db, todo_id: int) -> int | None:
    parent_id: int | None = db.value("SELECT parent_id FROM subtasks WHERE todo_id = ?", (todo_id,))
    return parent_id


def ancestors_of(db: Db, todo_id: int) -> list[int]:
    """Its parent first."""
    parent_id = parent_of(db, todo_id)
    return [] if parent_id is None else [parent_id, *ancestors_of(db, parent_id)]


def descendants_of(db: Db, todo_ids: Iterable[int]) -> list[int]:
    """Their children, then their grandchildren, and so on."""
    return [todo_id for level in _levels_below(db, todo_ids) for todo_id in level]


def with_descendants(db: Db, todo_ids: Iterable[int]) -> list[int]:
    """Each once, and every parent before its subtasks."""
    given = list(dict.fromkeys(todo_ids))
    below = set(descendants_of(db, given))
    tops = [todo_id for todo_id in given if todo_id not in below]
    return [*tops, *descendants_of(db, tops)]


def refuse_too_deep(db: Db, todo_id: int) -> None:
    """For a todo that has just been given a parent."""
    depth = len(ancestors_of(db, todo_id)) + 1 + len(_levels_below(db, [todo_id]))
    if depth > limits.DEPTH:
        raise SoloError(
            "too_large",
            f"That would nest todos {depth} levels deep; the limit is {limits.DEPTH}. Choose a "
            "parent that is higher up.",
            limit=limits.DEPTH,
            size=depth,
        )


def _levels_below(db: Db, todo_ids: Iterable[int]) -> list[list[int]]:
    children = children_of(db, todo_ids)
    return [children, *_levels_below(db, children)] if children else []
