"""Everything that the open todo shows, read in one snapshot."""

from typing import NamedTuple

from solo_desktop.core.history.activity import todo_timeline
from solo_desktop.core.history.events import Event
from solo_desktop.core.leases.handover import Unfinished, left_unfinished
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.roster import with_agents
from solo_desktop.core.todos.comments import Comment, latest_comments
from solo_desktop.core.todos.links import labelled_links
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.todos.model import REFERENCES, Link, Todo, TodoRow
from solo_desktop.core.work.outlook import why_waiting
from solo_desktop.core.work.overlaps import FileOverlap, overlaps
from solo_desktop.core.work.workplaces import Workplace, find_workplace

TimelineEntry = Event | Comment
_EXPLAINED = ("queued", "waiting", "stuck", "held")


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
    overlaps: list[FileOverlap]
    # Why no worker is at work on it, if it is queued for one or its own has stopped.
    holdup: str
    # What an earlier agent left of it.
    unfinished: Unfinished | None


def load_details(scope: Scope, todo_id: int, related: int, entries: int) -> TodoDetails:
    """With at most `related` todos on either side, twice as many subtasks, and `entries`."""
    with scope.read():
        (todo,) = with_agents(scope, [load_todo(scope, todo_id)])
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
            overlaps(scope).get(todo_id, []) if todo.overlap_ids else [],
            why_waiting(scope, todo) if todo.stage in _EXPLAINED else "",
            _left_by_another(scope, todo),
        )


def _left_by_another(scope: Scope, todo: Todo) -> Unfinished | None:
    left = None if todo.status == "completed" or todo.in_review else left_unfinished(scope, todo)
    is_its_own = left and todo.agents_lease and left.agent == todo.agents_lease.holder
    return None if is_its_own else left


def time_of(entry: TimelineEntry) -> float:
    return entry.created_at if isinstance(entry, Comment) else entry.at
