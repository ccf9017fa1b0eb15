"""What a restore takes over from the database that it replaces.

Each function reads `today` and changes `restored`. `today` may have an older format.
"""

from typing import Any

from solo_desktop.store.integrity.watermark import raise_ids, watermark_of
from solo_desktop.store.sqlite import Db

REVISED_TABLES = ("todos", "scratchpads")
# Tables that a restore leaves as they are today. They may have a `project_id`, but no foreign key.
KEPT_TABLES = ("settings", "project_settings", "runs", "jobs")


def carry_numbers(today: Db, restored: Db) -> None:
    """Ids, cursors and revisions that agents have seen must never mean something else."""
    raise_ids(restored, watermark_of(today).highest_ids)
    retired = today.rows("SELECT source, record_id, revision FROM retired_revisions")
    for table in REVISED_TABLES:
        retired += today.rows(f"SELECT '{table}', id, revision FROM {table}")
    restored.executemany(
        "INSERT INTO retired_revisions VALUES (?, ?, ?) ON CONFLICT (source, record_id) "
        "DO UPDATE SET revision = max(revision, excluded.revision)",
        retired,
    )
    for table in REVISED_TABLES:
        restored.execute(
            f"UPDATE {table} SET revision = retired.revision + 1 FROM retired_revisions AS retired "
            f"WHERE source = '{table}' AND record_id = id AND retired.revision > {table}.revision"
        )
        restored.execute(
            "DELETE FROM retired_revisions "
            f"WHERE source = '{table}' AND record_id IN (SELECT id FROM {table})"
        )


def carry_settings(today: Db, restored: Db) -> None:
    """The person's settings stay as they are, so that a restore turns off none of their guards."""
    tables = today.column("SELECT name FROM sqlite_master")
    kept = {name: today.records(f"SELECT * FROM {name}") for name in KEPT_TABLES if name in tables}
    with_settings = {row.get("project_id") for rows in kept.values() for row in rows}
    new_ids = {}
    # Removed projects come first, so that one added again for the same folder has the last word.
    for project in today.records("SELECT * FROM projects ORDER BY deleted_at IS NULL, id"):
        is_guarded = bool(project["review"]) or project["id"] in with_settings
        new_ids[project["id"]] = _carry_project(project, restored, is_guarded)
    for table, rows in kept.items():
        restored.execute(f"DELETE FROM {table}")
        for row in rows:
            _carry_row(table, row, restored, new_ids)
    sql = "SELECT review, id, created_at FROM todos"
    restored.executemany(
        "UPDATE todos SET review = :review "
        "WHERE id = :id AND created_at = :created_at AND review IS NOT :review",
        today.records(sql),
    )


def _carry_project(project: dict[str, Any], restored: Db, is_guarded: bool) -> int | None:
    """Returns the project's id in the restored database, if it is there."""
    # A backup from another machine uses the same ids for other projects.
    same = restored.value(
        "SELECT id FROM projects WHERE id = :id AND created_at = :created_at", project
    )
    at_its_folder = restored.value(
        "SELECT id FROM projects WHERE path = :path AND deleted_at IS NULL", project
    )
    if same is not None:
        restored.update("projects", same, review=project["review"])
    if project["deleted_at"] is not None:
        return int(same) if same else None
    if at_its_folder is not None:
        if project["review"]:
            restored.update("projects", at_its_folder, review=True)
        return int(at_its_folder)
    # In the cases below, the next agent in that folder would add a new project, with no guards.
    if same is not None:
        restored.update("projects", same, path=project["path"], deleted_at=None)
        return int(same)
    if not is_guarded:
        return None
    is_taken = restored.value("SELECT 1 FROM projects WHERE id = :id", project)
    return restored.insert("projects", **project | {"id": None if is_taken else project["id"]})


def _carry_row(
    table: str, row: dict[str, Any], restored: Db, new_ids: dict[int, int | None]
) -> None:
    if "project_id" in row:
        row = row | {"project_id": new_ids.get(row["project_id"])}
        if row["project_id"] is None:
            return
    names = ", ".join(row)
    marks = ", ".join(f":{name}" for name in row)
    restored.execute(f"REPLACE INTO {table} ({names}) VALUES ({marks})", row)
