"""What each call does for its caller: start or revive the session, and keep leases alive."""

from typing import NamedTuple

from solo_desktop.core.history.events import record_event
from solo_desktop.core.leases.loading import select_claims
from solo_desktop.core.leases.model import Lease
from solo_desktop.core.scope import Actor, Scope
from solo_desktop.core.scratchpads.notes import archive_old_states, revive_states
from solo_desktop.core.sessions.lifecycle import (
    actor_of,
    select_sessions,
    start_session,
    whereabouts,
)
from solo_desktop.core.sessions.states import SessionState, forget_run, save_state, stored_state
from solo_desktop.store.sqlite import Db

# How often a caller's last activity and its leases are written. Otherwise each read would write.
_SEEN_EVERY_SECONDS, _EXTEND_EVERY_SECONDS = 15, 1
_NO_SESSION = -1


class Caller(NamedTuple):
    client: str = "agent"
    # The session's name, where one was asked for.
    name: str | None = None
    # The client's own id for the conversation. Without one, each connection is a new session.
    key: str | None = None
    # Its leases end with this process, as over stdio.
    owns_process: bool = False
    # It counts as running while this process lives. Over HTTP, an open stream shows that.
    connected: bool = False
    anonymous: bool = False
    # The client's id for the conversation, where `key` is not that: Codex's, in our own session.
    conversation: str = ""
    # It will be back through another server, so its session does not end with this one.
    outlives_server: bool = False
    is_hook: bool = False
    # For a hook: its client's stdio server, with which the session then ends.
    kept_by: str | None = None


def known_actor(scope: Scope, caller: Caller, agent: str) -> Actor:
    """Without writing. A caller that has not checked in yet has the id 0."""
    with scope.read() as db:
        row = db.row(
            "SELECT a.id, coalesce(a.name, s.name), s.id FROM sessions s "
            "LEFT JOIN actors a ON a.session_id = s.id AND a.agent = ? "
            "WHERE s.project_id = ? AND s.key = ?",
            (agent, scope.project_id, caller.key),
        )
    actor_id, name, session_id = row or (0, caller.name or caller.client, _NO_SESSION)
    process = scope.store.presence.own() if caller.owns_process else None
    return Actor(actor_id or 0, name, session_id, process, caller.anonymous)


def needs_check_in(scope: Scope, caller: Caller) -> bool:
    if not scope.actor.id:
        return True
    with scope.read() as db:
        sql = "SELECT last_seen_at, ended_at, process FROM sessions WHERE id = ?"
        last_seen_at, ended_at, process = db.row(sql, (scope.actor.session_id,))
        state = stored_state(db, scope.actor.session_id)
        return (
            ended_at is not None
            or abs(scope.store.now() - last_seen_at) > _SEEN_EVERY_SECONDS
            or process != _keeping_process(scope, caller, process)
            or _is_guessed(state)
            or bool(caller.conversation and not state.conversation)
            or bool(_ageing_leases(scope, db))
        )


def check_in(scope: Scope, caller: Caller, agent: str) -> Scope:
    with scope.write() as db:
        now, clause = scope.store.now(), "project_id = ? AND key = ?"
        found = select_sessions(scope.store, db, clause, scope.project_id, caller.key)
        session = found[0] if found else None
        process = _keeping_process(scope, caller, session.process if session else None)
        if session is None:
            session = start_session(
                scope,
                client=caller.client,
                name=caller.name,
                key=caller.key,
                process=process,
                worktree=scope.worktree,
            )
        actor_of(db, session, agent)
        scope = scope._replace(actor=known_actor(scope, caller, agent))
        where = whereabouts(scope.worktree) if scope.worktree else {}
        db.update(
            "sessions",
            session.id,
            last_seen_at=now,
            ended_at=None,
            cleared=0,
            process=process,
            **where,
        )
        if not found:
            archive_old_states(scope)
        elif not session.running:
            record_event(scope, db, "session_started")
            revive_states(scope, session.id)
        _update_state(scope, db, caller, is_revived=bool(found) and not session.running)
        for lease in _ageing_leases(scope, db):
            sql = "UPDATE leases SET expires_at = ? WHERE todo_id = ? AND token = ?"
            db.execute(sql, (now + lease.ttl, lease.todo_id, lease.token))
        return scope


def _update_state(scope: Scope, db: Db, caller: Caller, *, is_revived: bool) -> None:
    session_id = scope.actor.session_id
    if is_revived or (_is_guessed(stored_state(db, session_id)) and not caller.is_hook):
        forget_run(scope, db, session_id)
    state = stored_state(db, session_id)
    if caller.conversation and not state.conversation:
        save_state(scope, state._replace(conversation=caller.conversation))


def _is_guessed(state: SessionState) -> bool:
    """It is starting, or rang its bell, and has no hooks to say more. A call shows that it runs."""
    return state.activity != "unknown" and not state.has_hooks


def _keeping_process(scope: Scope, caller: Caller, current: str | None) -> str | None:
    """The process that keeps the session running: the current one if it lives, else this one."""
    presence = scope.store.presence
    own = presence.own() if caller.owns_process or caller.connected else caller.kept_by
    return current if current == own or presence.is_alive(current) else own


def _ageing_leases(scope: Scope, db: Db) -> list[Lease]:
    if scope.actor.anonymous:
        return []
    clause = (
        f"l.actor_id = ? AND l.expires_at < ? + l.ttl - min({_EXTEND_EVERY_SECONDS}, l.ttl / 10)"
    )
    claims = select_claims(scope.store, db, clause, scope.actor.id, scope.store.now())
    return [claim.lease for claim in claims.values() if claim.lease]
