"""Records on their way in or out. They name each other by `source`, never by id.

A source identifies a record for good, wherever its file is kept, so a second import knows it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from solo_desktop.core.images.stored import NamedImage
from solo_desktop.core.records.dataclass import dataclass, replace
from solo_desktop.core.scope import RecordKind
from solo_desktop.core.scratchpads.model import ScratchpadFields
from solo_desktop.core.todos.model import REFERENCES, TodoFields
from solo_desktop.markdown.tasks import LineForTodo


class Skipped(NamedTuple):
    what: str
    why: str


class BundleComment(NamedTuple):
    body: str
    author: str = ""
    created_at: float | None = None
    # It closed its todo, or sent it back from review.
    closing: bool = False
    returned: bool = False


class BundleLink(NamedTuple):
    url: str = ""
    title: str = ""
    scratchpad: str = ""
    section: str = ""
    occurrence: int | None = None


class TodoLine(NamedTuple):
    """A scratchpad's line that is to end in the `#id` which the todo with this source gets."""

    line: LineForTodo
    todo: str


@dataclass(frozen=True, kw_only=True)
class Origin:
    source: str
    # What its own tool calls it, such as TASK-2.
    label: str
    # What tells it from a different record that has been given the same id.
    distinction: str = ""
    author: str = ""
    created_at: float | None = None
    updated_at: float | None = None


@dataclass(frozen=True, kw_only=True)
class BundleTodo(Origin, TodoFields):
    body: str = ""
    completed_at: float | None = None
    blockers: tuple[str, ...] = ()
    # One for each of a todo's `REFERENCES`, named without `_id`.
    parent: str = ""
    duplicate_of: str = ""
    discovered_from: str = ""
    comments: tuple[BundleComment, ...] = ()
    links: tuple[BundleLink, ...] = ()
    assigned_to_person: bool = False

    @property
    def references(self) -> dict[str, str]:
        """The sources that it refers to, by the name of the todo's field."""
        sources = {field: getattr(self, field.removesuffix("_id")) for field in REFERENCES}
        return {field: source for field, source in sources.items() if source}

    def referring_to(self, sources: Mapping[str, str]) -> "BundleTodo":
        """A copy with these `references`."""
        changes: dict[str, Any] = {field.removesuffix("_id"): s for field, s in sources.items()}
        return replace(self, **changes) if changes else self


@dataclass(frozen=True, kw_only=True)
class BundleScratchpad(Origin, ScratchpadFields):
    content: str
    todo_lines: tuple[TodoLine, ...] = ()
    key: str = ""
    former_names: tuple[str, ...] = ()


class Bundle(NamedTuple):
    # The tool or format that it came from, as people call it.
    origin: str
    # In their manual order, which an import keeps.
    todos: list[BundleTodo]
    scratchpads: list[BundleScratchpad]
    skipped: list[Skipped]
    images: Sequence[NamedImage] = ()


def own_source(kind: RecordKind, record_id: int, created_at: float | None) -> str:
    """Two databases can use the same id, so the time of creation is part of the source too."""
    return f"solo/{kind}/{created_at or 0:.0f}:{record_id}"


def id_in(source: str) -> str:
    """Every source ends with the id that the record has where it came from."""
    return source.rpartition(":")[2]
