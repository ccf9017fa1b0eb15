"""The todos and scratchpads whose text links to a scratchpad."""

from typing import NamedTuple

from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.scratchpads.loading import visible
from solo_desktop.store.index.mentions import HOLDERS, scratchpad_named
from solo_desktop.store.sqlite import EACH, each

_LINKING = f"""
    SELECT DISTINCT iif(s.id IS NULL, 'todo', 'scratchpad') AS kind, ifnull(s.id, t.id) AS id,
        ifnull(s.name, t.title) AS name
    FROM mentions m {HOLDERS}
    WHERE (m.target_id = ? OR m.name IN {EACH} AND NOT EXISTS (
        SELECT 1 FROM scratchpads WHERE id = m.target_id AND project_id = ? AND deleted_at IS NULL
    ))
"""


class Backlink(NamedTuple):
    kind: RecordKind
    id: int
    name: str


def backlinks(scope: Scope, scratchpad_id: int, most: int) -> Listed[Backlink]:
    """Scratchpads first, then todos, each newest first. A link in a comment counts for its todo."""
    project_id = scope.project_id
    pads = f"{visible(scope)} AND s.id != {scratchpad_id:d}"
    todos = f"+t.project_id = {project_id:d} AND t.deleted_at IS NULL AND c.deleted_at IS NULL"
    shown = f"({pads}) OR ({todos})" if "todos" in scope.groups else pads
    with scope.read() as db:
        sql = "SELECT name FROM scratchpad_names WHERE scratchpad_id = ?"
        names = db.column(sql, (scratchpad_id,))
        # A link that is tied to no scratchpad goes by its name.
        own = [name for name in names if scratchpad_named(db, project_id, name) == scratchpad_id]
        rows = db.records(
            f"{_LINKING} AND ({shown}) ORDER BY 1, 2 DESC", (scratchpad_id, each(own), project_id)
        )
    return Listed([Backlink(**row) for row in rows[:most]], len(rows))
