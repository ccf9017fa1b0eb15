"""Undoing one change, one of the person's actions, or everything that a session did."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import NamedTuple

from solo_desktop.core.history.events import Event, latest_event_id, select_events
from solo_desktop.core.history.work_phrases import WORK_PHRASES
from solo_desktop.core.projects.registry import (
    get_project,
    remove_project,
    restore_project,
    update_project,
)
from solo_desktop.core.scope import RecordKind, Scope
from solo_desktop.core.sessions.lifecycle import get_session
from solo_desktop.core.undo.fields import EDITED_SINCE, changed_since
from solo_desktop.core.undo.later_changes import LaterChanges
from solo_desktop.core.undo.scratchpads import UNDOES_TOO, undo_scratchpad_event, undo_text_events
from solo_desktop.core.undo.todos import undo_todo_event
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import EACH, Db, each

_NO_CHANGE = ("_moved_out", "_recovered", "_seen")
_LaterOf = Callable[[RecordKind, int], LaterChanges]


class Kept(NamedTuple):
    event: Event
    reason: str


class Outcome(NamedTuple):
    """An event that could be taken back only in part is in both lists."""

    undone: list[Event]
    kept: list[Kept]
    # The events that the undo itself wrote. Undoing those redoes.
    event_ids: list[int]


class _PreviewedError(Exception):
    """Rolls a preview back."""


@contextmanager
def recording(store: Store) -> Iterator[list[int]]:
    """One transaction. When it ends, the list holds the ids of the events written in it."""
    written: list[int] = []
    with store.write() as db:
        start = latest_event_id(db)
        yield written
        written += db.column("SELECT id FROM events WHERE id > ?", (start,))


def can_undo(event: Event) -> bool:
    if event.undone or event.kind.endswith(_NO_CHANGE):
        return False
    # These record what happened in git or to a process, which no write to the store takes back.
    if event.kind in WORK_PHRASES and event.kind != "todo_dispatched":
        return False
    if event.kind == "todo_released":
        return bool(event.changes)
    return event.record is not None or event.kind.startswith("project")


def undo_events(scope: Scope, event_ids: Sequence[int], *, preview: bool = False) -> Outcome:
    """Newest first, in one transaction. A `preview` does it all, and then rolls it back."""
    scope.require_person("undo")
    outcome = Outcome([], [], [])
    with suppress(_PreviewedError), recording(scope.store) as written, scope.write() as db:
        clauses = f"WHERE e.id IN {EACH} ORDER BY e.id DESC"
        oldest_id, newest_id = min(event_ids, default=0), latest_event_id(db)
        later_of = cache(partial(LaterChanges, db, oldest_id=oldest_id, newest_id=newest_id))
        for step in _steps(filter(can_undo, select_events(db, clauses, (each(event_ids),)))):
            _undo_step(scope._replace(undoing=step[0].id), db, step, later_of, outcome)
        if preview:
            raise _PreviewedError
    outcome.event_ids.extend(written)
    return outcome


def undo_session(scope: Scope, session_id: int, *, preview: bool = False) -> Outcome:
    with scope.write() as db:
        ids = db.column(
            "SELECT id FROM events WHERE actor_id IN (SELECT id FROM actors WHERE session_id = ?)",
            (get_session(scope, session_id).id,),
        )
        return undo_events(scope, ids, preview=preview)


def _steps(events: Iterable[Event]) -> list[list[Event]]:
    """Each event is one step, except that consecutive edits to a scratchpad's text share one.

    Saving a long note once for each of a thousand appends would keep other writers waiting.
    """
    steps: list[list[Event]] = []
    runs: dict[int | None, list[Event]] = {}
    for event in events:
        run = runs.pop(event.scratchpad_id, [])
        if event.scratchpad_id and event.text_changed and not (event.changes or event.undoes):
            runs[event.scratchpad_id] = run
            run.append(event)
            steps += [run] if len(run) == 1 else []
        else:
            steps.append([event])
    return steps


def _undo_step(
    scope: Scope, db: Db, step: list[Event], later_of: _LaterOf, outcome: Outcome
) -> None:
    start = latest_event_id(db)
    try:
        with scope.write():
            kept = _take_back(scope, db, step, later_of)
    except SoloError as error:
        if error.code == "storage":
            raise
        kept = [Kept(event, error.message) for event in step]
    outcome.kept.extend(kept)
    staying = {each.event.id for each in kept}
    for event in step:
        if event.id not in staying:
            _mark_undone(db, event)
        if event.id not in staying or (len(step) == 1 and latest_event_id(db) > start):
            outcome.undone.append(event)


def _mark_undone(db: Db, event: Event) -> None:
    """If the event was itself an undo, the change that it took back counts as standing again.

    That change may have been an undo too, so the marks alternate along the whole chain.
    """
    chain, ids, undone = [event], [event.id], True
    while chain:
        db.execute(f"UPDATE events SET undone = ? WHERE id IN {EACH}", (undone, each(ids)))
        if (earlier := chain[0].undoes) is None:
            return
        ids, undone = chain[0].changes.get(UNDOES_TOO, ((), [earlier]))[1], not undone
        chain = select_events(db, "WHERE e.id = ?", (earlier,))


def _take_back(scope: Scope, db: Db, step: list[Event], later_of: _LaterOf) -> list[Kept]:
    event = step[0]
    if event.record is None:
        reasons = _undo_project_event(scope.at(event.project_id or 0), event)
        return [Kept(event, reason) for reason in reasons]
    kind, record_id = event.record
    sql = f"SELECT project_id, deleted_at IS NOT NULL FROM {kind}s WHERE id = ?"
    project_id, deleted = db.row(sql, (record_id,))
    scope, later = scope.at(project_id), later_of(kind, record_id)
    if len(step) > 1 and not deleted:
        staying = undo_text_events(scope, db, record_id, step, later)
        return [Kept(each, EDITED_SINCE) for each in staying]
    undo = undo_todo_event if kind == "todo" else undo_scratchpad_event
    reasons = undo(scope, db, event, record_id, deleted, later)
    return [Kept(each, reason) for each in step for reason in reasons]


def _undo_project_event(scope: Scope, event: Event) -> list[str]:
    if event.kind == "project_deleted":
        restore_project(scope)
    elif event.kind == "project_updated":
        project = get_project(scope.store, scope.project_id)
        earlier = {
            name: before
            for name, (before, after) in event.changes.items()
            if getattr(project, name) in (before, after)
        }
        update_project(scope, **earlier)
        return [changed_since(name) for name in event.changes if name not in earlier]
    else:
        remove_project(scope)
    return []
