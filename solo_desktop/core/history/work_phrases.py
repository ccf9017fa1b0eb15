"""The events of workers, in words."""

from solo_desktop.core.history.events import Event, Kind
from solo_desktop.core.work.stages import Stage

WORK_PHRASES: dict[Kind, str] = {
    "todo_dispatched": "queued {it} for a worker",
    "todo_start_failed": "counted a failed start for {it}",
    "todo_merge_requested": "finished {it}",
    "todo_returned": "sent {it} back to its worker",
    "todo_stuck": "gave up on {it}",
    "todo_merge_held": "held up the merge of {it}",
    "todo_merged": "completed {it}, which changed no file",
    "todo_seen_merged": "found {it} merged",
    "todo_merge_undone": "undid the merge of {it}",
    "todo_discarded": "discarded the work on {it}",
    "todo_discard_undone": "brought back the work on {it}",
    "todo_overlaps": "found that {it} overlaps another todo",
    "run_started": "started a run",
    "run_paused": "paused the run",
    "run_resumed": "resumed the run",
    "run_ended": "ended the run",
}
_STAGE_PHRASES: dict[Stage | None, str] = {
    "starting": "began the set-up for {it}",
    "working": "started the worker on {it}",
    "waiting": "left {it} waiting for its worker to start again",
    "checking": "began to check {it} again",
    "stuck": "gave up on {it}",
    "stopped": "stopped the worker on {it}",
    "halted": "stopped the worker on {it}, with the run",
}


def work_phrase(event: Event, it: str) -> str:
    """Empty unless the event's facts say more than its kind does."""
    after = {name: change[1] for name, change in event.changes.items()}
    if event.kind == "todo_updated" and "stage" in after:
        if after["stage"] is None and "status" not in after:
            return f"took {it} out of the queue"
        return _STAGE_PHRASES.get(after["stage"], "").format(it=it)
    if event.kind == "todo_merged" and after["trailer"] and "work" in after:
        _, branch, commit = after["work"]
        return f"merged {it} into {branch} as {commit[:7]}"
    if event.kind == "todo_merged" and after["trailer"]:
        return f"merged {it}"
    if event.kind == "todo_overlaps":
        return f"found that {it} and #{after['other_id']} both change {', '.join(after['paths'])}"
    return ""
