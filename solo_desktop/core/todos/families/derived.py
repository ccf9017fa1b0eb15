"""Keeping up the columns that follow from other todos. The view `derived_columns` defines them."""

from collections.abc import Collection, Iterable

from solo_desktop.core.history.events import Changes
from solo_desktop.core.todos.families.tree import children_of, parent_of, with_descendants
from solo_desktop.core.todos.model import COMPLETED, Todo
from solo_desktop.store.sqlite import EACH, Db, each

_COLUMNS = "held_back, blocked, pick_priority, wakes_at, sort_path"
_STALE = f"""
    SELECT {_COLUMNS}, id FROM derived_columns WHERE id IN {EACH}
    AND ({_COLUMNS}) IS NOT (SELECT {_COLUMNS} FROM todos WHERE id = derived_columns.id)
"""
# The fields that the view reads.
_INPUTS = {
    *("status", "priority", "not_before", "position", "parent_id"),
    *("blocker_ids", "blocking_ids", "deleted", "project_id"),
}


def refresh(db: Db, todo_ids: Collection[int]) -> None:
    """Bring these todos up to date, and then the children of each that changed."""
    while todo_ids:
        stale = db.rows(_STALE, (each(todo_ids),))
        db.executemany(f"UPDATE todos SET ({_COLUMNS}) = (?, ?, ?, ?, ?) WHERE id = ?", stale)
        todo_ids = children_of(db, [todo_id for *_, todo_id in stale]) if stale else ()


def refresh_after(db: Db, before: Todo, after: Todo, changes: Changes) -> None:
    """Refresh every todo that a change to one can affect."""
    if _INPUTS.isdisjoint(changes):
        return
    # What a todo passes on to its children can change while its own columns stay the same.
    passing_on = {before.id, *before.blocking_ids, *after.blocking_ids}
    parents = filter(None, [before.parent_id, parent_of(db, before.id)])
    refresh(db, {*passing_on, *children_of(db, passing_on), *before.child_ids, *parents})


def held_up_by(db: Db, todo: Todo) -> list[int]:
    """The blocked todos that completing this one may set free."""
    near = with_descendants(db, [todo.id, *todo.blocking_ids])
    sql = f"SELECT id FROM todos WHERE id IN {EACH} AND blocked"
    return db.column(sql, (each(filter(None, [*near, todo.parent_id])),))


def unblocked_among(db: Db, todo_ids: Iterable[int]) -> list[int]:
    sql = f"SELECT id FROM todos WHERE id IN {EACH} AND NOT blocked AND status != {COMPLETED}"
    return db.column(f"{sql} ORDER BY id", (each(todo_ids),))
