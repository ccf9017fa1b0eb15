"""Todos as commands print them."""

from collections.abc import Sequence

from solo_desktop.core.limits import numbered
from solo_desktop.core.times import iso, local
from solo_desktop.core.todos.families.outline import Outline
from solo_desktop.core.todos.model import STATUS_LABELS, TodoRow
from solo_desktop.core.work.stages import AWAITS_MERGE, STAGE_LABELS


def todo_lines(rows: Sequence[TodoRow]) -> list[tuple[str, str, str]]:
    """Subtasks are set in under their parent, and a family stands where its first member would."""
    by_id = {row.id: row for row in rows}
    outline = Outline({row.id: row.parent_id for row in sorted(rows, key=lambda r: r.sort_path)})
    rank = {row.id: at for at, row in enumerate(rows)}
    families = [outline.depths([top]).items() for top in outline.tops]
    families.sort(key=lambda family: min(rank[todo_id] for todo_id, _ in family))
    return [_line(by_id[todo_id], depth) for family in families for todo_id, depth in family]


def _line(row: TodoRow, depth: int) -> tuple[str, str, str]:
    indent = " " * (2 * depth)
    return f"#{row.id}", STATUS_LABELS[row.status], indent + _headline(row, is_nested=depth > 0)


def _headline(row: TodoRow, *, is_nested: bool) -> str:
    """The title, and whatever differs from the default."""
    marks = [
        "" if row.priority == "medium" else row.priority,
        f"part of #{row.parent_id}" if row.parent_id and not is_nested else "",
        row.progress if row.subtask_count else "",
        row.not_done,
        f"snoozed until {local(row.snoozed_until)}" if row.snoozed_until else "",
        "question" if row.is_question else "",
        STAGE_LABELS[row.stage].lower() if row.stage else "in review" if row.in_review else "",
        "not merged" if row.is_unmerged else "",
        f"waits on {numbered(row.waiting_on)}" if row.waiting_on else "",
        f"#{row.shelved_with} is in the backlog" if row.shelved_with else "",
        f"claimed by {row.lease.holder}" if row.lease and not row.stage else "",
        row.trouble or "",
        " ".join(f"+{tag}" for tag in row.tags),
        " ".join(f"@{assignee.name}" for assignee in row.assignees),
    ]
    return f"{row.title}  ({'; '.join(filter(None, marks))})" if any(marks) else row.title


def todo_json(row: TodoRow) -> dict[str, object]:
    """Unlike a tool's reply it has every key every time, which suits scripts."""
    plain = ("id", "project_id", "title", "status", "priority", "tags", "is_blocked", "in_review")
    return {name: getattr(row, name) for name in (*plain, "revision", "url")} | {
        "assignees": [assignee.name for assignee in row.assignees],
        "parent_id": row.parent_id,
        "subtasks": {"done": row.subtasks_done, "total": row.subtask_count},
        "not_before": iso(row.not_before) if row.not_before else None,
        "resolution": row.resolution,
        "duplicate_of_id": row.duplicate_of_id if row.resolution == "duplicate" else None,
        "stage": row.stage,
        "awaiting_merge": row.stage in AWAITS_MERGE,
        "unmerged": row.is_unmerged,
        "locked_by": row.lease.holder if row.lease else None,
        "created_at": iso(row.created_at),
        "updated_at": iso(row.updated_at),
        "completed_at": iso(row.completed_at) if row.completed_at else None,
    }
