"""Taking back a change to a scratchpad. Each function returns what had to stay."""

from solo_desktop.core.history.events import Event
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attach, detach
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.removing import (
    delete_scratchpad,
    move_scratchpad,
    restore_scratchpad,
)
from solo_desktop.core.scratchpads.saving import save_scratchpad
from solo_desktop.core.todos.links import linked_todos
from solo_desktop.core.todos.loading import has_todo, load_todo
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.saving import save_todo
from solo_desktop.core.undo.fields import changed_by_others, moved_from, removed_members, reverted
from solo_desktop.core.undo.later_changes import LaterChanges
from solo_desktop.store.sqlite import Db

UNDOES_TOO = "undoes_too"


def undo_scratchpad_event(
    scope: Scope, db: Db, event: Event, pad_id: int, deleted: bool, later: LaterChanges
) -> list[str]:
    if event.kind == "scratchpad_deleted":
        if deleted:
            restore_scratchpad(scope, pad_id)
        return []
    if event.kind in ("scratchpad_created", "scratchpad_restored"):
        return [] if deleted else _remove(scope, db, event, pad_id)
    if deleted:
        return ["It is in the trash."]
    pad = load_scratchpad(scope, pad_id)
    if event.kind == "scratchpad_moved_in":
        pad = move_scratchpad(scope, db, pad, moved_from(scope, event))
        scope = scope.at(pad.project_id)
    return _revert(scope, db, event, pad, later)


def undo_text_events(
    scope: Scope, db: Db, pad_id: int, events: list[Event], later: LaterChanges
) -> list[Event]:
    """Take back many changes of the text as one revision. Returns those that had to stay."""
    pad = load_scratchpad(scope, pad_id)
    content, undone, kept = pad.content, [], []
    for event in events:
        if (text := later.text_without(event, content)) is None:
            kept.append(event)
        else:
            content = text
            undone.append(event.id)
    also = {UNDOES_TOO: [[], sorted(undone)]}
    save_scratchpad(scope, db, pad, replace(pad, content=content), also=also)
    return kept


def _remove(scope: Scope, db: Db, event: Event, pad_id: int) -> list[str]:
    if reason := changed_by_others(db, event):
        return [reason]
    if event.kind == "scratchpad_created" and linked_todos(scope, pad_id):
        return ["Todos link to it."]
    delete_scratchpad(scope, pad_id)
    return []


def _revert(scope: Scope, db: Db, event: Event, pad: Scratchpad, later: LaterChanges) -> list[str]:
    wanted, kept = reverted(event, pad, later)
    save_scratchpad(scope, db, pad, wanted)
    detached, attached = event.changes.get("attached_to", ((), ()))
    for session_id in attached:
        detach(scope, pad.id, session_id)
    for session_id in detached:
        attach(scope, pad.id, session_id)
    for todo_id, section, occurrence in removed_members(event, "linked_from"):
        if has_todo(scope, db, todo_id):
            todo, link = load_todo(scope, todo_id), Link("", "", pad.id, section, occurrence)
            save_todo(scope, db, todo, replace(todo, links=(*todo.links, link)))
    return kept
