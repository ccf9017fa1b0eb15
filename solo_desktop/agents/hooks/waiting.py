"""The two hooks that wait: for the person's answer to a request, and for a reason to wake."""

import os
import time
from collections.abc import Callable
from contextlib import suppress

from solo_desktop.agents.hooks.inputs import Given, event_of, is_claude_at_a_terminal, tool_use_of
from solo_desktop.core.sessions.attention import is_window_the_place
from solo_desktop.core.sessions.permissions import (
    ask_permission,
    is_open,
    settle_request,
    stop_waiting,
)
from solo_desktop.core.sessions.reporting import HookedAgent, Report
from solo_desktop.core.sessions.shell import SESSION_VARIABLE
from solo_desktop.core.sessions.waking import take_wake_prompt
from solo_desktop.store.database import LockBusyError
from solo_desktop.store.locks import FileLock

# Set for a worker with no terminal. Its client denies whatever our hook does not allow.
NO_TERMINAL_VARIABLE = "SOLO_NO_TERMINAL"

_ANSWER_POLL_SECONDS = 0.1
_WAKE_POLL_SECONDS = 1.0


def relay_permission(
    agent: HookedAgent, given: Given, report: Report, stop_watchdog: Callable[[], None]
) -> bool | None:
    """Show the request in Needs you. Returns the person's answer there, if they give one."""
    store, use = agent.store, tool_use_of(given)
    terminal_key, is_claude = os.getenv(SESSION_VARIABLE, ""), agent.origin.client == "claude"
    # For a background subagent, Claude Code too holds its prompt back until the hook returns.
    hides_prompt = not (is_claude and is_claude_at_a_terminal()) or bool(agent.origin.subagent)
    is_scripted = is_claude and os.getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0"

    def is_worth_waiting() -> bool:
        if event_of(given) != "PermissionRequest" or (is_scripted and not terminal_key):
            return False
        return not hides_prompt or is_window_the_place(store.home, terminal_key)

    with agent.reporting(report) as scope:
        request_id = ask_permission(scope, use, waits=is_worth_waiting(), hides_prompt=hides_prompt)
    answer = None
    if request_id is not None:
        stop_watchdog()
        while is_open(store, request_id) and is_worth_waiting():
            time.sleep(_ANSWER_POLL_SECONDS)
        answer = stop_waiting(store, request_id)
    if answer is None and (is_scripted or os.getenv(NO_TERMINAL_VARIABLE)):
        with store.write() as db:
            settle_request(db, scope.actor.session_id, use)
    return answer


def wait_to_wake(agent: HookedAgent) -> str:
    """The prompt to wake Claude Code with. Nothing if it ends first, or another hook is waiting.

    One hook waits through any number of turns, since none is started when Esc ends a turn.
    """
    if not is_claude_at_a_terminal():
        return ""
    # The prompt that started this hook is being recorded by another.
    time.sleep(_WAKE_POLL_SECONDS)
    scope = agent.connection.peek()
    if not agent.running_sessions():
        return ""
    with FileLock(agent.store.home.folder("hooks") / f"wake-{scope.actor.session_id}") as lock:
        if not lock.acquire():
            return ""
        client = os.getppid()
        while agent.running_sessions() and os.getppid() == client:
            with suppress(LockBusyError):
                if prompt := take_wake_prompt(scope, scope.actor.session_id):
                    return prompt
            time.sleep(_WAKE_POLL_SECONDS)
    return ""
