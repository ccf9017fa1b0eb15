"""Where a todo stands on its way to merged code, as a few words and an icon."""

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.stages import STAGE_LABELS, Stage
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, Look
from solo_desktop.ui.wording import is_worker_of

_LOOKS: dict[Stage, tuple[str, str]] = {
    "queued": ("history", "muted"),
    "starting": ("more", "muted"),
    "working": ("agent", "muted"),
    "waiting": ("hourglass", "muted"),
    "checking": ("check", "accent"),
    "review": ("review", "accent"),
    "merging": ("merge", "accent"),
    "held": ("merge", "warning"),
    "stuck": ("warning", "danger"),
    "stopped": ("stop", "muted"),
    "halted": ("stop", "muted"),
}


def stage_look(todo: TodoRow) -> Look | None:
    """While its worker has it, the agent's own state says more than the stage does."""
    if todo.stage == "working" and todo.doing:
        return DOING_LOOKS[todo.doing]
    if stage := "review" if todo.in_review else todo.stage:
        return Look(STAGE_LABELS[stage], *_LOOKS[stage])
    return Look("Not merged", "branch", "warning") if todo.is_unmerged else None


def assignee_names(todo: TodoRow, without: int | None = None) -> list[str]:
    """Its own worker is left out, since that is named after the todo."""
    others = (each for each in todo.assignees if each.session_id != without)
    return [each.name for each in others if not is_worker_of(todo.id, each.name)]
