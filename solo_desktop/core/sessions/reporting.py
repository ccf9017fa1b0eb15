"""The session that a client's hook speaks for, and what the hook reports about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.sessions.check_in import Caller, check_in, known_actor
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.sessions.doing import Activity
from solo_desktop.core.sessions.lifecycle import Session, select_sessions
from solo_desktop.core.sessions.permissions import ToolUse, settle_request, settle_shown_requests
from solo_desktop.core.sessions.servers import own_server
from solo_desktop.core.sessions.shell import session_key
from solo_desktop.core.sessions.states import SessionState, save_state, stored_state
from solo_desktop.store.database import Store


class HookOrigin(NamedTuple):
    """Where a hook was run, as its client says."""

    client: str
    folder: str
    conversation: str = ""
    transcript: str = ""
    # The name that a subagent is told to go by. It has its own mail, and may have its own worktree.
    subagent: str = ""
    # A worker's worktree, which stays its own wherever its shell goes.
    fixed_worktree: str = ""


class Report(NamedTuple):
    # None for a conversation that has opened, and may be about to get its first prompt.
    activity: Activity | None
    last_words: str | None = None
    is_rate_limited: bool = False
    can_be_woken: bool = True
    # The client is showing no permission prompt, as when a turn begins or ends.
    shows_no_prompt: bool = False
    # A tool call that has run.
    finished: ToolUse | None = None

    def applied_to(self, state: SessionState) -> SessionState:
        opened: Activity = "starting" if state.activity == "starting" else "idle"
        return state._replace(
            activity=self.activity or opened,
            is_rate_limited=self.is_rate_limited,
            wake=state.wake if self.can_be_woken else "unable",
            last_words=state.last_words if self.last_words is None else self.last_words,
        )


class HookedAgent:
    def __init__(self, store: Store, origin: HookOrigin) -> None:
        self.store, self.origin = store, origin
        server = own_server(store)
        key = session_key(store, origin.client, origin.conversation, server)
        caller = Caller(origin.client, key=key, is_hook=True, kept_by=server and server.process)
        self.connection = Connection(store, caller, folder=origin.fixed_worktree or origin.folder)
        # The agent's shell can wander into another repository, while its server stays put.
        sessions = self.running_sessions()
        if sessions and self._project_id() not in [each.project_id for each in sessions]:
            latest = max(sessions, key=lambda each: each.last_seen_at)
            folder = latest.worktree or get_project(store, latest.project_id).path
            self.connection = Connection(store, caller, folder=folder, project_id=latest.project_id)

    @property
    def key(self) -> str:
        return self.connection.caller.key or ""

    @property
    def has_project(self) -> bool:
        return self._project_id() != UNREGISTERED

    @property
    def has_state(self) -> bool:
        with self.store.read() as db:
            return stored_state(db, self.connection.peek().actor.session_id).activity != "unknown"

    def mailbox(self) -> Scope:
        """The scope whose mail this hook hands over."""
        scope = self.connection.peek()
        return scope._replace(
            actor=known_actor(scope, self.connection.caller, self.origin.subagent)
        )

    def running_sessions(self) -> list[Session]:
        with self.store.read() as db:
            sessions = select_sessions(self.store, db, "key = ?", self.key)
        return [each for each in sessions if each.running]

    def can_report(self, report: Report) -> bool:
        """A hook starts a session only for a turn, and only if a server's end will end it."""
        if self.running_sessions():
            return True
        return self.connection.caller.kept_by is not None and report.activity is not None

    @contextmanager
    def reporting(self, report: Report) -> Iterator[Scope]:
        """One write, which also keeps the session and its leases alive."""
        origin = self.origin
        with self.store.write() as db:
            scope = self.connection.peek()
            if origin.subagent:
                scope = scope._replace(worktree=None)
            scope = check_in(scope, self.connection.caller, "")
            state = report.applied_to(stored_state(db, scope.actor.session_id))
            if not origin.subagent:
                state = state._replace(
                    conversation=origin.conversation,
                    transcript=origin.transcript,
                    folder=origin.folder,
                    worktree=str(scope.worktree or ""),
                )
            save_state(scope, state)
            if report.shows_no_prompt:
                settle_shown_requests(self.store, db, state.session_id)
            if report.finished:
                settle_request(db, state.session_id, report.finished)
            yield scope

    def _project_id(self) -> int:
        if self.connection.needs_selection:
            return UNREGISTERED
        return self.connection.peek().project_id
