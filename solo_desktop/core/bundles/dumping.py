"""A project as a bundle, from one snapshot. The trash, history and sessions stay behind."""

import json
from collections import defaultdict
from typing import Any

from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleLink,
    BundleScratchpad,
    BundleTodo,
    own_source,
)
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import PERSON_SESSION, RecordKind, Scope
from solo_desktop.core.todos.model import PRIORITIES, STATUSES, Work
from solo_desktop.store.sqlite import Db

_OF_LIVE_TODOS = "JOIN todos t ON t.id = todo_id WHERE t.project_id = ? AND t.deleted_at IS NULL"


def dump_project(scope: Scope) -> Bundle:
    """Its `origin` is the project's name."""
    with scope.read() as db:
        name = get_project(scope.store, scope.project_id).name
        return Bundle(name, _todos(db, scope.project_id), _scratchpads(db, scope.project_id), [])


def own_sources(db: Db, project_id: int, kind: RecordKind) -> dict[int, str]:
    sql = f"SELECT id, created_at FROM {kind}s WHERE project_id = ? AND deleted_at IS NULL"
    return {row[0]: own_source(kind, *row) for row in db.rows(sql, (project_id,))}


def _todos(db: Db, project_id: int) -> list[BundleTodo]:
    def by_todo(columns: str, table: str, rest: str) -> dict[int, list[Any]]:
        groups = defaultdict(list)
        sql = f"SELECT todo_id, {columns} FROM {table} {_OF_LIVE_TODOS} {rest}"
        for row in db.rows(sql, (project_id,)):
            groups[row[0]].append(row[1:])
        return groups

    sources = own_sources(db, project_id, "todo")
    scratchpads = own_sources(db, project_id, "scratchpad")
    tags = by_todo("tag", "todo_tags g", "ORDER BY g.rowid")
    blockers = by_todo("blocker_id", "dependencies", "ORDER BY blocker_id")
    of_person = by_todo("session_id", "todo_assignees", f"AND session_id = {PERSON_SESSION}")
    links = by_todo(
        "url, l.title, scratchpad_id, section, occurrence", "todo_links l", "ORDER BY l.rowid"
    )
    comments = by_todo(
        "c.body, a.name, c.created_at, c.id IS closing_comment_id, c.id IS returned_comment_id",
        "comments c JOIN actors a ON a.id = c.author_id",
        "AND c.deleted_at IS NULL ORDER BY c.id",
    )
    return [
        _todo(row, sources[row["id"]])._replace(
            tags=tuple(tag for (tag,) in tags[row["id"]]),
            blockers=tuple(sources[blocker] for (blocker,) in blockers[row["id"]]),
            assigned_to_person=row["id"] in of_person,
            comments=tuple(
                BundleComment(body, author, at, bool(closing), bool(returned))
                for body, author, at, closing, returned in comments[row["id"]]
            ),
            links=tuple(
                BundleLink(url, title, scratchpads.get(scratchpad_id, ""), section, occurrence)
                for url, title, scratchpad_id, section, occurrence in links[row["id"]]
                if url or scratchpad_id in scratchpads
            ),
        )
        for row in _records(db, "todos", project_id)
    ]


def _todo(row: dict[str, Any], source: str) -> BundleTodo:
    return BundleTodo(
        source=source,
        label=f"#{row['id']}",
        title=row["title"],
        body=row["body"],
        status=STATUSES[row["status"]],
        priority=PRIORITIES[row["priority"]],
        author=row["author"],
        created_at=row["created_at"],
        updated_at=row["updated_at"],
        completed_at=row["completed_at"],
        options=None if row["options"] is None else tuple(json.loads(row["options"])),
        review=None if row["review"] is None else bool(row["review"]),
        in_review=bool(row["in_review"]),
        work=Work(*json.loads(row["work"])) if row["work"] else None,
    )


def _scratchpads(db: Db, project_id: int) -> list[BundleScratchpad]:
    return [
        BundleScratchpad(
            source=own_source("scratchpad", row["id"], row["created_at"]),
            label=row["name"],
            name=row["name"],
            content=row["content"],
            tags=tuple(json.loads(row["tags"])),
            key=row["key"] or "",
            archived=bool(row["archived"]),
            pinned=bool(row["pinned"]),
            author=row["author"],
            created_at=row["created_at"],
            updated_at=row["updated_at"],
        )
        for row in _records(db, "scratchpads", project_id)
    ]


def _records(db: Db, table: str, project_id: int) -> list[dict[str, Any]]:
    rows = db.execute(
        f"SELECT r.*, a.name AS author FROM {table} r JOIN actors a ON a.id = r.author_id "
        "WHERE r.project_id = ? AND r.deleted_at IS NULL ORDER BY r.id",
        (project_id,),
    )
    names = [column[0] for column in rows.description]
    return [dict(zip(names, row, strict=True)) for row in rows]
