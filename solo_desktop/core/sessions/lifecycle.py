"""Sessions: each agent's conversation with a project, running or ended."""

import os
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.history.events import record_event
from solo_desktop.core.limits import NAME, clean_line, shortened
from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import PERSON, PERSON_SESSION, Actor, Scope
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import Db

# How long a session that holds no lock (HTTP with no open stream, or a hook) is shown as running.
QUIET_SECONDS = 300
_LONG_JOB_SECONDS = 1800
SHORT_CLIENT_NAMES = {
    "claude-code": "claude",
    "codex-mcp-client": "codex",
    "gemini-cli": "gemini",
    "gemini-cli-mcp-client": "gemini",
}
_SESSIONS = (
    "SELECT id, project_id, key, name, client, worktree, branch, started_at, last_seen_at, "
    "ended_at, process FROM sessions"
)


class Session(NamedTuple):
    id: int
    project_id: int
    key: str
    name: str
    client: str
    worktree: str
    branch: str
    started_at: float
    last_seen_at: float
    ended_at: float | None
    process: str | None
    running: bool = False


def list_sessions(scope: Scope, *, running_only: bool = False) -> list[Session]:
    """Running ones first, oldest first; then the ended, latest first."""
    clause = "ended_at IS NULL" if running_only else "NOT cleared"
    with scope.read() as db:
        sessions = select_sessions(
            scope.store, db, f"project_id = ? AND {clause}", scope.project_id
        )
    running = sorted((each for each in sessions if each.running), key=lambda each: each.id)
    ended = [] if running_only else [each for each in sessions if not each.running]
    return running + sorted(ended, key=lambda each: -each.last_seen_at)


def present_sessions(scope: Scope) -> set[int]:
    """The sessions that may still come for work that is assigned to them.

    One that holds no lock cannot be seen to end, so it gets the time that a long job may take.
    """
    with scope.read() as db:
        clause = "project_id = ? AND ended_at IS NULL"
        sessions = select_sessions(scope.store, db, clause, scope.project_id)
    since = scope.store.now() - _LONG_JOB_SECONDS
    return {s.id for s in sessions if s.running or (not s.process and s.last_seen_at > since)}


def get_session(scope: Scope, session_id: int) -> Session:
    with scope.read() as db:
        clause = "project_id = ? AND id = ?"
        found = select_sessions(scope.store, db, clause, scope.project_id, session_id)
    if not found:
        raise SoloError("not_found", f"This project has no session {session_id}. Check the id.")
    return found[0]


def select_sessions(store: Store, db: Db, clause: str, *values: object) -> list[Session]:
    now = store.now()

    def is_running(session: Session) -> bool:
        if session.process:
            return store.presence.is_alive(session.process)
        return now - session.last_seen_at < QUIET_SECONDS

    sessions = [Session(**row) for row in db.records(f"{_SESSIONS} WHERE {clause}", values)]
    return [each._replace(running=each.ended_at is None and is_running(each)) for each in sessions]


def resolve_assignee(scope: Scope, who: str | int) -> int:
    """The session that `me`, `user`, an id or a name stands for. The person is session 0."""
    word = str(who).strip().casefold()
    if word == "me":
        return scope.actor.session_id
    if word in ("user", "you", str(PERSON_SESSION)):
        return PERSON_SESSION
    sessions = list_sessions(scope)
    matches = [each for each in sessions if word.removeprefix("#") == str(each.id)]
    # A subagent, shown as "session · name", is assigned through its session.
    for name in (word, word.rpartition(" · ")[0]):
        matches = matches or [each for each in sessions if each.name.casefold() == name]
    matches = [each for each in matches if each.running] or matches[:1]
    if len(matches) == 1:
        return matches[0].id
    offered = [{"id": each.id, "name": each.name} for each in (matches or sessions)[:30]]
    raise SoloError(
        "ambiguous" if matches else "not_found",
        f"{'Several sessions are' if matches else 'No session is'} called "
        f"“{shortened(str(who), NAME)}”. Use me, user, or the id of one of these.",
        sessions=offered,
    )


def start_session(
    scope: Scope,
    *,
    client: str,
    name: str | None = None,
    key: str | None = None,
    process: str | None = None,
    worktree: Path | None = None,
) -> Session:
    """With no `name`, it is named after its client, and numbered if a running one has that name.

    To start an agent in it, put its `key` in the environment as SOLO_SESSION_ID.
    """
    client = shortened(client, NAME - 10) or "agent"
    name = name and clean_line(name, "The session's name", NAME)
    with scope.write() as db:
        now = scope.store.now()
        session_id = db.insert(
            "sessions",
            project_id=get_project(scope.store, scope.project_id).id,
            key=key or os.urandom(12).hex(),
            name=name if name and not _is_persons(name) else _free_name(scope, client),
            client=client,
            process=process,
            started_at=now,
            last_seen_at=now,
            **whereabouts(worktree),
        )
        session = get_session(scope, session_id)
        record_event(scope._replace(actor=actor_of(db, session)), db, "session_started")
        return session


def whereabouts(worktree: Path | None) -> dict[str, str]:
    checkout = find_checkout(worktree) if worktree else None
    return {"worktree": str(worktree or ""), "branch": checkout.branch() if checkout else ""}


def actor_of(db: Db, session: Session, agent: str = "") -> Actor:
    """Call it in a write: a caller's row is made at its first use."""
    sql = "SELECT id FROM actors WHERE session_id = ? AND agent = ?"
    name = f"{session.name} · {agent}" if agent else session.name
    actor_id = db.value(sql, (session.id, agent))
    actor_id = actor_id or db.insert("actors", session_id=session.id, agent=agent, name=name)
    return Actor(actor_id, name, session.id)


def named_author(db: Db, name: str) -> int:
    """The actor for a name that came with imported records and has no session here."""
    name = shortened(name, NAME) or "imported"
    known = db.value("SELECT id FROM actors WHERE session_id IS NULL AND name = ?", (name,))
    return int(known or db.insert("actors", name=name))


def rename_session(scope: Scope, session_id: int, name: str) -> Session:
    name = clean_line(name, "The session's name", NAME)
    if _is_persons(name):
        raise SoloError("invalid", f"“{name}” is what the person is called. Choose another name.")
    with scope.write() as db:
        before = get_session(scope, session_id).name
        if name != before:
            db.update("sessions", session_id, name=name)
            db.execute(
                "UPDATE actors SET name = ? || iif(agent = '', '', ' · ' || agent) "
                "WHERE session_id = ?",
                (name, session_id),
            )
            record_event(scope, db, "session_updated", {"name": [before, name]})
        return get_session(scope, session_id)


def revive_session(scope: Scope, session_id: int, process: str) -> None:
    """Its agent is being started again, and runs for as long as `process` does."""
    with scope.write() as db:
        session = get_session(scope, session_id)
        db.update("sessions", session_id, ended_at=None, cleared=0, process=process)
        if not session.running:
            record_event(scope._replace(actor=actor_of(db, session)), db, "session_started")


def end_session(scope: Scope, session_id: int) -> None:
    """Its leases end with it. What it had started shows as abandoned."""
    with scope.write() as db:
        session, now = get_session(scope, session_id), scope.store.now()
        db.execute(
            "UPDATE leases SET expires_at = min(expires_at, ?), process = NULL "
            "WHERE actor_id IN (SELECT id FROM actors WHERE session_id = ?)",
            (now, session_id),
        )
        if session.ended_at is None:
            db.update("sessions", session_id, ended_at=now, process=None)
            record_event(scope._replace(actor=actor_of(db, session)), db, "session_ended")


def clear_sessions(scope: Scope, session_ids: list[int] | None = None) -> int:
    """Hide ended sessions (all of them, unless told). What they wrote keeps their name."""
    scope.require_person("clear sessions away")
    with scope.write() as db:
        ended = [each.id for each in list_sessions(scope) if not each.running]
        cleared = [each for each in ended if session_ids is None or each in session_ids]
        db.executemany("UPDATE sessions SET cleared = 1 WHERE id = ?", [(i,) for i in cleared])
        # What they last said or asked for may be private, and nothing shows it any more.
        for sql in ("UPDATE session_states SET last_words = ''", "DELETE FROM permission_requests"):
            db.execute(f"{sql} WHERE session_id IN (SELECT id FROM sessions WHERE cleared)")
        if cleared:
            record_event(scope, db, "session_updated", {"cleared": [[], cleared]})
        return len(cleared)


def _is_persons(name: str) -> bool:
    return name.casefold() == PERSON.name.casefold()


def _free_name(scope: Scope, client: str) -> str:
    client = SHORT_CLIENT_NAMES.get(client, client)
    taken = {each.name for each in list_sessions(scope, running_only=True)} | {PERSON.name}
    names = (client, *(f"{client} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)
