"""What a todo's brief adds from elsewhere in the project."""

from collections.abc import Sequence

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.hits import Hit
from solo_desktop.core.search.relevant import bearing_on
from solo_desktop.core.search.wording import place_of, text_of
from solo_desktop.core.todos.model import Todo
from solo_desktop.store.index.entries import Record

_MOST = 3


def related_parts(
    scope: Scope, todo: Todo, ancestors: Sequence[Todo]
) -> list[tuple[str, str, str]]:
    """Each with its heading, its text, and where the rest is. None is in the brief already."""
    line = [todo, *ancestors]
    shown_ids = [*todo.child_ids, *(i for each in line for i in (each.id, *each.blocker_ids))]
    in_brief = {Record("todo", todo_id) for todo_id in shown_ids}
    # A todo's own text is a wish. What came of it is in its comments.
    hits = bearing_on(scope, f"{todo.title}\n{todo.body}", ["comment", "scratchpad"], in_brief)
    findings = [hit for hit in hits if hit.passage and not _is_source(hit, line)]
    now = scope.store.now()
    return [
        (f"May be related: {place_of(hit, now)}", text_of(hit), "search finds the rest.")
        for hit in findings[:_MOST]
    ]


def _is_source(hit: Hit, todos: Sequence[Todo]) -> bool:
    return hit.kind == "scratchpad" and any(
        link.scratchpad_id == hit.id and link.section in ("", hit.section)
        for todo in todos
        for link in todo.links
    )
