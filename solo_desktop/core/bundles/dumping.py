"""A project as a bundle, from one snapshot. The trash, history and sessions stay behind."""

from collections import defaultdict

from solo_desktop.core.bundles.images import images_shown, stored_images
from solo_desktop.core.bundles.model import (
    Bundle,
    BundleComment,
    BundleLink,
    BundleScratchpad,
    BundleTodo,
    own_source,
)
from solo_desktop.core.links.former_names import former_names
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.records.fields import values_of
from solo_desktop.core.scope import GROUPS, PERSON_SESSION, RecordKind, Scope
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadFields
from solo_desktop.core.todos.comments import Comment, select_comments
from solo_desktop.core.todos.loading import load_todos
from solo_desktop.core.todos.model import REFERENCES, Todo, TodoFields
from solo_desktop.store.sqlite import Db


def dump_project(scope: Scope) -> Bundle:
    """Its `origin` is the project's name."""
    scope = scope._replace(groups=GROUPS)
    with scope.read() as db:
        todos = own_sources(db, scope.project_id, "todo")
        pads = own_sources(db, scope.project_id, "scratchpad")
        comments = defaultdict(list)
        for comment in select_comments(scope, "ORDER BY c.id", []):
            comments[comment.todo_id].append(comment)
        in_order = sorted(load_todos(scope, todos), key=lambda todo: todo.place)
        bundle = Bundle(
            get_project(scope.store, scope.project_id).name,
            [_todo(todo, comments[todo.id], todos, pads) for todo in in_order],
            [_scratchpad(db, load_scratchpad(scope, pad_id), pads[pad_id]) for pad_id in pads],
            [],
        )
        shown = images_shown(bundle.todos, bundle.scratchpads)
        return bundle._replace(images=stored_images(scope, shown))


def own_sources(db: Db, project_id: int, kind: RecordKind) -> dict[int, str]:
    """The source of each record that is not in the trash, by id and oldest first."""
    sql = f"SELECT id, created_at FROM {kind}s WHERE project_id = ? AND deleted_at IS NULL"
    rows = db.rows(f"{sql} ORDER BY id", (project_id,))
    return {record_id: own_source(kind, record_id, created_at) for record_id, created_at in rows}


def _todo(
    todo: Todo, comments: list[Comment], todos: dict[int, str], pads: dict[int, str]
) -> BundleTodo:
    referred_to = {field: getattr(todo, field) for field in REFERENCES}
    return BundleTodo(
        **values_of(todo, TodoFields),
        source=todos[todo.id],
        label=f"#{todo.id}",
        author=todo.author,
        created_at=todo.created_at,
        updated_at=todo.updated_at,
        completed_at=todo.completed_at,
        body=todo.body,
        blockers=tuple(todos[blocker] for blocker in todo.blocker_ids),
        assigned_to_person=PERSON_SESSION in todo.assignee_ids,
        comments=tuple(
            BundleComment(
                comment.body,
                comment.author,
                comment.created_at,
                closing=comment.id == todo.closing_comment_id,
                returned=comment.id == todo.returned_comment_id,
            )
            for comment in comments
        ),
        links=tuple(
            BundleLink(url, title, pads.get(pad_id or 0, ""), section, occurrence)
            for url, title, pad_id, section, occurrence in todo.links
            if url or pad_id in pads
        ),
    ).referring_to({field: todos[other] for field, other in referred_to.items() if other})


def _scratchpad(db: Db, pad: Scratchpad, source: str) -> BundleScratchpad:
    return BundleScratchpad(
        **values_of(pad, ScratchpadFields),
        source=source,
        label=pad.name,
        author=pad.author,
        created_at=pad.created_at,
        updated_at=pad.updated_at,
        content=pad.content,
        key=pad.key or "",
        former_names=former_names(db, pad.id),
    )
