"""What was deleted stays here until the person empties it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from solo_desktop.core import limits, purging
from solo_desktop.core.copies import not_deleted, saved_copies
from solo_desktop.core.history.events import record_event
from solo_desktop.core.images.stored import purge_unused_images
from solo_desktop.core.projects.registry import restore_project
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.scratchpads.removing import restore_scratchpad
from solo_desktop.core.todos.comments import restore_comment
from solo_desktop.core.todos.removing import restore_todo
from solo_desktop.store import backups
from solo_desktop.store.faults import explained

TrashKind = Literal["todo", "scratchpad", "comment", "project"]
_DELETER = """coalesce((SELECT name FROM events JOIN actors a ON a.id = actor_id
    WHERE {} AND kind = '{}_deleted' ORDER BY events.id DESC LIMIT 1), '')"""
_ITEMS = f"""
    SELECT 'todo' AS kind, id, project_id, title, deleted_at,
        {_DELETER.format("todo_id = t.id", "todo")} AS deleted_by
    FROM todos t WHERE deleted_at IS NOT NULL AND +project_id = :project
    UNION ALL SELECT 'scratchpad', id, project_id, name, deleted_at,
        {_DELETER.format("scratchpad_id = s.id", "scratchpad")}
    FROM scratchpads s WHERE deleted_at IS NOT NULL AND project_id = :project
    UNION ALL SELECT 'comment', c.id, project_id, substr(c.body, 1, 500), c.deleted_at,
        {_DELETER.format("events.todo_id = c.todo_id AND comment_id = c.id", "comment")}
    FROM comments c CROSS JOIN todos t ON t.id = todo_id
    WHERE c.deleted_at IS NOT NULL AND project_id = :project AND t.deleted_at IS NULL
    UNION ALL SELECT 'project', id, id, name, deleted_at, 'You'
    FROM projects WHERE deleted_at IS NOT NULL
    ORDER BY deleted_at DESC
"""


class Trashed(NamedTuple):
    kind: TrashKind
    id: int
    project_id: int
    title: str
    deleted_at: float
    deleted_by: str


def list_trash(scope: Scope) -> list[Trashed]:
    """This project's records, and every removed project. Latest first."""
    scope.require_person("look in the trash")
    with scope.read() as db:
        items = [Trashed(**row) for row in db.records(_ITEMS, {"project": scope.project_id})]
        return [item._replace(title=limits.shortened(item.title, limits.TITLE)) for item in items]


def restore_from_trash(scope: Scope, item: Trashed) -> None:
    scope = scope.at(item.project_id)
    match item.kind:
        case "todo":
            restore_todo(scope, item.id)
        case "scratchpad":
            restore_scratchpad(scope, item.id)
        case "comment":
            restore_comment(scope, item.id)
        case "project":
            restore_project(scope)


def empty_trash(
    scope: Scope, items: Sequence[Trashed] | None = None, *, backups_too: bool = False
) -> list[Path]:
    """Remove the text for good: from history, the search index, drafts and the file's free space.

    Backups still hold it, unless `backups_too` replaces those in the data folder with one made
    now. Returns the backups, exports and saved files that may still hold it.
    Do not call it inside another transaction.
    """
    scope.require_person("empty the trash")
    home = scope.store.home
    with scope.write() as db:
        records = {(item.kind, item.id) for item in list_trash(scope)}
        if items is not None:
            records &= {(item.kind, item.id) for item in items}
        purged = purging.with_contents(db, records)
        saved_files = purging.files_saved_from(db, purged)
        purging.purge_rows(db, purged)
        record_event(scope.at(UNREGISTERED), db, "trash_emptied")
    with explained(home):
        purging.purge_files(home, purged)
        with scope.write() as db:
            purge_unused_images(scope, db)
        scope.store.compact()
        if backups_too:
            purging.empty_logs(home)
            kept = backups.replace_all(home)
        else:
            kept = [backup.path for backup in backups.existing(home)]
    return list(dict.fromkeys([*kept, *not_deleted([*saved_copies(home), *saved_files])]))
