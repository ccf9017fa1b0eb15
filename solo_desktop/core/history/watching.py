"""Noticing what any process has changed, cheaply enough to ask many times a second."""

from typing import NamedTuple

from solo_desktop.core.history.events import Event, latest_event_id, select_events
from solo_desktop.core.sessions.lifecycle import QUIET_SECONDS
from solo_desktop.core.sessions.states import STARTING_SECONDS
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import Db

_MOST_EVENTS = 500


class News(NamedTuple):
    """With no events, a lease was renewed or ran out, a process died, or a snooze ended."""

    events: list[Event]
    # Too much happened to list, or a backup was restored: read everything again.
    everything: bool


class Watcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._version = store.version()
        self._living: list[str] = []
        self._next_expiry = 0.0
        with store.read() as db:
            self._cursor = latest_event_id(db)
            self._note_what_can_end(db)

    def poll(self) -> News | None:
        """None if nothing has changed since the last poll."""
        store, version = self._store, self._store.version()
        unchanged = version == self._version and store.now() < self._next_expiry
        if unchanged and all(map(store.presence.is_alive, self._living)):
            return None
        with store.read() as db:
            clauses = "WHERE e.id > ? ORDER BY e.id LIMIT ?"
            events = select_events(db, clauses, (self._cursor, _MOST_EVENTS))
            self._version, self._cursor = version, latest_event_id(db)
            self._note_what_can_end(db)
        wholesale = any(event.kind in ("database_restored", "trash_emptied") for event in events)
        return News(events, wholesale or len(events) == _MOST_EVENTS)

    def _note_what_can_end(self, db: Db) -> None:
        now = self._store.now()
        processes = db.column(
            "SELECT process FROM sessions WHERE ended_at IS NULL UNION SELECT process FROM leases "
            "UNION SELECT process FROM permission_requests"
        )
        self._living = list(filter(self._store.presence.is_alive, processes))
        self._next_expiry = db.value(
            "SELECT min(at) FROM (SELECT expires_at AS at FROM leases UNION ALL "
            "SELECT min(wakes_at) FROM todos WHERE wakes_at > :now UNION ALL "
            "SELECT since + :starting FROM session_states WHERE activity = 'starting' UNION ALL "
            "SELECT last_seen_at + :quiet FROM sessions WHERE ended_at ISNULL AND process ISNULL) "
            "WHERE at > :now",
            {"quiet": QUIET_SECONDS, "starting": STARTING_SECONDS, "now": now},
        ) or float("inf")
