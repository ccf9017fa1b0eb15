"""The files that each todo in progress has changed, and where two agents have changed the same."""

from collections.abc import Collection
from typing import NamedTuple

from solo_desktop.core.history.events import Changes, record_event
from solo_desktop.core.inbox.notices import notify
from solo_desktop.core.limits import shortened
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.model import IN_PROGRESS
from solo_desktop.core.work.workplaces import (
    Workplace,
    find_workplace,
    save_workplace,
    select_workplaces,
    uncompared_workplaces,
)
from solo_desktop.store.sqlite import EACH, each

# Agents that share a checkout share its changes too, and git cannot say whose each is.
_OVERLAPS = f"""
    SELECT one.id, other.id, ours.path FROM todos one
    CROSS JOIN changed_files ours ON ours.todo_id = one.id
    CROSS JOIN changed_files theirs ON theirs.path = ours.path AND theirs.todo_id != one.id
    CROSS JOIN todos other ON other.id = theirs.todo_id
    WHERE one.project_id = ? AND one.status = {IN_PROGRESS} AND one.deleted_at IS NULL
        AND other.project_id = one.project_id AND other.status = {IN_PROGRESS}
        AND other.deleted_at IS NULL
        AND (SELECT worktree FROM workplaces WHERE todo_id = one.id)
         != (SELECT worktree FROM workplaces WHERE todo_id = other.id)
    ORDER BY one.id, other.id, ours.path
"""


class FileOverlap(NamedTuple):
    other_id: int
    paths: list[str]


def overlaps(scope: Scope) -> dict[int, list[FileOverlap]]:
    """By todo, the other todos in progress that have changed the same files."""
    pairs: dict[tuple[int, int], list[str]] = {}
    with scope.read() as db:
        for todo_id, other_id, path in db.rows(_OVERLAPS, (scope.project_id,)):
            pairs.setdefault((todo_id, other_id), []).append(path)
    found: dict[int, list[FileOverlap]] = {}
    for (todo_id, other_id), paths in pairs.items():
        found.setdefault(todo_id, []).append(FileOverlap(other_id, paths))
    return found


def workplaces_in_use(scope: Scope) -> list[Workplace]:
    """Those in which a running agent holds a todo, or a worker's todo waits for review."""
    with scope.read() as db:
        sql = "SELECT todo_id FROM leases WHERE project_id = ? AND NOT by_person"
        ids = db.column(sql, (scope.project_id,))
        sql = "SELECT id FROM todos WHERE project_id = ? AND stage = 'review'"
        ids += db.column(sql, (scope.project_id,))
        in_use = [
            todo.id
            for todo in todo_rows(scope, ids)
            if todo.stage == "review" or (todo.agents_lease and todo.stage in (None, "working"))
        ]
        return select_workplaces(scope, f"todo_id IN {EACH}", each(in_use))


def needs_survey(scope: Scope) -> bool:
    return bool(workplaces_in_use(scope) or uncompared_workplaces(scope))


def record_change(
    scope: Scope,
    todo_id: int,
    branch: str,
    paths: Collection[str],
    *,
    files: int,
    added: int,
    removed: int,
) -> None:
    """Both agents hear of each overlap once, when it first appears."""
    with scope.write() as db:
        place = find_workplace(scope, todo_id)
        if place is None:
            return
        measured = place._replace(branch=branch, files=files, added=added, removed=removed)
        if measured != place:
            save_workplace(scope, measured)
        known = set(db.column("SELECT path FROM changed_files WHERE todo_id = ?", (todo_id,)))
        new = set(paths) - known
        gone = [(todo_id, path) for path in known - set(paths)]
        db.executemany("DELETE FROM changed_files WHERE todo_id = ? AND path = ?", gone)
        db.executemany("INSERT INTO changed_files VALUES (?, ?)", [(todo_id, path) for path in new])
        for other_id, shared in overlaps(scope).get(todo_id, []) if new else []:
            if fresh := [path for path in shared if path in new]:
                _announce(scope, todo_id, other_id, fresh)
                _announce(scope, other_id, todo_id, fresh)


def _announce(scope: Scope, todo_id: int, other_id: int, paths: list[str]) -> None:
    with scope.write() as db:
        facts: Changes = {"other_id": [None, other_id], "paths": [[], paths[:10]]}
        record_event(scope, db, "todo_overlaps", facts, todo_id=todo_id)
        if lease := load_todo(scope, todo_id).agents_lease:
            files = shortened(", ".join(paths), 250)
            text = (
                f"The agent on #{other_id} has also changed {files}. Keep your edits there small, "
                f"or agree on them in a comment on #{other_id}."
            )
            notify(db, lease.actor_id, text, todo_id=todo_id)
