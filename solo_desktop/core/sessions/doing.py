"""What an agent is doing, in one word: its own state, joined with where its todo stands."""

from typing import Literal

from solo_desktop.core.sessions.states import Activity, SessionState
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work.stages import Stage

# An agent that has ended its turn is "idle" only if none of these explains it.
Doing = Literal[
    Activity,
    "checking",
    "merging",
    "review",
    "waiting",
    "waking",
    "rate_limited",
    "failed",
    "stopped",
]
_BY_STAGE: dict[Stage, Doing] = {
    "starting": "starting",
    "checking": "checking",
    "merging": "merging",
    "held": "waiting",
    "review": "review",
    "stuck": "failed",
    "stopped": "stopped",
    "halted": "stopped",
}


def doing(state: SessionState, todo: TodoRow | None) -> Doing:
    if state.needs_person or state.activity == "working":
        return state.activity
    if todo and todo.stage in _BY_STAGE:
        return _BY_STAGE[todo.stage]
    if state.activity == "ended":
        return "waiting" if todo and todo.stage == "waiting" else "ended"
    if state.activity == "starting":
        return "starting"
    if todo and todo.is_blocked:
        return "waiting"
    if state.activity == "idle" and state.wake:
        return "waking"
    return "rate_limited" if state.is_rate_limited else state.activity
