"""An event as a row."""

from solo_desktop.core.history.describing import describe, record_name
from solo_desktop.core.history.events import Event, Kind
from solo_desktop.ui.widgets.line_list import ListLine
from solo_desktop.ui.wording import author_on

_ICONS: dict[Kind, tuple[str, str]] = {
    "todo_created": ("plus", "muted"),
    "todo_completed": ("status-completed", "success"),
    "todo_approved": ("status-completed", "success"),
    "todo_reopened": ("status-open", "muted"),
    "todo_claimed": ("status-in_progress", "warning"),
    "todo_released": ("status-open", "muted"),
    "todo_asked": ("question", "accent"),
    "todo_answered": ("question", "muted"),
    "todo_review_requested": ("review", "accent"),
    "todo_sent_back": ("review", "warning"),
    "todo_merge_requested": ("check", "muted"),
    "todo_returned": ("warning", "warning"),
    "todo_stuck": ("warning", "danger"),
    "todo_merge_held": ("merge", "warning"),
    "todo_merged": ("merge", "success"),
    "todo_seen_merged": ("merge", "success"),
    "todo_merge_undone": ("undo", "muted"),
    "todo_discarded": ("trash", "muted"),
    "todo_discard_undone": ("undo", "muted"),
    "todo_deleted": ("trash", "danger"),
    "comment_deleted": ("trash", "danger"),
    "scratchpad_deleted": ("trash", "danger"),
    "scratchpad_replaced": ("scratchpad", "warning"),
}
_FAMILY_ICONS = {"comment": "comment", "scratchpad": "scratchpad", "run": "play"}


def event_line(event: Event) -> ListLine[Event]:
    icon, tone = _ICONS.get(
        event.kind, (_FAMILY_ICONS.get(event.kind.split("_")[0], "edit"), "muted")
    )
    return ListLine(
        event.id,
        describe(event, record_name(event)),
        event,
        "undo" if event.undoes else icon,
        "muted" if event.undoes else tone,
        lead=author_on(event.todo_id, event.author),
        facts="Undone" if event.undone else "",
        at=event.at,
        faded=bool(event.undone),
    )
