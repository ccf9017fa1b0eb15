"""Events in words, the same for the timeline, the Activity view and agents."""

from collections.abc import Sequence
from typing import Any

from solo_desktop.core.history.events import Event, Kind
from solo_desktop.core.history.work_phrases import WORK_PHRASES, work_phrase
from solo_desktop.core.limits import numbered, shortened
from solo_desktop.core.records.fields import fields_of
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.times import local
from solo_desktop.core.todos.model import STATUS_LABELS, Todo

_PHRASES: dict[Kind, str] = {
    **WORK_PHRASES,
    "todo_created": "created {it}",
    "todo_completed": "completed {it}",
    "todo_reopened": "reopened {it}",
    "todo_claimed": "claimed {it}",
    "todo_released": "released {it}",
    "todo_asked": "asked {it}",
    "todo_answered": "answered {it}",
    "todo_review_requested": "asked for a review of {it}",
    "todo_approved": "approved {it}",
    "todo_sent_back": "sent {it} back",
    "todo_deleted": "deleted {it}",
    "todo_restored": "restored {it}",
    "todo_moved_in": "moved {it} here from another project",
    "todo_moved_out": "moved {it} to another project",
    "todo_recovered": "recovered {it} from a backup",
    "comment_created": "commented on {it}",
    "comment_updated": "edited a comment on {it}",
    "comment_deleted": "deleted a comment on {it}",
    "comment_restored": "restored a comment on {it}",
    "comment_seen": "saw a comment on {it}",
    "scratchpad_created": "created {it}",
    "scratchpad_replaced": "replaced the text of {it}",
    "scratchpad_appended": "appended to {it}",
    "scratchpad_deleted": "deleted {it}",
    "scratchpad_restored": "restored {it}",
    "scratchpad_moved_in": "moved {it} here from another project",
    "scratchpad_moved_out": "moved {it} to another project",
    "scratchpad_recovered": "recovered {it} from a backup",
    "session_started": "connected",
    "session_updated": "changed a session",
    "session_ended": "disconnected",
    "project_created": "added the project",
    "project_updated": "changed the project",
    "project_deleted": "removed the project",
    "project_restored": "restored the project",
    "settings_changed": "changed the settings",
    "trash_emptied": "emptied the trash",
    "database_restored": "restored a backup",
}
_RESOLUTIONS = {"not_planned": "not planned", "duplicate": "a duplicate", None: "done"}
_VALUE_FIELDS = {
    name
    for record_type in (Todo, Scratchpad)
    for name, field in fields_of(record_type).items()
    if field.role == "value"
}


def describe(event: Event, it: str = "this") -> str:
    """What its author did, such as `set this to High priority`. `it` names the record."""
    template = _PHRASES.get(event.kind)
    if phrase := work_phrase(event, it):
        phrases = [phrase]
    elif template is not None:
        _, resolution = event.changes.get("resolution", (None, None))
        phrases = [
            template.format(it=it) + (f" as {_RESOLUTIONS[resolution]}" if resolution else "")
        ]
    else:
        phrases = [f"edited {it}"] if event.text_changed else []
        for field, (before, after) in event.changes.items():
            phrases += _field_phrases(field, before, after, it if not phrases else "it")
    text = ", ".join(phrases) or f"changed {it}"
    return text if event.undoes is None else f"{text} (undo)"


def record_name(event: Event) -> str:
    """For `describe`, where the record is not already in view."""
    title = shortened(event.title, 80)
    if event.todo_id is not None:
        return f"#{event.todo_id} {title}".rstrip()
    return f"“{title}”" if title else f"scratchpad {event.scratchpad_id}"


def _field_phrases(field: str, before: Any, after: Any, it: str) -> list[str]:
    match field:
        case "title" | "name":
            return [f"renamed {it}"]
        case "status":
            return [f"moved {it} to {STATUS_LABELS[after]}"]
        case "priority":
            return [f"set {it} to {after} priority"]
        case "archived" | "pinned":
            return [f"{'' if after else 'un'}{field} {it}"]
        case "parent_id":
            return [f"made {it} a subtask of #{after}" if after else f"took {it} out of #{before}"]
        case "position":
            return [f"reordered {it}"]
        case "not_before":
            return [f"snoozed {it} until {local(after)}" if after else f"ended the snooze of {it}"]
        case "resolution":
            return [f"marked {it} as {_RESOLUTIONS[after]}"]
        case "review":
            return [f"changed whether {it} is reviewed"]
        case "in_review":
            return [] if after else [f"took {it} out of review"]
    if field in _VALUE_FIELDS:
        return [f"{'cleared' if after is None else 'set'} the {field.replace('_', ' ')} of {it}"]
    added, removed = _member_phrases(field, after, before, it)
    return [phrase for phrase, members in ((added, after), (removed, before)) if phrase and members]


def _member_phrases(
    field: str, added: Sequence[Any], removed: Sequence[Any], it: str
) -> tuple[str, str]:
    match field:
        case "tags":
            shown = [shortened(", ".join(tags), 80) for tags in (added, removed)]
            return f"tagged {it} {shown[0]}", f"removed the tag {shown[1]} from {it}"
        case "blocker_ids":
            return f"made {it} wait on {numbered(added)}", f"freed {it} from {numbered(removed)}"
        case "blocking_ids":
            return f"made {numbered(added)} wait on {it}", f"freed {numbered(removed)} from {it}"
        case "assignee_ids":
            return f"assigned {it}", f"unassigned {it}"
        case "links":
            return f"added a link to {it}", f"removed a link from {it}"
        case "attached_to":
            return f"attached {it} to a session", f"detached {it} from a session"
    return "", ""
