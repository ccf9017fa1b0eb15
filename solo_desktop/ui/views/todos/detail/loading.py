"""Everything that the open todo shows, read in one snapshot."""

from typing import NamedTuple

from solo_desktop.core.history.activity import todo_timeline
from solo_desktop.core.history.events import Event
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.comments import Comment, latest_comments
from solo_desktop.core.todos.links import labelled_links
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.model import REFERENCES, Link, Todo, TodoRow
from solo_desktop.core.work.workplaces import Workplace, find_workplace

TimelineEntry = Event | Comment


class TodoDetails(NamedTuple):
    todo: Todo
    blockers: list[TodoRow]
    blocked: list[TodoRow]
    subtasks: list[TodoRow]
    # Its parent, the todo that it duplicates and the one where it was discovered, by field.
    referred_to: dict[str, TodoRow]
    links: list[tuple[Link, str]]
    # The latest changes and comments, oldest first.
    entries: list[TimelineEntry]
    has_earlier: bool
    place: Workplace | None


def load_details(scope: Scope, todo_id: int, related: int, entries: int) -> TodoDetails:
    """With at most `related` todos on either side, twice as many subtasks, and `entries`."""
    with scope.read():
        todo = load_todo(scope, todo_id)
        blockers = list(dict.fromkeys([*todo.waiting_on, *todo.blocker_ids]))[:related]
        timeline: list[TimelineEntry] = [
            *todo_timeline(scope, todo_id, entries + 1),
            *latest_comments(scope, todo_id, entries + 1),
        ]
        timeline.sort(key=time_of)
        return TodoDetails(
            todo,
            todo_rows(scope, sorted(blockers)),
            todo_rows(scope, sorted(todo.blocking_ids)[:related]),
            todo_rows(scope, todo.child_ids[: 2 * related]),
            {
                field: row
                for field in REFERENCES
                for row in todo_rows(scope, [getattr(todo, field) or 0])
            },
            labelled_links(scope, todo)[:related],
            timeline[-entries:],
            len(timeline) > entries,
            find_workplace(scope, todo_id),
        )


def time_of(entry: TimelineEntry) -> float:
    return entry.created_at if isinstance(entry, Comment) else entry.at
