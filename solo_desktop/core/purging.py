"""Removing deleted records from the database and the data folder, with every trace of their text.

A table that holds text about a record refers to it with ON DELETE CASCADE, and needs nothing here.
This module is for text that is kept anywhere else.
"""

import json
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from solo_desktop.core import drafts
from solo_desktop.core.todos.model import Link
from solo_desktop.store.home import Home
from solo_desktop.store.index.indexing import unindex_project
from solo_desktop.store.sqlite import EACH, Db, each, search_indexes

# A kind, such as "todo", and an id.
RecordKey = tuple[str, int]


def with_contents(db: Db, records: Iterable[RecordKey]) -> set[RecordKey]:
    """The records, and the todos and scratchpads of the projects among them."""
    found = set(records)
    for kind in ("todo", "scratchpad"):
        sql = f"SELECT id FROM {kind}s WHERE project_id IN {EACH}"
        found |= {(kind, record_id) for record_id in db.column(sql, _ids(found, "project"))}
    return found


def files_saved_from(db: Db, records: Iterable[RecordKey]) -> list[Path]:
    sql = f"SELECT DISTINCT path FROM exported_files WHERE scratchpad_id IN {EACH} ORDER BY path"
    return [Path(path) for path in db.column(sql, _ids(records, "scratchpad"))]


def purge_rows(db: Db, records: Collection[RecordKey]) -> None:
    comments, projects = _ids(records, "comment"), _ids(records, "project")
    # An event with a revision is also a step of its todo's history, and holds no comment's text.
    db.execute(f"DELETE FROM events WHERE comment_id IN {EACH} AND revision IS NULL", comments)
    db.execute(f"DELETE FROM comments WHERE id IN {EACH}", comments)
    for project_id in db.column(f"SELECT id FROM projects WHERE id IN {EACH}", projects):
        unindex_project(db, project_id)
    for kind in ("todo", "scratchpad", "project"):
        db.execute(f"DELETE FROM events WHERE {kind}_id IN {EACH}", _ids(records, kind))
    _forget_names(db, projects)
    for kind in ("project", "todo", "scratchpad"):
        db.execute(f"DELETE FROM {kind}s WHERE id IN {EACH}", _ids(records, kind))
    _forget_headings(db)
    for index in search_indexes(db):
        # Until its segments are merged, an index keeps the words of deleted rows.
        db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")


def purge_files(home: Home, records: Collection[RecordKey]) -> None:
    drafts.discard_drafts_of(home, records)
    # A crash while a draft was being saved leaves one of these, and it names no record.
    for leftover in (home.path / "drafts").glob(".*.partial"):
        with suppress(OSError):
            leftover.unlink()
    for project_id in (record_id for kind, record_id in records if kind == "project"):
        shutil.rmtree(home.path / "media" / str(project_id), ignore_errors=True)


def empty_logs(home: Home) -> None:
    """An error's message can quote stored text. The files stay, since they may be open."""
    for log in (home.path / "logs").glob("*.log*"):
        with suppress(OSError):
            log.write_bytes(b"")


def _ids(records: Iterable[RecordKey], wanted: str) -> tuple[str]:
    """The value to bind to `EACH`."""
    return (each(record_id for kind, record_id in records if kind == wanted),)


def _forget_names(db: Db, projects: tuple[str]) -> None:
    """Of the projects' sessions, but for those who wrote something that has moved elsewhere."""
    db.execute(
        "UPDATE actors SET name = '', agent = id "
        f"WHERE session_id IN (SELECT id FROM sessions WHERE project_id IN {EACH}) "
        "AND NOT EXISTS (SELECT 1 FROM events WHERE actor_id = actors.id)",
        projects,
    )


def _forget_headings(db: Db) -> None:
    """A todo's history names the sections that it linked to. Those of purged scratchpads go."""
    existing = {None, *db.column("SELECT id FROM scratchpads")}
    sql = """SELECT id, changes FROM events WHERE changes LIKE '%"links": [%'"""
    for event_id, stored in db.rows(sql):
        changes = json.loads(stored)
        before = [[Link(*link) for link in side] for side in changes.get("links", ())]
        after = [
            [link if link.scratchpad_id in existing else link._replace(section="") for link in side]
            for side in before
        ]
        if after != before:
            cleaned = json.dumps(changes | {"links": after}, ensure_ascii=False)
            db.update("events", event_id, changes=cleaned)
