"""Where a todo stands on its way to merged code, as a few words and an icon."""

from typing import NamedTuple

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.stages import STAGE_LABELS, Stage

_LOOKS: dict[Stage, tuple[str, str]] = {
    "queued": ("history", "muted"),
    "starting": ("play", "muted"),
    "working": ("agent", "muted"),
    "waiting": ("history", "muted"),
    "checking": ("check", "warning"),
    "review": ("review", "accent"),
    "merging": ("merge", "accent"),
    "held": ("merge", "warning"),
    "stuck": ("warning", "danger"),
    "stopped": ("blocked", "muted"),
    "halted": ("blocked", "muted"),
}


class StageLook(NamedTuple):
    text: str
    icon: str
    tone: str


def stage_look(todo: TodoRow) -> StageLook | None:
    if stage := "review" if todo.in_review else todo.stage:
        return StageLook(STAGE_LABELS[stage], *_LOOKS[stage])
    return StageLook("Not merged", "branch", "warning") if todo.is_unmerged else None
