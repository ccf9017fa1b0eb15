"""Adding a bundle to a project: all of it, or none."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from solo_desktop.core.bundles.model import (
    Bundle,
    BundleScratchpad,
    BundleTodo,
    Progress,
    unwatched,
)
from solo_desktop.core.bundles.planning import Plan, plan_import
from solo_desktop.core.history.events import record_event
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.scratchpads.saving import insert_scratchpad
from solo_desktop.core.sessions.lifecycle import named_author
from solo_desktop.core.todos.comments import insert_comment
from solo_desktop.core.todos.editing import add_blocker
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.saving import insert_todo
from solo_desktop.store.sqlite import EACH, Db, each


def load_bundle(scope: Scope, bundle: Bundle, progress: Progress = unwatched) -> Plan:
    """Returns what was done. The plan is made afresh, as the project may have changed."""
    with scope.write() as db:
        get_project(scope.store, scope.project_id)
        plan = plan_import(scope, bundle)
        loader = _Loader(scope, db, dict(plan.present))
        total = len(plan.scratchpads) + len(plan.todos)
        with _indexed_at_the_end(db):
            for done, scratchpad in enumerate(plan.scratchpads, 1):
                loader.add_scratchpad(scratchpad)
                progress(done, total)
            for done, todo in enumerate(plan.todos, len(plan.scratchpads) + 1):
                loader.add_todo(todo)
                progress(done, total)
        loader.add_blockers(plan)
        progress(total, total)  # The last chance to cancel.
        return plan


@contextmanager
def _indexed_at_the_end(db: Db) -> Iterator[None]:
    """For new records only. A temporary table stands in for the search index meanwhile.

    FTS5 writes a segment whenever another statement comes between two of its rows, which would
    nearly double the time that other writers spend waiting. A rollback drops the table too.
    """
    db.execute("CREATE TEMP TABLE search (title, body)")
    yield
    db.execute("INSERT INTO main.search (rowid, title, body) SELECT rowid, * FROM temp.search")
    db.execute("DROP TABLE temp.search")


class _Loader:
    def __init__(self, scope: Scope, db: Db, ids: dict[str, int]) -> None:
        self.scope, self.db, self.ids = scope, db, ids
        self.now = scope.store.now()
        self.author_id: Callable[[str], int] = cache(
            lambda name: named_author(db, name) if name else scope.actor.id
        )

    def add_scratchpad(self, scratchpad: BundleScratchpad) -> None:
        origin = self._origin(scratchpad)
        scratchpad_id = insert_scratchpad(
            self.scope,
            self.db,
            scratchpad.key or scratchpad.name,
            scratchpad.content,
            scratchpad.tags,
            key=scratchpad.key or None,
            archived=scratchpad.archived,
            pinned=scratchpad.pinned,
            editor_id=origin["author_id"],
            **origin,
        )
        self._remember(scratchpad.source, "scratchpad_id", scratchpad_id)

    def add_todo(self, todo: BundleTodo) -> None:
        origin = self._origin(todo)
        finished_at = todo.completed_at or origin["updated_at"]
        todo_id = insert_todo(
            self.scope,
            self.db,
            "todo_created",
            title=todo.title,
            body=todo.body,
            status=todo.status,
            priority=todo.priority,
            tags=todo.tags,
            assignee_ids=[PERSON_SESSION] if todo.assigned_to_person else [],
            links=[
                Link(url, title, self.ids.get(scratchpad), section, occurrence)
                for url, title, scratchpad, section, occurrence in todo.links
            ],
            completed_at=finished_at if todo.status == "completed" else None,
            review=todo.review,
            in_review=todo.in_review,
            options=None if todo.options is None else json.dumps(todo.options, ensure_ascii=False),
            work=todo.work and json.dumps(todo.work),
            **origin,
        )
        self._remember(todo.source, "todo_id", todo_id)
        for comment in todo.comments:
            comment_id = insert_comment(
                self.scope,
                self.db,
                todo_id,
                comment.body,
                author_id=self.author_id(comment.author),
                created_at=comment.created_at or origin["created_at"],
            )
            if comment.closing:
                self.db.update("todos", todo_id, closing_comment_id=comment_id)
            if comment.returned:
                self.db.update("todos", todo_id, returned_comment_id=comment_id)

    def add_blockers(self, plan: Plan) -> None:
        """A new todo's go in at once, as planned; for an older todo, each is an ordinary edit."""
        edges = [[self.ids[n] if isinstance(n, str) else n for n in edge] for edge in plan.blockers]
        sizes = {self.ids[todo.source]: len(todo.body) for todo in plan.todos}
        self.db.execute(
            "INSERT INTO dependencies (todo_id, blocker_id) SELECT json_extract(value, '$[0]'), "
            "json_extract(value, '$[1]') FROM json_each(?)",
            (json.dumps([edge for edge in edges if edge[0] in sizes]),),
        )
        later = defaultdict(list)
        for todo_id, blocker_id in edges:
            if todo_id not in sizes:
                add_blocker(self.scope, todo_id, blocker_id)
            elif blocker_id > todo_id:
                later[todo_id].append(blocker_id)
        # Undo goes backwards, so waiting on a todo made later has to be a step of its own.
        self.db.execute(f"UPDATE todos SET revision = 2 WHERE id IN {EACH}", (each(later),))
        for todo_id, blocker_ids in later.items():
            changes, size = {"blocker_ids": [[], blocker_ids]}, sizes[todo_id]
            record_event(
                self.scope, self.db, "todo_updated", changes, todo_id=todo_id, revision=2, size=size
            )

    def _origin(self, record: BundleTodo | BundleScratchpad) -> dict[str, float]:
        created_at = record.created_at or record.updated_at or self.now
        times = {"created_at": created_at, "updated_at": record.updated_at or created_at}
        return times | {"author_id": self.author_id(record.author)}

    def _remember(self, source: str, column: str, record_id: int) -> None:
        self.ids[source] = record_id
        self.db.insert(
            "imports", project_id=self.scope.project_id, source=source, **{column: record_id}
        )
