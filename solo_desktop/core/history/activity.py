"""Reading the event log: a project's activity, and one todo's timeline."""

from collections.abc import Sequence
from typing import get_args

from solo_desktop.core import limits
from solo_desktop.core.history.events import Event, Kind, latest_event_id, select_events
from solo_desktop.core.scope import GROUPS, PERSON, PERSON_SESSION, Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.errors import SoloError
from solo_desktop.store.sqlite import EACH, each

KINDS: tuple[Kind, ...] = tuple(
    kind for kind in get_args(Kind) if kind.startswith(("todo", "comment", "scratchpad", "session"))
)
# These make the window refresh, but are listed only when a caller names them.
_QUIET = ("comment_seen", "session_started", "session_updated", "session_ended")
_NEWS = tuple(kind for kind in KINDS if kind not in _QUIET)


def list_activity(
    scope: Scope,
    *,
    after: int | None = None,
    before: int | None = None,
    since: float | None = None,
    kinds: Sequence[str] = (),
    todo_ids: Sequence[int] = (),
    session_id: int | None = None,
    limit: int = limits.PAGE,
) -> list[Event]:
    """Oldest first: the first ones `after` a cursor or `since` a time, else the latest ones."""
    conditions: dict[str, object] = {
        # The plus keeps SQLite from using the project's index: a session has far fewer events.
        f"{'+' if session_id else ''}e.project_id = ?": scope.project_id,
        f"e.kind IN {EACH}": each(_expanded(kinds) if kinds else _NEWS),
        "e.id > ?": after,
        "e.id < ?": before,
        "e.at >= ?": since,
        f"e.todo_id IN {EACH}": each(todo_ids) if todo_ids else None,
        "e.actor_id = ?": PERSON.id if session_id == PERSON_SESSION else None,
        "e.actor_id IN (SELECT id FROM actors WHERE session_id = ?)": session_id or None,
    }
    given = {clause: value for clause, value in conditions.items() if value is not None}
    forward = after is not None or since is not None
    order = f"ORDER BY e.id {'' if forward else 'DESC'} LIMIT ?"
    with scope.read() as db:
        clauses = f"WHERE {' AND '.join([*given, *_of_enabled_groups(scope)])} {order}"
        events = select_events(db, clauses, (*given.values(), limit))
    return events if forward else events[::-1]


def latest_cursor(scope: Scope) -> int:
    with scope.read() as db:
        return latest_event_id(db)


def todo_timeline(scope: Scope, todo_id: int, limit: int = 500) -> list[Event]:
    """Its latest changes, oldest first. Comments come from `list_comments`; an event that came
    with one, such as a completion, has its `comment_id`."""
    with scope.read() as db:
        clauses = (
            "WHERE e.todo_id = ? AND e.kind GLOB 'todo_*' AND e.kind != 'todo_moved_out' "
            "ORDER BY e.id DESC LIMIT ?"
        )
        return select_events(db, clauses, (load_todo(scope, todo_id).id, limit))[::-1]


def _expanded(words: Sequence[str]) -> set[str]:
    """`todo` stands for every todo kind, and `completed` for `todo_completed`."""
    kinds: set[str] = set()
    for word in words:
        key = "_".join(word.lower().replace(".", " ").replace("-", " ").split())
        key = "comment" if key == "commented" else key
        named = {
            kind
            for kind in KINDS
            if key == kind or key in kind.split("_", 1) or key == f"{kind.split('_')[0]}s"
        }
        if not named:
            raise SoloError(
                "invalid",
                f"There is no kind “{limits.shortened(word, 40)}”. Use todo, comment, scratchpad, "
                f"session, or any of: {', '.join(KINDS)}.",
            )
        kinds |= named
    return kinds


def _of_enabled_groups(scope: Scope) -> list[str]:
    key = "(SELECT key FROM scratchpads WHERE id = e.scratchpad_id)"
    without = {
        "todos": "e.todo_id IS NULL",
        "scratchpads": f"(e.scratchpad_id IS NULL OR {key} IS NOT NULL)",
        "notes": f"{key} IS NULL",
    }
    return [without[group] for group in sorted(GROUPS - scope.groups)]
