"""Callouts: quotes whose first line is `[!NOTE]`, `[!WARNING]` or the like."""

import re
from typing import NamedTuple


class Callout(NamedTuple):
    icon: str
    tone: str
    """The name of one of the theme's colours."""


_NOTE, _TIP = Callout("info", "accent"), Callout("lightbulb", "success")
_WARNING, _CAUTION = Callout("warning", "warning"), Callout("caution", "danger")
# GitHub's five, and those of Obsidian's that do not look like a note.
_CALLOUTS = {
    "important": Callout("important", "keyword"),
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), _TIP),
    **dict.fromkeys(("warning", "attention"), _WARNING),
    **dict.fromkeys(("question", "help", "faq"), Callout("question", "warning")),
    **dict.fromkeys(("caution", "danger", "error", "bug", "failure", "fail"), _CAUTION),
}
_OPENING = re.compile(r"\[!(?P<kind>[A-Za-z]{1,20})\][+-]?(?:[ \t]+(?P<title>.*))?")


def read_callout(line: str) -> tuple[Callout, str] | None:
    """The callout that a quote's first line opens, and its title."""
    found = _OPENING.fullmatch(line.strip())
    if found is None:
        return None
    return _CALLOUTS.get(found["kind"].lower(), _NOTE), found["title"] or found["kind"].capitalize()
