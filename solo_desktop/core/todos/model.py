"""What a todo is. Its fields are described here and nowhere else."""

import json
from typing import Literal, NamedTuple

from solo_desktop.core.leases.model import UNCLAIMED, Claim, Lease
from solo_desktop.core.records.dataclass import KW_ONLY, dataclass
from solo_desktop.core.records.fields import (
    FLAG,
    NUMBER,
    REFERENCE,
    TEXT,
    TIME,
    WORDS,
    MemberTable,
    ValueType,
    automatic,
    fields_of,
    members,
    one_of,
    reference,
    stored,
)
from solo_desktop.core.scope import PERSON_SESSION
from solo_desktop.core.sessions.doing import Doing
from solo_desktop.core.urls import record_url
from solo_desktop.core.work.stages import Stage

Status = Literal["in_progress", "open", "backlog", "completed"]
Priority = Literal["high", "medium", "low"]
# In the order of lists. The database stores the position.
STATUSES: tuple[Status, ...] = ("in_progress", "open", "backlog", "completed")
PRIORITIES: tuple[Priority, ...] = ("high", "medium", "low")
# Why a todo was completed without being done.
Resolution = Literal["not_planned", "duplicate"]
RESOLUTIONS: tuple[Resolution, ...] = ("not_planned", "duplicate")
IN_PROGRESS, OPEN, BACKLOG, COMPLETED = range(4)
STATUS_LABELS: dict[Status, str] = {
    "in_progress": "In progress",
    "open": "Open",
    "backlog": "Backlog",
    "completed": "Completed",
}


# The one definition of ready: a todo that is STARTABLE, and on which no lease is in force.
# It is in two parts so that ready todos can be counted at any size: the database keeps a count of
# the candidates, and each exception has an index that finds the few todos it applies to.
READY_CANDIDATE = f"status = {OPEN} AND blocked = 0"
_HAS_WORKER = "stage IS NOT NULL AND stage != 'queued'"
SNOOZED = "wakes_at IS NOT NULL AND wakes_at > now()"
READY_EXCEPTIONS = (f"options IS NOT NULL AND status != {COMPLETED}", SNOOZED, _HAS_WORKER)
STARTABLE = " AND ".join([READY_CANDIDATE, *(f"NOT ({each})" for each in READY_EXCEPTIONS)])
UNMERGED = (
    f"status = {COMPLETED} AND resolution IS NULL AND "
    "EXISTS (SELECT 1 FROM workplaces WHERE todo_id = todos.id AND workplaces.is_unmerged)"
)


class Assignee(NamedTuple):
    # 0 for the person.
    session_id: int
    name: str


class Link(NamedTuple):
    """A `url` with its `title`, or a scratchpad and perhaps one of its sections."""

    url: str = ""
    title: str = ""
    scratchpad_id: int | None = None
    section: str = ""
    occurrence: int | None = None


class Work(NamedTuple):
    """Where a completed todo's changes are. Completed does not mean merged."""

    worktree: str
    branch: str
    commit: str

    def describe(self) -> str:
        parts = zip(self._fields, (self.worktree, self.branch, self.commit[:12]), strict=True)
        return ", ".join(f"{label} {value}" for label, value in parts if value)


_WORK = ValueType("work", json.dumps, lambda text: Work(*json.loads(text)), Work._make)
_TAGS = MemberTable("todo_tags", "todo_id", ["tag"], order="rowid")
_ASSIGNEES = MemberTable("todo_assignees", "todo_id", ["session_id"], order="session_id")
_BLOCKERS = MemberTable("dependencies", "todo_id", ["blocker_id"], order="blocker_id")
_BLOCKING = MemberTable("dependencies", "blocker_id", ["todo_id"], order="todo_id")
_PARENT_TITLE = (
    "SELECT title FROM subtasks JOIN todos other ON other.id = subtasks.parent_id "
    "WHERE todo_id = todos.id"
)
_COUNT_COMMENTS = "SELECT count(*) FROM comments c WHERE todo_id = todos.id AND c.deleted_at ISNULL"
_COUNT_SUBTASKS = "SELECT count(*) FROM subtasks WHERE parent_id = todos.id"
_LINKS = MemberTable(
    "todo_links",
    "todo_id",
    Link._fields,
    order="rowid",
    make=Link,
    visible="(SELECT deleted_at FROM scratchpads WHERE id = scratchpad_id) IS NULL",
)


@dataclass(frozen=True)
class TodoFields:
    """The fields that mean the same in any project. A new todo and an export have them too."""

    title: str = stored(TEXT)
    _: KW_ONLY
    status: Status = stored(one_of(STATUSES), "open", "state")
    priority: Priority = stored(one_of(PRIORITIES), "medium")
    tags: tuple[str, ...] = members(_TAGS)
    # The answers that a question offers. None for a todo that is not a question.
    options: tuple[str, ...] | None = stored(WORDS, None)
    # Whether an agent's completion waits for the person's review. None follows the project.
    review: bool | None = stored(FLAG, None)
    in_review: bool = stored(FLAG, False, "state")
    work: Work | None = stored(_WORK, None, "state")
    resolution: Resolution | None = stored(one_of(RESOLUTIONS), None, "state")
    # It is not ready until then. The window calls this Snooze.
    not_before: float | None = stored(TIME, None)

    @property
    def is_question(self) -> bool:
        return self.options is not None


@dataclass(frozen=True, kw_only=True)
class TodoRow(TodoFields):
    """A todo as lists show it."""

    id: int = automatic(NUMBER, 0)
    project_id: int = stored(NUMBER, 0, "place")
    revision: int = automatic(NUMBER, 1)
    created_at: float = automatic(TIME, 0.0)
    updated_at: float = automatic(TIME, 0.0)
    completed_at: float | None = automatic(TIME, None)
    parent_id: int | None = reference("todos", "parent_id")
    parent_title: str = automatic(TEXT, "", f"ifnull(({_PARENT_TITLE}), '')")
    duplicate_of_id: int | None = reference("todos", "duplicate_of_id", "state")
    # Its place in the manual order. None until it is moved, and then its age gives its place.
    position: str | None = stored(TEXT, None)
    # The next four take its ancestors into account. See the view `derived_columns`.
    pick_priority: Priority = automatic(one_of(PRIORITIES), "medium")
    sort_path: str = automatic(TEXT, "")
    snoozed_until: float | None = automatic(TIME, None, f"iif({SNOOZED}, wakes_at, NULL)")
    is_blocked: bool = automatic(FLAG, False, "blocked")
    is_startable: bool = automatic(FLAG, False, f"({STARTABLE})")
    subtask_count: int = automatic(NUMBER, 0, f"({_COUNT_SUBTASKS})")
    subtasks_done: int = automatic(NUMBER, 0, f"({_COUNT_SUBTASKS} AND status = {COMPLETED})")
    # Where it stands on its way through a worker. None unless it is queued for one or has one.
    stage: Stage | None = stored(TEXT, None, "state")
    # It is completed, but its code has not been seen on the target branch.
    is_unmerged: bool = automatic(FLAG, False, f"({UNMERGED})")
    assignee_ids: tuple[int, ...] = members(_ASSIGNEES)
    # These are worked out when it is loaded.
    assignees: tuple[Assignee, ...] = ()
    # Its unfinished blockers, and those of its ancestors.
    waiting_on: tuple[int, ...] = ()
    # The ancestor that holds it back by being in the backlog.
    shelved_with: int | None = None
    claim: Claim = UNCLAIMED
    # Only the window needs these two, and `with_agents` fills them in: what its running holder is
    # doing, and the todos whose agents have changed the same files.
    doing: Doing | None = None
    overlap_ids: tuple[int, ...] = ()

    @property
    def lease(self) -> Lease | None:
        return self.claim.lease

    @property
    def is_ready(self) -> bool:
        return self.is_startable and self.lease is None

    @property
    def subtasks_left(self) -> int:
        return self.subtask_count - self.subtasks_done

    @property
    def progress(self) -> str:
        return f"{self.subtasks_done} of {self.subtask_count}"

    @property
    def place(self) -> str:
        """What it is sorted by among its siblings: its `position`, or what stands in for that."""
        return self.sort_path.rpartition("/")[2]

    @property
    def not_done(self) -> str:
        """Its resolution in words. Empty for a todo that was done, or is still to do."""
        if self.resolution == "duplicate" and self.duplicate_of_id:
            return f"duplicate of #{self.duplicate_of_id}"
        return (self.resolution or "").replace("_", " ")

    @property
    def agents_lease(self) -> Lease | None:
        """The lease in force, unless it is the one that the window takes on an open todo."""
        return self.lease if self.lease and not self.lease.by_person else None

    @property
    def trouble(self) -> Literal["stalled", "abandoned"] | None:
        if self.status != "in_progress" or self.claim.lapsed is None:
            return None
        return "stalled" if self.claim.lapsed.connected else "abandoned"

    @property
    def url(self) -> str:
        return record_url(self.project_id, "todo", self.id)


@dataclass(frozen=True, kw_only=True)
class Todo(TodoRow):
    body: str = stored(TEXT, "", "text")
    blocker_ids: tuple[int, ...] = members(_BLOCKERS)
    blocking_ids: tuple[int, ...] = members(_BLOCKING)
    links: tuple[Link, ...] = members(_LINKS)
    # The todo that an agent held when it created this one.
    discovered_from_id: int | None = reference("todos", "discovered_from_id")
    comment_count: int = automatic(NUMBER, 0, f"({_COUNT_COMMENTS})")
    closing_comment_id: int | None = stored(NUMBER, None, "state")
    # The comment with which the person sent it back from review.
    returned_comment_id: int | None = stored(NUMBER, None, "state")
    deleted: bool = stored(FLAG, False, "place", "deleted_at IS NOT NULL")
    author_id: int = automatic(NUMBER, 0)
    author: str = automatic(TEXT, "", "(SELECT name FROM actors WHERE id = author_id)")
    author_session_id: int = automatic(
        NUMBER,
        PERSON_SESSION,
        f"(SELECT ifnull(session_id, {PERSON_SESSION}) FROM actors WHERE id = author_id)",
    )
    # Its subtasks in their order, worked out when it is loaded.
    child_ids: tuple[int, ...] = ()


# The fields that name another todo.
REFERENCES = tuple(name for name, field in fields_of(Todo).items() if field.type == REFERENCE)
