"""What a row, a card or a node says about its todo besides the title."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from solo_desktop.core.limits import numbered, shortened
from solo_desktop.core.todos.browsing import could_start
from solo_desktop.core.todos.model import STATUS_LABELS, TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, words_tone
from solo_desktop.ui.views.todos.stage_marks import assignee_names, stage_look
from solo_desktop.ui.widgets.chips import HEIGHT as CHIP_HEIGHT
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded, text_width
from solo_desktop.ui.wording import coming, first_and_more, without_marks

_GAP, _ICON = 10, 15
_LONGEST_NAME, _MOST_TAGS = 22, 3
# When a row has no room for all its marks, those with the highest rank are left out first.
_FLAG, _HOLDER, _PRIORITY, _ASSIGNEES, _TAG = range(5)


class Mark(NamedTuple):
    rank: int
    text: str
    tone: str = "muted"
    icon: str = ""
    icon_tone: str = ""
    # The icon that stands in for a mark that has none, when there is no room for its words.
    short: str = ""


def marks_of(todo: TodoRow) -> list[Mark]:
    """From left to right. Defaults are not shown, and neither is the window's own lease."""
    tags = [Mark(_TAG, shortened(tag, 18)) for tag in todo.tags[:_MOST_TAGS]]
    if len(todo.tags) > _MOST_TAGS:
        tags[-1] = Mark(_TAG, f"+{len(todo.tags) - _MOST_TAGS + 1}")
    return [
        *_overlap(todo),
        *_flags(todo),
        *_blocked(todo),
        *_progress(todo),
        *_priority(todo),
        *tags,
        *_people(todo),
    ]


def node_marks(todo: TodoRow) -> list[Mark]:
    """The Graph's lines already show blockers, so its cards mark the ready todos instead."""
    ready = [Mark(_FLAG, "Ready", "accent", "play")] if could_start(todo) else []
    return [
        *_flags(todo),
        *_overlap(todo),
        *ready,
        *_progress(todo),
        *_priority(todo),
        *_people(todo),
    ]


def describe(todo: TodoRow) -> str:
    """The whole row in words, for a screen reader and the tooltip."""
    said = [f"#{todo.id} {todo.title}", STATUS_LABELS[todo.status]]
    said += [mark.text for mark in (*_flags(todo), *_blocked(todo), *_overlap(todo))]
    if todo.parent_id:
        said.append(f"part of #{todo.parent_id} {todo.parent_title}")
    if todo.subtask_count:
        said.append(f"{todo.progress} subtasks completed")
    if todo.priority != "medium":
        said.append(f"{todo.priority} priority")
    if todo.agents_lease and todo.stage is None:
        said.append(f"claimed by {todo.agents_lease.holder}")
        if todo.doing and todo.doing != "unknown":
            said.append(DOING_LOOKS[todo.doing].label)
    if names := assignee_names(todo):
        said.append(f"assigned to {' and '.join(names)}")
    if todo.tags:
        said.append(f"tagged {' and '.join(todo.tags)}")
    return ", ".join(said)


def shown_title(todo: TodoRow) -> str:
    """A question's title is the start of its Markdown."""
    return without_marks(todo.title) if todo.is_question else todo.title


def title_color(todo: TodoRow) -> QColor:
    colors = theme.colors()
    is_on_hold = todo.waiting_on or todo.shelved_with or todo.snoozed_until
    return colors.muted if is_on_hold or todo.status == "completed" else colors.text


def paint_status(painter: QPainter, line: QRect, todo: TodoRow, selected: bool) -> None:
    if selected:
        icons.paint_at_left(painter, line, "selected", "accent")
    else:
        icons.paint_at_left(painter, line, *icons.status_icon_of(todo))


def paint_marks(painter: QPainter, room: QRect, marks: Sequence[Mark]) -> int:
    """Paint those that fit at the right of `room`, and return the width that they took."""
    colors, fitted, gap = theme.colors(), _fit(marks, room.width()), theme.px(_GAP)
    taken = sum(width + gap for _, width in fitted)
    x = room.x() + room.width() + gap - taken
    for mark, width in fitted:
        area = QRect(x, room.y(), width, room.height())
        if mark.rank == _TAG:
            _paint_tag_ground(painter, area)
        elif mark.icon:
            icons.paint_at_left(painter, area, mark.icon, mark.icon_tone or mark.tone, 12)
        words = area.adjusted(_indent(mark), 0, gap, 0)
        draw_text(painter, words, mark.text, getattr(colors, mark.tone), theme.font(12))
        x += width + gap
    return taken


def _paint_tag_ground(painter: QPainter, area: QRect) -> None:
    # Translucent, so that it shows on a selected row too.
    ground, height = QColor(theme.colors().muted), theme.px(CHIP_HEIGHT)
    ground.setAlphaF(0.16 if theme.colors().dark else 0.1)
    chip = QRect(area.x(), area.y() + (area.height() - height) // 2, area.width(), height)
    fill_rounded(painter, chip, ground, height / 2)


def _indent(mark: Mark) -> int:
    return theme.px(8 if mark.rank == _TAG else _ICON if mark.icon else 0)


def _fit(marks: Sequence[Mark], room: int) -> list[tuple[Mark, int]]:
    """The marks that fit, each with its width. One with no room for its words keeps its icon."""
    fitted: dict[int, tuple[Mark, int]] = {}
    for position, mark in sorted(enumerate(marks), key=lambda pair: pair[1].rank):
        padding = _indent(mark) * (2 if mark.rank == _TAG else 1)
        width = text_width(mark.text, theme.font(12)) + padding
        if width > room and (short := mark.icon or mark.short):
            mark, width = mark._replace(text="", icon=short), theme.px(12)
        if width <= room:
            fitted[position] = mark, width
            room -= width + theme.px(_GAP)
    return [fitted[position] for position in sorted(fitted)]


def _flags(todo: TodoRow) -> list[Mark]:
    flags = []
    if todo.is_question:
        answered = todo.status == "completed"
        flags.append(Mark(_FLAG, "Question", "muted" if answered else "accent", "question"))
    if todo.not_done:
        flags.append(Mark(_FLAG, todo.not_done.capitalize(), short="status-dropped"))
    if todo.snoozed_until and todo.status != "completed":
        flags.append(Mark(_FLAG, f"Until {coming(todo.snoozed_until)}", icon="snooze"))
    if look := stage_look(todo):
        flags.append(Mark(_FLAG, look.label, words_tone(look), look.icon, look.tone))
    if todo.trouble and (lapsed := todo.claim.lapsed):
        holder = shortened(lapsed.holder, _LONGEST_NAME)
        stalled = todo.trouble == "stalled"
        text = f"{holder} stalled" if stalled else f"Abandoned by {holder}"
        flags.append(Mark(_FLAG, text, "warning" if stalled else "danger", "warning"))
    return flags


def _progress(todo: TodoRow) -> list[Mark]:
    return [Mark(_FLAG, todo.progress, icon="subtask")] if todo.subtask_count else []


def _blocked(todo: TodoRow) -> list[Mark]:
    """A parent that only waits on its subtasks shows its progress instead."""
    if todo.waiting_on and todo.status != "completed":
        return [
            Mark(_FLAG, f"Blocked by {numbered(todo.waiting_on, 2)}", "warning", short="blocked")
        ]
    if todo.shelved_with and todo.status != "backlog":
        return [Mark(_FLAG, f"#{todo.shelved_with} is in Backlog", short="status-backlog")]
    return []


def _priority(todo: TodoRow) -> list[Mark]:
    if todo.priority == "medium":
        return []
    tone = "danger" if todo.priority == "high" and todo.status != "completed" else "muted"
    return [Mark(_PRIORITY, todo.priority.capitalize(), tone, f"priority-{todo.priority}")]


def _people(todo: TodoRow) -> list[Mark]:
    lease = todo.claim.of_agent
    if lease is not None and lease.active and todo.stage is None:
        look, name = DOING_LOOKS[todo.doing or "unknown"], shortened(lease.holder, _LONGEST_NAME)
        is_plain = todo.doing in (None, "unknown", "working")
        text = name if is_plain else f"{name} · {look.label}"
        return [Mark(_HOLDER, text, "text" if is_plain else words_tone(look), look.icon, look.tone)]
    names = assignee_names(todo, without=lease.session_id if lease and todo.trouble else None)
    return [Mark(_ASSIGNEES, first_and_more(names, _LONGEST_NAME))] if names else []


def _overlap(todo: TodoRow) -> list[Mark]:
    text = f"Same files as {numbered(todo.overlap_ids, 2)}"
    return [Mark(_HOLDER, text, "warning", "overlap")] if todo.overlap_ids else []
