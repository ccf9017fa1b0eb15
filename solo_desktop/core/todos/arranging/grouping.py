"""Which unfinished todos go under which heading."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from solo_desktop.core.scope import PERSON, Scope
from solo_desktop.core.todos.arranging.entries import Entries
from solo_desktop.core.todos.arranging.model import Arrangement
from solo_desktop.core.todos.families.outline import Outline
from solo_desktop.core.todos.model import COMPLETED, IN_PROGRESS, OPEN, STATUS_LABELS, STATUSES
from solo_desktop.store.sqlite import EACH, each

# For a list of todos: each one's values of a field, with their labels, in the order of the groups.
_VALUES = {
    "tag": f"SELECT todo_id, tag, tag FROM todo_tags WHERE todo_id IN {EACH} ORDER BY tag",
    "assignee": f"""
        SELECT todo_id, session_id, ifnull(name, '{PERSON.name}') FROM todo_assignees
        LEFT JOIN sessions ON id = session_id WHERE todo_id IN {EACH} ORDER BY name, session_id""",
}
_REST = {"parent": "No parent", "tag": "No tag", "assignee": "Nobody"}


class Members(NamedTuple):
    key: str
    label: str
    # In order, each with its parent.
    parents: dict[int, int | None]


def unfinished_groups(scope: Scope, entries: Entries, arrangement: Arrangement) -> list[Members]:
    """Where subtasks are nested, a group also holds the completed ones of its todos."""
    match arrangement.grouping:
        case "status":
            groups = _by_status(entries, is_nested=arrangement.is_nested)
        case "parent":
            groups = _by_parent(scope, entries)
        case field:
            groups = _by_value(scope, entries, field)
    return [group for group in groups if group.parents]


def _by_status(entries: Entries, *, is_nested: bool) -> Iterator[Members]:
    todos = entries.families_among(entries.parents) if is_nested else entries.unfinished()
    statuses = dict(entries.statuses)
    if is_nested:
        outline = Outline(todos)
        for top in filter(outline.children.__contains__, outline.tops):
            family = list(outline.depths([top]))
            statuses.update(dict.fromkeys(family, _family_status(family, statuses)))
    members: dict[int, dict[int, int | None]] = defaultdict(dict)
    for todo_id, parent_id in todos.items():
        members[statuses[todo_id]][todo_id] = parent_id
    for rank, status in enumerate(STATUSES[:COMPLETED]):
        yield Members(status, STATUS_LABELS[status], members[rank])


def _family_status(family: list[int], statuses: dict[int, int]) -> int:
    """That of its top, except that an open family is in progress once work on it has begun."""
    has_begun = any(statuses[each] in (IN_PROGRESS, COMPLETED) for each in family)
    return IN_PROGRESS if has_begun and statuses[family[0]] == OPEN else statuses[family[0]]


def _by_parent(scope: Scope, entries: Entries) -> Iterator[Members]:
    listed = entries.families_among(entries.parents)
    with scope.read() as db:
        titles = dict(
            db.rows(
                f"SELECT id, title FROM todos WHERE id IN {EACH} "
                "AND +project_id = ? AND deleted_at IS NULL",
                (each(set(filter(None, listed.values()))), scope.project_id),
            )
        )
    children: dict[int | None, dict[int, int | None]] = defaultdict(dict)
    for todo_id, parent_id in listed.items():
        children[parent_id if parent_id in titles else None][todo_id] = None
    rest = children.pop(None, {})
    for parent_id, members in children.items():
        yield Members(f"parent:{parent_id}", f"#{parent_id} {titles[parent_id]}", members)
    yield Members("parent:", _REST["parent"], rest)


def _by_value(scope: Scope, entries: Entries, field: str) -> Iterator[Members]:
    """A todo with several tags or assignees is in the group of each."""
    groups: dict[tuple[object, str], list[int]] = {}
    groups_of: dict[int, list[list[int]]] = defaultdict(list)
    with scope.read() as db:
        for todo_id, value, label in db.rows(_VALUES[field], (each(entries.parents),)):
            groups_of[todo_id].append(groups.setdefault((value, label), []))
    rest = groups["", _REST[field]] = []
    for todo_id in entries.parents:
        for group in groups_of.get(todo_id, [rest]):
            group.append(todo_id)
    for (value, label), todo_ids in groups.items():
        yield Members(f"{field}:{value}", label, entries.families_among(todo_ids))
