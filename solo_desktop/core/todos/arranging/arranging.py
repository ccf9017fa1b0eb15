"""The todos that match a filter, in the groups and the order that the window shows."""

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.arranging.entries import Entries, read_entries
from solo_desktop.core.todos.arranging.grouping import Members, unfinished_groups
from solo_desktop.core.todos.arranging.model import Arrangement, ShownGroup
from solo_desktop.core.todos.arranging.searching import search_groups
from solo_desktop.core.todos.families.outline import Outline
from solo_desktop.core.todos.listing import TodoFilter, count_todos, todo_ids
from solo_desktop.core.todos.model import COMPLETED, STATUS_LABELS, STATUSES

_COMPLETED = STATUSES[COMPLETED]


def arrange_todos(scope: Scope, wanted: TodoFilter, arrangement: Arrangement) -> list[ShownGroup]:
    """Every group that holds a todo, and Completed last, with the latest completion first."""
    wanted = wanted._replace(for_window=True)
    with scope.read():
        if wanted.query:
            return search_groups(scope, wanted, arrangement.collapsed)
        entries = read_entries(scope, wanted)
        groups = unfinished_groups(scope, entries, arrangement)
        above = {each for group in groups for each in group.parents}
        completed = _completed(scope, wanted, arrangement, entries, above)
    return [
        *(_shown(group, arrangement) for group in groups),
        *([completed] if completed.size else []),
    ]


def _completed(
    scope: Scope, wanted: TodoFilter, arrangement: Arrangement, entries: Entries, above: set[int]
) -> ShownGroup:
    """Without the subtasks that are shown `above`, nor answered questions unless asked for."""
    left_out = {todo_id for todo_id in above if entries.statuses[todo_id] == COMPLETED}
    if not wanted.answered_questions:
        left_out.update(todo_ids(scope, wanted._replace(answered_questions=True)))
    label = STATUS_LABELS[_COMPLETED]
    if _COMPLETED in arrangement.collapsed:
        return ShownGroup(_COMPLETED, label, count_todos(scope, wanted)[_COMPLETED] - len(left_out))
    latest_first = todo_ids(scope, wanted._replace(completed=True), sort="completed-desc")
    members: dict[int, int | None] = {each: None for each in latest_first if each not in left_out}
    if arrangement.is_nested:
        # Under their parent they go back to the order of their plan.
        for todo_id, parent_id in entries.parents.items():
            if todo_id in members and parent_id in members:
                del members[todo_id]
                members[todo_id] = parent_id
    return _shown(Members(_COMPLETED, label, members), arrangement)


def _shown(group: Members, arrangement: Arrangement) -> ShownGroup:
    counted = ShownGroup(group.key, group.label, len(group.parents))
    if group.key in arrangement.collapsed:
        return counted
    if not arrangement.is_nested:
        return counted._replace(ids=list(group.parents))
    outline = Outline(group.parents)
    depths = outline.depths(outline.tops, arrangement.folds.is_folded)
    return counted._replace(ids=list(depths), depths=depths, parents=outline.children.keys())
