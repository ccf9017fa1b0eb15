"""What a todo is."""

from typing import Literal, NamedTuple

from solo_desktop.core.records import Record
from solo_desktop.core.urls import record_url

Status = Literal["in_progress", "open", "backlog", "completed"]
Priority = Literal["high", "medium", "low"]
# In the order of lists. The database stores the position.
STATUSES: tuple[Status, ...] = ("in_progress", "open", "backlog", "completed")
PRIORITIES: tuple[Priority, ...] = ("high", "medium", "low")
IN_PROGRESS, OPEN, BACKLOG, COMPLETED = range(4)
STATUS_LABELS: dict[Status, str] = {
    "in_progress": "In progress",
    "open": "Open",
    "backlog": "Backlog",
    "completed": "Completed",
}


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


class Lease(NamedTuple):
    todo_id: int
    by_person: bool
    actor_id: int
    session_id: int
    holder: str
    token: str
    ttl: float
    expires_at: float
    # It came with the work, from `todo_next`, and releasing it gives the work back.
    started_work: bool
    connected: bool
    active: bool


class Claim(NamedTuple):
    """The lease in force, if any, and an agent's that ended without a release."""

    lease: Lease | None = None
    lapsed: Lease | None = None

    @property
    def of_agent(self) -> Lease | None:
        return self.lease if self.lease and not self.lease.by_person else self.lapsed


class Work(NamedTuple):
    """Where a completed todo's changes are. Completed does not mean merged."""

    worktree: str
    branch: str
    commit: str

    def describe(self) -> str:
        parts = zip(self._fields, (self.worktree, self.branch, self.commit[:12]), strict=True)
        return ", ".join(f"{label} {value}" for label, value in parts if value)


class TodoRow(Record):
    """A todo as lists show it."""

    id: int
    project_id: int
    title: str
    status: Status
    priority: Priority
    is_blocked: bool
    in_review: bool
    is_question: bool
    revision: int
    created_at: float
    updated_at: float
    completed_at: float | None
    tags: tuple[str, ...]
    assignees: tuple[Assignee, ...]
    # Its unfinished blockers.
    waiting_on: tuple[int, ...]
    claim: Claim

    @property
    def lease(self) -> Lease | None:
        return self.claim.lease

    @property
    def is_ready(self) -> bool:
        return self.status == "open" and not self.is_blocked and self.claim.lease is None

    @property
    def trouble(self) -> Literal["stalled", "abandoned"] | None:
        if self.status != "in_progress" or self.claim.lapsed is None:
            return None
        return "stalled" if self.claim.lapsed.connected else "abandoned"

    @property
    def url(self) -> str:
        return record_url(self.project_id, "todo", self.id)


class Todo(TodoRow):
    body: str
    author: str
    author_session_id: int
    blocker_ids: tuple[int, ...]
    blocking_ids: tuple[int, ...]
    links: tuple[Link, ...]
    # The answers that a question offers.
    options: tuple[str, ...]
    # This todo's own choice about review; None follows the project.
    review: bool | None
    work: Work | None
    closing_comment_id: int | None
    # The comment with which the person sent it back.
    returned_comment_id: int | None
    deleted: bool

    @property
    def assignee_ids(self) -> tuple[int, ...]:
        return tuple(assignee.session_id for assignee in self.assignees)
