"""One agent's connection: the project it is bound to, its session, and what it has seen."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solo_desktop.core.inbox.alerts import watch_for_flood
from solo_desktop.core.inbox.messages import Json, UnreadError, mark_given, take_mail
from solo_desktop.core.limits import NAME, clean_line
from solo_desktop.core.projects.registry import (
    Project,
    list_projects,
)
from solo_desktop.core.scope import UNREGISTERED, Scope, SeenRecords
from solo_desktop.core.sessions.binding import ProjectBinding
from solo_desktop.core.sessions.check_in import Caller, check_in, known_actor, needs_check_in
from solo_desktop.core.sessions.lifecycle import end_session, rename_session, select_sessions
from solo_desktop.core.sessions.naming import lasting_caller
from solo_desktop.core.sessions.states import reported_worktree
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.faults import explained


class Connection:
    """Bound by a `folder` (stdio, hooks) or by the `project_id` of a token (HTTP)."""

    def __init__(
        self,
        store: Store,
        caller: Caller,
        *,
        folder: str | Path | None = None,
        project_id: int | None = None,
    ) -> None:
        self.store = store
        self.caller = caller._replace(key=caller.key or os.urandom(12).hex())
        self._has_own_key = caller.key is not None
        self.binding = ProjectBinding(store, folder, project_id)
        self._seen: SeenRecords = {}
        # For each write that is waiting its turn, oldest first: what had been seen when it came.
        self._waiting: dict[object, SeenRecords] = {}
        # Who made the latest call, and so whose mail `take_mail` gives.
        self._latest: Scope | None = None
        # Advice on the project, for the reply to the first call. None until that call.
        self._advice: str | None = None

    @property
    def needs_selection(self) -> bool:
        return self.binding.needs_selection

    @property
    def has_waiting_writes(self) -> bool:
        return bool(self._waiting)

    @contextmanager
    def call(
        self, *, writing: bool, agent: str | None = None, project_id: int | None = None
    ) -> Iterator[Scope]:
        """One tool call, as one transaction. Any call keeps the caller's leases alive."""
        agent = clean_line(agent, "agent", NAME) if agent and agent.strip() else ""
        self._latest = None
        if self._advice is None:
            likely = self.binding.likely_project()
            self._advice = likely.for_agent if likely else ""
        if (location := self.binding.location) and location.checkout:
            location.checkout.read_ahead()
        seen: SeenRecords = {}
        seen_before = next(iter(self._waiting.values()), self._seen)
        try:
            with explained(self.store.home), self._checked_in(agent, project_id, writing) as scope:
                yield scope._replace(seen=seen, seen_before=seen_before)
                if writing:
                    watch_for_flood(scope)
        except UnreadError as error:
            mark_given(scope, error.mail)
            raise
        self._seen |= seen
        if writing:
            for seen_on_arrival in self._waiting.values():
                seen_on_arrival |= seen
        self._latest = scope

    @contextmanager
    def write_waiting(self) -> Iterator[None]:
        """Wrap the time from a write's arrival to its end, if reads may be answered meanwhile.

        The agent sent that write before it got those replies. If what they show counted as seen,
        the write could replace text that its author had not read. Writes must run oldest first.
        """
        ticket = object()
        self._waiting[ticket] = self._seen.copy()
        try:
            yield
        finally:
            del self._waiting[ticket]

    def call_in_passing(self, agent: str | None) -> None:
        """A call that was refused, or needs no project, still keeps leases and gets messages."""
        self._latest = None
        with suppress(SoloError):
            if load_settings(self.store).server:
                with self.call(writing=False, agent=agent):
                    pass

    def peek(self) -> Scope:
        """The caller's scope for reading, without becoming a session or writing anything."""
        with self.store.read():
            return self._scope("", None, register=False)._replace(seen=self._seen)

    def take_mail(self) -> dict[str, list[Json]]:
        """The messages and notices for whoever made the latest call. Each is given once."""
        try:
            mail = take_mail(self._latest) if self._latest else {}
        except SoloError:
            return {}
        if self._advice and not self.binding.has_chosen:
            mail.setdefault("notices", []).append({"from": "Solo Desktop", "body": self._advice})
            self._advice = ""
        return mail

    def list_projects(self, agent: str | None, project_id: int | None) -> list[Project]:
        """A token shows where only its own project is. A process can read the file anyway."""
        if self.needs_selection:
            return list_projects(self.store)
        with self.call(writing=False, agent=agent, project_id=project_id) as scope:
            has_folder = self.binding.location is not None
            return [
                each if has_folder or each.id == scope.project_id else each._replace(path="")
                for each in list_projects(self.store)
            ]

    def identify(self, scope: Scope, name: str) -> Scope:
        session = rename_session(scope, scope.actor.session_id, name)
        self.caller = self.caller._replace(name=session.name)
        return scope._replace(actor=scope.actor._replace(name=session.name))

    def adopt_id(self, agent_id: str) -> None:
        """Go by an id that the client chose, unless it has given one for the conversation."""
        if not self._has_own_key:
            self.caller = lasting_caller(self.store, self.caller, agent_id)

    def set_streaming(self, streaming: bool) -> None:
        """Over HTTP, only a standing stream shows that the caller is still there."""
        self.caller = self.caller._replace(connected=streaming)
        with self.store.write() as db:
            db.execute(
                "UPDATE sessions SET process = ? WHERE key = ? AND ended_at IS NULL",
                (self.store.presence.own() if streaming else None, self.caller.key),
            )

    def end(self) -> None:
        """The caller has gone: its sessions end, and with them its leases."""
        if self.caller.outlives_server:
            return
        with self.store.read() as db:
            clause = "key = ? AND ended_at IS NULL"
            sessions = select_sessions(self.store, db, clause, self.caller.key)
        for session in sessions:
            # Another process, such as the window's terminal, may be keeping the session going.
            if session.process in (None, self.store.presence.own()) or not session.running:
                end_session(Scope(self.store, session.project_id), session.id)

    @contextmanager
    def _checked_in(self, agent: str, project_id: int | None, writing: bool) -> Iterator[Scope]:
        """The check-in is written apart, so that it stands if the call is refused."""
        with self.store.read():
            scope = self._scope(agent, project_id, register=False)
            stale = scope.project_id != UNREGISTERED and needs_check_in(scope, self.caller)
            if not (stale or writing):
                self._latest = scope
                yield scope
                return
        if stale and writing:
            scope = check_in(scope, self.caller, agent)
        elif stale:
            # Reading must still work on a full disk, and while a stopped process holds the lock.
            with suppress(SoloError), self.store.optional_write():
                check_in(scope, self.caller, agent)
            scope = self._scope(agent, project_id, register=False)
        self._latest = scope
        with self.store.write() if writing else self.store.read():
            if writing:
                # While this waited for the lock, a restore may have taken its session away.
                scope = self._scope(agent, project_id, register=True)
                scope = scope if scope.actor.id else check_in(scope, self.caller, agent)
            yield scope

    def _scope(self, agent: str, project_id: int | None, *, register: bool) -> Scope:
        settings = load_settings(self.store)
        place = self.binding.place_for(settings, project_id, register=register)
        scope = Scope(self.store, place.project_id, groups=settings.groups, worktree=place.worktree)
        scope = scope._replace(actor=known_actor(scope, self.caller, agent))
        # A server stays in the folder that it was started in, while its agent may move on.
        moved_to = reported_worktree(scope) if self.caller.owns_process else None
        return scope._replace(worktree=moved_to) if moved_to else scope
