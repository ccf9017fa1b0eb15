"""What a scratchpad is."""

from solo_desktop.core.limits import tokens_in
from solo_desktop.core.records import Record
from solo_desktop.core.urls import record_url


def _skeleton(*headings: str) -> str:
    return "\n".join(f"## {heading}\n" for heading in headings)


TEMPLATES = {
    "plan": _skeleton(
        "Goal",
        "Current understanding",
        "Source notes",
        "Relevant files and commands",
        "Decisions",
        "Open questions",
        "Next actions",
    ),
    "state": _skeleton("Plan", "Key findings", "Decisions", "Open questions"),
    "handoff": _skeleton("What changed", "Files", "Tests run", "Remaining risk", "Next actions"),
}


class ScratchpadRow(Record):
    """A scratchpad as lists show it."""

    id: int
    project_id: int
    name: str
    # A working note's key, which is also its name.
    key: str | None
    revision: int
    size: int
    archived: bool
    pinned: bool
    tags: tuple[str, ...]
    author: str
    editor: str
    # The caller whose `state` note this is.
    state_of: int | None
    created_at: float
    updated_at: float

    @property
    def tokens(self) -> int:
        return tokens_in(self.size)

    @property
    def url(self) -> str:
        return record_url(self.project_id, "scratchpad", self.id)


class Scratchpad(ScratchpadRow):
    content: str
    deleted: bool
