"""Adding a bundle to a project: all of it, or none."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from solo_desktop.core.bundles.images import images_shown
from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleScratchpad,
    BundleTodo,
)
from solo_desktop.core.bundles.planning import Plan, plan_import
from solo_desktop.core.bundles.ties import BLOCKER, Node, Tie
from solo_desktop.core.images.stored import keep_image
from solo_desktop.core.limits import shortened
from solo_desktop.core.links.former_names import add_former_names
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.records.fields import values_of
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadFields
from solo_desktop.core.scratchpads.saving import insert_scratchpad, save_scratchpad
from solo_desktop.core.sessions.lifecycle import named_author
from solo_desktop.core.todos.comments import insert_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Link, Todo, TodoFields
from solo_desktop.core.todos.saving import insert_todo, save_todo
from solo_desktop.markdown.tasks import with_todo_ids
from solo_desktop.store.index.indexing import indexed_at_the_end
from solo_desktop.store.progress import Progress, unwatched
from solo_desktop.store.sqlite import Db


def load_bundle(scope: Scope, bundle: Bundle, progress: Progress = unwatched) -> Plan:
    """Returns what was done. The plan is made afresh, as the project may have changed."""
    with scope.write() as db:
        get_project(scope.store, scope.project_id)
        plan = plan_import(scope, bundle)
        loader = _Loader(scope, db, plan)
        total = len(plan.scratchpads) + len(plan.todos)
        shown = set(images_shown(plan.todos, plan.scratchpads))
        for image in (each for each in bundle.images if each.name in shown):
            keep_image(scope, image)
        with indexed_at_the_end(db):
            for done, scratchpad in enumerate(plan.scratchpads, 1):
                loader.add_scratchpad(scratchpad)
                progress(done, total)
            for done, todo in enumerate(plan.todos, len(plan.scratchpads) + 1):
                loader.add_todo(todo)
                progress(done, total)
        loader.add_later_ties()
        for scratchpad in bundle.scratchpads:
            loader.write_todo_ids(scratchpad)
        progress(total, total)  # The last chance to cancel.
        return plan


class _Loader:
    def __init__(self, scope: Scope, db: Db, plan: Plan) -> None:
        self.scope, self.db = scope, db
        # The id of each source that is in the project by now.
        self.ids = dict(plan.present)
        self.earlier = plan.present.keys()
        # The ties that are still to be made, by the todo that has them.
        self.ties: dict[Node, list[Tie]] = defaultdict(list)
        for tie in plan.ties:
            self.ties[tie.todo].append(tie)
        self.author_id = cache(self._author_id)

    def add_scratchpad(self, imported: BundleScratchpad) -> None:
        pad = Scratchpad(
            **values_of(imported, ScratchpadFields),
            content=imported.content,
            key=imported.key or None,
            author_id=self.author_id(imported.author),
            created_at=imported.created_at or 0,
            updated_at=imported.updated_at or 0,
        )
        pad_id = insert_scratchpad(self.scope, self.db, pad)
        self._remember(imported.source, "scratchpad_id", pad_id)
        add_former_names(self.db, pad_id, imported.former_names, pad.name)

    def add_todo(self, imported: BundleTodo) -> None:
        todo = Todo(
            **values_of(imported, TodoFields),
            body=imported.body,
            assignee_ids=(PERSON_SESSION,) if imported.assigned_to_person else (),
            links=tuple(
                Link(url, title, self.ids.get(scratchpad), section, occurrence)
                for url, title, scratchpad, section, occurrence in imported.links
            ),
            author_id=self.author_id(imported.author),
            created_at=imported.created_at or 0,
            updated_at=imported.updated_at or 0,
            completed_at=imported.completed_at,
        )
        if todo.review is False and not self.scope.actor.is_person:
            todo = replace(todo, review=None)  # Only the person can exempt a todo from review.
        todo_id = insert_todo(self.scope, self.db, self._tied(todo, imported.source))
        self._remember(imported.source, "todo_id", todo_id)
        if imported.comments:
            self._add_comments(load_todo(self.scope, todo_id), imported.comments)

    def add_later_ties(self) -> None:
        """Those to todos that did not exist yet when the todos that have them were made."""
        for node in [node for node, ties in self.ties.items() if ties]:
            todo = load_todo(self.scope, self._id_of(node) or 0)
            wanted = self._tied(todo, node)
            save_todo(self.scope, self.db, todo, wanted, keeps_time=isinstance(node, str))

    def write_todo_ids(self, imported: BundleScratchpad) -> None:
        """Only where the scratchpad or the todo is new, so that a second import changes nothing."""
        wanted = [
            (line, self.ids[todo])
            for line, todo in imported.todo_lines
            if todo in self.ids and not self.earlier >= {todo, imported.source}
        ]
        if wanted and imported.source in self.ids:
            pad = load_scratchpad(self.scope, self.ids[imported.source])
            content = with_todo_ids(pad.content, wanted)
            save_scratchpad(self.scope, self.db, pad, replace(pad, content=content))

    def _add_comments(self, todo: Todo, comments: Sequence[BundleComment]) -> None:
        wanted = todo
        for comment in comments:
            comment_id = insert_comment(
                self.scope,
                self.db,
                todo.id,
                comment.body,
                author_id=self.author_id(comment.author),
                created_at=comment.created_at or todo.created_at,
            )
            if comment.closing:
                wanted = replace(wanted, closing_comment_id=comment_id)
            if comment.returned:
                wanted = replace(wanted, returned_comment_id=comment_id)
        save_todo(self.scope, self.db, todo, wanted, keeps_time=True)

    def _author_id(self, name: str) -> int:
        """An agent could put any name in the file, the person's too, so its own name is added."""
        actor = self.scope.actor
        if not name:
            return actor.id
        if not actor.is_person:
            name = f"{shortened(name, 40)} (imported by {actor.name})"
        return named_author(self.db, name)

    def _tied(self, todo: Todo, node: Node) -> Todo:
        """With its ties to the todos that exist by now. The others stay on the list."""
        if not self.ties[node]:
            return todo
        blockers, later = list(todo.blocker_ids), []
        references: dict[str, Any] = {}
        for tie in self.ties[node]:
            if (other_id := self._id_of(tie.other)) is None:
                later.append(tie)
            elif tie.field == BLOCKER:
                blockers.append(other_id)
            else:
                references[tie.field] = other_id
        self.ties[node] = later
        return replace(todo, blocker_ids=tuple(blockers), **references)

    def _id_of(self, node: Node) -> int | None:
        return self.ids.get(node) if isinstance(node, str) else node

    def _remember(self, source: str, column: str, record_id: int) -> None:
        self.ids[source] = record_id
        self.db.insert(
            "imports", project_id=self.scope.project_id, source=source, **{column: record_id}
        )
