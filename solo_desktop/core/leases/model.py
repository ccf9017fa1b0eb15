"""What a lease is."""

from typing import NamedTuple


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
    # Its holder's process is alive.
    connected: bool
    # It has neither run out nor lost its process.
    active: bool


class Claim(NamedTuple):
    """The lease in force, if any, and an agent's that ended without a release."""

    lease: Lease | None = None
    lapsed: Lease | None = None

    @property
    def of_agent(self) -> Lease | None:
        return self.lease if self.lease and not self.lease.by_person else self.lapsed


UNCLAIMED = Claim()
