"""A catch-up as Markdown, to paste into a message or a stand-up note."""

import re
import time

from solo_desktop.core.inbox.catch_up import MOST_CHANGES, CatchUp, Entry, Topic

TITLES: dict[Topic, str] = {
    "merged": "Merged",
    "not_merged": "Not merged",
    "completed": "Completed",
    "review": "Waiting for review",
    "asked": "Asked",
    "stalled": "Stalled",
    "created": "Created",
    "worked_on": "Worked on",
    "scratchpads": "Scratchpads changed",
    "deleted": "Deleted",
}
CUT_NOTICE = f"Only the latest {MOST_CHANGES:,} changes are summed up."


def as_markdown(report: CatchUp, project_name: str) -> str:
    start = report.start and time.strftime("%Y-%m-%d %H:%M", time.localtime(report.start))
    parts = [f"# {_literal(project_name)}" + (f" since {start}" if start else "")]
    if report.is_cut:
        parts.append(CUT_NOTICE)
    for topic, (entries, total) in report.topics.items():
        lines = [_item(entry) for entry in entries]
        if total > len(entries):
            lines.append(f"- and {total - len(entries):,} more")
        parts += [f"## {TITLES[topic]} ({total:,})", "\n".join(lines)]
    return "\n\n".join(parts if report.topics else [*parts, "Nothing new."]) + "\n"


def _item(entry: Entry) -> str:
    name = (f"#{entry.id} " if entry.kind == "todo" else "") + _literal(entry.title)
    facts = [*entry.agents, entry.state, entry.work.describe() if entry.work else ""]
    known = _literal(", ".join(filter(None, facts)))
    # Quoted, so that a heading or an open fence in a comment cannot reshape the report.
    quote = [f"  > {line}".rstrip() for line in entry.comment.strip().splitlines()]
    return "\n".join([f"- {name} ({known})" if known else f"- {name}", *quote])


def _literal(text: str) -> str:
    return re.sub(r"[\\`*\[\]<~]|(?<!\w)_|_(?!\w)|^[#>+-]", r"\\\g<0>", " ".join(text.split()))
