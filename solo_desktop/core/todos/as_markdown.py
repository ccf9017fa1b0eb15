"""A todo as a Markdown document, to copy, export or serve as a resource."""

from collections.abc import Iterable

from solo_desktop.core.scope import Scope
from solo_desktop.core.times import iso
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.core.todos.links import labelled_links
from solo_desktop.core.todos.loading import get_todo, todo_rows
from solo_desktop.core.todos.model import STATUS_LABELS, Todo


def todo_markdown(scope: Scope, todo_id: int) -> str:
    with scope.read():
        todo = get_todo(scope, todo_id)
        facts = "\n".join(f"- {name}: {value}" for name, value in _facts(scope, todo) if value)
        parts = [f"# #{todo.id} {todo.title}", facts, todo.body.strip("\n")]
        if comments := list_comments(scope, todo_id).items:
            parts.append("## Comments")
            parts += [f"**{c.author}**, {iso(c.created_at)}\n\n{c.body.rstrip()}" for c in comments]
    return "\n\n".join(filter(None, parts)) + "\n"


def _facts(scope: Scope, todo: Todo) -> list[tuple[str, str]]:
    def titles(ids: Iterable[int | None]) -> str:
        return "; ".join(f"#{row.id} {row.title}" for row in todo_rows(scope, filter(None, ids)))

    flags = [
        "in review" if todo.in_review else "",
        "blocked" if todo.is_blocked else "",
        todo.trouble,
        todo.not_done,
        f"snoozed until {iso(todo.snoozed_until)}" if todo.snoozed_until else "",
    ]
    links = (
        f"{label} <{link.url}>" if link.title else label
        for link, label in labelled_links(scope, todo)
    )
    return [
        ("Status", ", ".join(filter(None, [STATUS_LABELS[todo.status], *flags]))),
        ("Priority", todo.priority.capitalize()),
        ("Tags", ", ".join(todo.tags)),
        ("Assignees", ", ".join(assignee.name for assignee in todo.assignees)),
        ("Claimed by", todo.lease.holder if todo.lease else ""),
        ("Options", "; ".join(todo.options or ())),
        ("Part of", titles([todo.parent_id])),
        ("Subtasks", titles(todo.child_ids)),
        ("Discovered from", titles([todo.discovered_from_id])),
        ("Waiting on", titles(todo.blocker_ids)),
        ("Blocks", titles(todo.blocking_ids)),
        ("Links", "; ".join(links)),
        ("Done in", todo.work.describe() if todo.work else ""),
        ("Link", todo.url),
    ]
