"""Arguments that several tools take."""

from solo_desktop.core import limits
from solo_desktop.core.leases.claiming import LONGEST_TTL
from solo_desktop.core.scratchpads.model import TEMPLATES
from solo_desktop.server.arguments import Choice, Many, Number, Positive, Text

LONGEST_WAIT = 50
MOST_ROWS, USUAL_LINES, MOST_LINES = 200, 200, 1000

AGENT = Text("agent", "Your name, if a subagent")
OFFSET = Number("offset")
LIMIT = Positive("limit", default=limits.PAGE, most=MOST_ROWS, clamp=True)
PAGE = (OFFSET, LIMIT)
LINE = Number("offset", "First line, from 0")
COLUMN = Number("column", "A reply's next_column")
WAIT = Number("wait_seconds", most=LONGEST_WAIT, clamp=True, default=0)
REVISION = Positive("expected_revision", "As you last read it")
TAGS = Many("tags")
RETAG = (TAGS, Many("add_tags"), Many("remove_tags"))
TARGET_PROJECT = Positive("target_project_id", required=True)

TODO_ID = Positive("todo_id", required=True)
BLOCKER_ID = Positive("blocker_id", required=True)
PARENT_ID = Positive("parent_id")
STATUS = Choice("status", values=("backlog", "open", "in_progress", "completed"))
PRIORITY = Choice("priority", values=("high", "medium", "low"))

SCRATCHPAD_ID = Positive("scratchpad_id", required=True)
SECTION = Text("section", "A heading")
OCCURRENCE = Positive("occurrence", "Of equal headings, from 1")
CONTENT = Text("content", required=True)
PATH = Text("path", "From your worktree's root", required=True)
IMAGE = Text("image", "A file to attach")
TEMPLATE = Choice("template", values=tuple(TEMPLATES))


def ttl(default: int | None) -> Positive:
    return Positive("ttl_seconds", default=default, most=LONGEST_TTL)
