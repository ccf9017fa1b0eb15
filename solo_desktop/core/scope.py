"""Who is acting, and on which project. Nearly every function of the core takes one first."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, NamedTuple

from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import Db

RecordKind = Literal["todo", "scratchpad"]
GROUPS = frozenset({"todos", "scratchpads", "notes"})
# The project of a folder that is not registered yet. It holds nothing, so it reads as empty.
UNREGISTERED = 0
PERSON_SESSION = 0


class Actor(NamedTuple):
    """The person, or a caller: a session together with the subagent it names."""

    id: int
    name: str
    session_id: int
    # The process whose death ends this actor's leases, if there is one.
    process: str | None = None
    # Known only by its client's name, so several agents may share this actor.
    anonymous: bool = False

    @property
    def is_person(self) -> bool:
        return self.id == PERSON.id


PERSON = Actor(1, "You", PERSON_SESSION)


class Seen(NamedTuple):
    """What an agent was last given of a record. `history/reading.py` keeps it."""

    revision: int | None = None
    title: str | None = None
    text_hash: int | None = None
    # The parts of that text, each from one character's index to another's.
    spans: tuple[tuple[int, int], ...] = ()


SeenRecords = dict[tuple[RecordKind, int], Seen]


class Scope(NamedTuple):
    store: Store
    project_id: int
    actor: Actor = PERSON
    groups: frozenset[str] = GROUPS
    # What an agent's connection has been given: in this call, and before it.
    seen: SeenRecords | None = None
    seen_before: SeenRecords | None = None
    # The caller's own checkout of the project, where it is known.
    worktree: Path | None = None
    # The event that the writes made in this scope take back.
    undoing: int | None = None

    def read(self) -> AbstractContextManager[Db]:
        return self.store.read()

    def write(self) -> AbstractContextManager[Db]:
        """Wrap several calls in one to make them all or nothing."""
        return self.store.write()

    def at(self, project_id: int) -> "Scope":
        return self._replace(project_id=project_id)

    def last_seen(self, kind: RecordKind, record_id: int) -> Seen:
        key = kind, record_id
        return (self.seen or {}).get(key) or (self.seen_before or {}).get(key) or Seen()

    def require_person(self, action: str) -> None:
        if not self.actor.is_person:
            raise SoloError("forbidden", f"Only the person can {action}, in Solo Desktop's window.")
