"""How each thing that an agent can be doing is shown. Each has its own shape and its own words."""

from typing import NamedTuple

from solo_desktop.agents.launch import AGENT_TITLES, agent_of
from solo_desktop.core.sessions.doing import Doing
from solo_desktop.core.sessions.lifecycle import Session
from solo_desktop.core.sessions.roster import RosterEntry


class Look(NamedTuple):
    label: str
    icon: str
    # The name of a colour of the theme.
    tone: str


DOING_LOOKS: dict[Doing, Look] = {
    "starting": Look("Starting", "more", "muted"),
    "working": Look("Working", "dot", "success"),
    # With no hooks, all that is known is that it runs.
    "unknown": Look("Running", "ring", "success"),
    "needs_permission": Look("Needs permission", "lock", "danger"),
    "needs_input": Look("Needs input", "bell", "danger"),
    "idle": Look("Idle", "pause", "warning"),
    "rate_limited": Look("Rate limited", "snooze", "warning"),
    "waking": Look("Waking", "play", "muted"),
    "waiting": Look("Waiting", "hourglass", "muted"),
    "checking": Look("Checking", "check", "accent"),
    "merging": Look("Merging", "merge", "accent"),
    "failed": Look("Failed", "warning", "danger"),
    "stopped": Look("Stopped", "stop", "muted"),
    "review": Look("In review", "review", "accent"),
    "ended": Look("Ended", "stop", "faint"),
}


def words_tone(look: Look) -> str:
    """The words for a state that asks for no attention are not coloured."""
    return look.tone if look.tone in ("danger", "warning", "accent") else "muted"


def client_title(session: Session) -> str:
    agent = agent_of(session.client)
    return AGENT_TITLES[agent] if agent and agent != "custom" else session.client


def holding(row: RosterEntry) -> str:
    """Such as `#12 stalled +2`. A worker's name says it already."""
    if row.todo is None or row.is_worker:
        return ""
    more = len(row.todos) - 1
    return " ".join(filter(None, (f"#{row.todo.id}", row.todo.trouble, f"+{more}" if more else "")))
