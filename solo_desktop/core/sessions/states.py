"""What each session is doing now, as its client's hooks or its terminal have reported it.

Like heartbeats, these writes make no events. `Watcher` still notices them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from solo_desktop.core.projects.checkouts import is_folder
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.doing import Activity
from solo_desktop.core.sessions.lifecycle import Session, get_session
from solo_desktop.store.sqlite import EACH, Db, each

# No hook runs while a client asks for trust or a sign-in, so a long silence stands for that.
STARTING_SECONDS = 8
_STUCK_AT_START = (
    "It has not begun. It may be asking you to trust the folder or its hooks, or to sign in."
)
_LONGEST_WORDS = 2000


class SessionState(NamedTuple):
    session_id: int
    activity: Activity = "unknown"
    since: float = 0.0
    # Its last turn ended on the model's rate or usage limit.
    is_rate_limited: bool = False
    # The app has "wanted" it to start a turn, or has "tried" the once that an idle spell allows.
    # Codex is "unable" to wake after Esc, and then only a "restart" gets it to go on.
    wake: Literal["", "wanted", "tried", "unable", "restart"] = ""
    # The client's own id for the conversation, and the file in which the client keeps it.
    conversation: str = ""
    transcript: str = ""
    # The working folder that a hook last gave, and the project's checkout that holds it.
    folder: str = ""
    worktree: str = ""
    # What it said as its last turn ended, or what it is waiting for.
    last_words: str = ""

    @property
    def has_hooks(self) -> bool:
        return bool(self.folder)

    @property
    def is_bell(self) -> bool:
        """Only its terminal's bell or notification says that it needs input."""
        is_guess = self.last_words == _STUCK_AT_START
        return self.activity == "needs_input" and not (self.has_hooks or is_guess)

    @property
    def is_waking(self) -> bool:
        return self.activity == "idle" and self.wake in ("wanted", "tried", "restart")

    @property
    def needs_person(self) -> bool:
        return self.activity in ("needs_permission", "needs_input")


def state_of(scope: Scope, session_id: int) -> SessionState:
    with scope.read():
        return states_of(scope, [get_session(scope, session_id)])[session_id]


def states_of(scope: Scope, sessions: Sequence[Session]) -> dict[int, SessionState]:
    """By session id, for sessions of any project."""
    with scope.read() as db:
        ids = [session.id for session in sessions]
        rows = db.records(f"SELECT * FROM session_states WHERE session_id IN {EACH}", (each(ids),))
        stored = {session_id: SessionState(session_id) for session_id in ids}
        stored |= {row["session_id"]: _state(row) for row in rows}
        asking_since = dict(
            db.rows(
                "SELECT session_id, min(asked_at) FROM permission_requests "
                f"WHERE session_id IN {EACH} AND is_allowed ISNULL GROUP BY session_id",
                (each(ids),),
            )
        )
    now = scope.store.now()
    return {s.id: _current(stored[s.id], s, asking_since.get(s.id), now) for s in sessions}


def stored_state(db: Db, session_id: int) -> SessionState:
    """Only what was reported. `state_of` adds what follows from requests, time and liveness."""
    rows = db.records("SELECT * FROM session_states WHERE session_id = ?", (session_id,))
    return _state(rows[0]) if rows else SessionState(session_id)


def reported_worktree(scope: Scope) -> Path | None:
    """Where the caller's hooks last found it."""
    with scope.read() as db:
        sql = "SELECT worktree FROM session_states WHERE session_id = ?"
        worktree = db.value(sql, (scope.actor.session_id,))
    return Path(worktree) if worktree and is_folder(Path(worktree)) else None


def save_state(scope: Scope, state: SessionState) -> None:
    """If the activity has changed, `since` becomes now."""
    with scope.write() as db:
        before = stored_state(db, state.session_id)
        state = state._replace(since=before.since)
        if state.activity != before.activity:
            state = state._replace(since=scope.store.now())
            if state.activity == "working":
                state = state._replace(wake="", is_rate_limited=False)
        if len(state.last_words) > _LONGEST_WORDS:
            state = state._replace(last_words=f"…{state.last_words[1 - _LONGEST_WORDS :]}")
        if state != before:
            db.execute("DELETE FROM session_states WHERE session_id = ?", (state.session_id,))
            db.insert("session_states", **state._asdict())


def begin_run(scope: Scope, session_id: int, *, expects_hooks: bool) -> None:
    """Call it just before starting a program in the session, which then lives with this process."""
    with scope.write() as db:
        session, now = get_session(scope, session_id), scope.store.now()
        process = scope.store.presence.own()
        db.update("sessions", session.id, ended_at=None, last_seen_at=now, process=process)
        forget_run(scope, db, session.id)
        if expects_hooks:
            save_state(scope, stored_state(db, session.id)._replace(activity="starting"))


def forget_run(scope: Scope, db: Db, session_id: int) -> None:
    """Drop what an earlier program reported. Its conversation is kept, to be resumed."""
    old = stored_state(db, session_id)
    db.execute("DELETE FROM permission_requests WHERE session_id = ?", (session_id,))
    kept = SessionState(session_id, conversation=old.conversation, transcript=old.transcript)
    save_state(scope, kept)


def record_bell(scope: Scope, session_id: int, text: str = "") -> None:
    """Its terminal rang the bell, or sent a notification with `text`. Hooks know better."""
    with scope.write() as db:
        state = stored_state(db, get_session(scope, session_id).id)
        if not state.has_hooks:
            save_state(scope, state._replace(activity="needs_input", last_words=text))


def clear_bell(scope: Scope, session_id: int) -> None:
    """The person has typed in its terminal. A tool call of its own has the same effect."""
    with scope.write() as db:
        state = stored_state(db, get_session(scope, session_id).id)
        if state.is_bell:
            save_state(scope, state._replace(activity="unknown", last_words=""))


def _state(row: dict[str, Any]) -> SessionState:
    return SessionState(**row)._replace(is_rate_limited=bool(row["is_rate_limited"]))


def _current(
    state: SessionState, session: Session, asking_since: float | None, now: float
) -> SessionState:
    if not session.running:
        return state._replace(activity="ended", since=session.ended_at or session.last_seen_at)
    if asking_since is not None:
        return state._replace(activity="needs_permission", since=asking_since)
    if state.activity == "starting" and now - state.since >= STARTING_SECONDS:
        return state._replace(activity="needs_input", last_words=_STUCK_AT_START)
    return state._replace(since=state.since or session.started_at)
