"""What a stdio server does for its client between calls: correct its state, and wake Codex."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from solo_desktop.agents.client_records import is_codex, recorded_state
from solo_desktop.agents.environment import NO_WINDOW, find_program
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.lifecycle import Session, select_sessions
from solo_desktop.core.sessions.permissions import settle_shown_requests, shown_requests
from solo_desktop.core.sessions.reporting import Report
from solo_desktop.core.sessions.states import SessionState, save_state, stored_state
from solo_desktop.core.sessions.waking import take_wake_prompt
from solo_desktop.store.database import Store

# A hook and the client's own file tell of one change at slightly different times.
SETTLING_SECONDS = 1.0
_QUEUE_SECONDS = 20


def follow_sessions(store: Store, session_key: str, client_pid: int) -> None:
    """One look at the sessions that this server serves. It may take seconds, to wake Codex."""
    with store.read() as db:
        clause = "ended_at ISNULL AND (key = ? OR process = ?)"
        sessions = select_sessions(store, db, clause, session_key, store.presence.own())
    for session in sessions:
        _follow(Scope(store, session.project_id), session, client_pid)


def _follow(scope: Scope, session: Session, client_pid: int) -> None:
    with scope.read() as db:
        state, shown = stored_state(db, session.id), shown_requests(scope.store, db, session.id)
    changed_at = max([state.since, *shown.values()])
    if not state.has_hooks or scope.store.now() - changed_at < SETTLING_SECONDS:
        return
    if is_codex(state) and state.activity == "idle":
        if prompt := take_wake_prompt(scope, session.id):
            _queue_in_codex(state, prompt)
        return
    truth = recorded_state(state, client_pid)
    if truth is None or state.activity == "starting":
        return
    if truth.activity == "needs_input" and shown:
        return  # That is the request's own prompt.
    if truth.activity != state.activity or shown:
        _correct(scope, state, shown, truth)


def _correct(scope: Scope, seen: SessionState, shown: dict[int, float], truth: Report) -> None:
    with scope.store.optional_write() as db:
        now_shown = shown_requests(scope.store, db, seen.session_id)
        if (stored_state(db, seen.session_id), now_shown) != (seen, shown):
            return  # A hook has reported meanwhile.
        settle_shown_requests(scope.store, db, seen.session_id)
        save_state(scope, truth.applied_to(seen))


def _queue_in_codex(state: SessionState, prompt: str) -> None:
    # Codex does not tell its servers where its own folder is, but its transcripts are there.
    folders = [each.parent for each in Path(state.transcript).parents if each.name == "sessions"]
    program = find_program("codex")
    if program is None or not folders:
        return
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(
            [program, "queue", "--thread", state.conversation, "--message", prompt],
            env=os.environ | {"CODEX_HOME": str(folders[0])},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_QUEUE_SECONDS,
            creationflags=NO_WINDOW,
        )
