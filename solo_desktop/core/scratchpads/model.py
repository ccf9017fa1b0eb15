"""What a scratchpad is. Its fields are described here and nowhere else."""

from solo_desktop.core.limits import tokens_in
from solo_desktop.core.records.dataclass import dataclass
from solo_desktop.core.records.fields import FLAG, NUMBER, TEXT, TIME, WORDS, automatic, stored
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


@dataclass(frozen=True, kw_only=True)
class ScratchpadFields:
    """The fields that mean the same in any project. An export has them too."""

    name: str = stored(TEXT)
    tags: tuple[str, ...] = stored(WORDS, (), "set")
    archived: bool = stored(FLAG, False)
    pinned: bool = stored(FLAG, False)
    # Of the file that it was imported from, without the folder. A search finds it by that too.
    file_name: str = stored(TEXT, "")


@dataclass(frozen=True, kw_only=True)
class ScratchpadRow(ScratchpadFields):
    """A scratchpad as lists show it."""

    id: int = automatic(NUMBER, 0)
    project_id: int = stored(NUMBER, 0, "place")
    # Only a working note has a key, which is always the same as its name.
    key: str | None = automatic(TEXT, None)
    # The caller whose `state` note this is.
    state_of: int | None = automatic(NUMBER, None)
    revision: int = automatic(NUMBER, 1)
    size: int = automatic(NUMBER, 0)
    author_id: int = automatic(NUMBER, 0)
    author: str = automatic(TEXT, "", "(SELECT name FROM actors WHERE id = author_id)")
    editor: str = automatic(TEXT, "", "(SELECT name FROM actors WHERE id = editor_id)")
    created_at: float = automatic(TIME, 0.0)
    updated_at: float = automatic(TIME, 0.0)

    @property
    def tokens(self) -> int:
        return tokens_in(self.size)

    @property
    def url(self) -> str:
        return record_url(self.project_id, "scratchpad", self.id)


@dataclass(frozen=True, kw_only=True)
class Scratchpad(ScratchpadRow):
    content: str = stored(TEXT, "", "text")
    deleted: bool = stored(FLAG, False, "place", "deleted_at IS NOT NULL")
