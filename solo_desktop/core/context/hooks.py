"""What a client's hook shows its agent: the whole block, a short one, or nothing."""

from contextlib import suppress
from typing import Literal

from solo_desktop.core.context.block import SHORT_BUDGET, context_block, short_block
from solo_desktop.core.context.hook_memory import HookMemory, Remembered, digest_of
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.sessions.lifecycle import select_sessions
from solo_desktop.core.sessions.reporting import HookedAgent
from solo_desktop.errors import SoloError

# "start" is also a resume, and just after a compaction or /clear. "compacting" is just before a
# compaction, when clients accept no text from a hook.
Moment = Literal["start", "prompt", "compacting"]

_SUBAGENT_BUDGET = 2000


def hook_text(agent: HookedAgent, moment: Moment, budget: int) -> str:
    memory = HookMemory(agent.store, agent.origin.conversation or agent.key)
    if memory.last.session_key not in ("", agent.key):
        _carry_on(agent.connection, memory.last.session_key)
    text, digest = "", ""
    if moment != "compacting":
        known = memory.last.digest if moment == "prompt" else ""
        text, digest = _block(agent.connection, budget, known)
    memory.keep(Remembered(agent.key, digest))
    return text


def subagent_text(agent: HookedAgent, budget: int) -> str:
    """A shorter block, since an agent may start many subagents."""
    block = context_block(agent.connection.peek(), min(budget, _SUBAGENT_BUDGET))
    return (
        f"{block}\n\nYou are a subagent of that session, and its todos are your parent's. "
        f'Send agent: "{agent.origin.subagent}" with each solo tool call.'
    )


def _block(connection: Connection, budget: int, known_digest: str) -> tuple[str, str]:
    with connection.store.read():
        scope = connection.peek()
        digest = digest_of(context_block(scope, budget, timeless=True))
        if digest == known_digest:
            return short_block(scope, min(budget, SHORT_BUDGET)), digest
        return context_block(scope, budget), digest


def _carry_on(connection: Connection, old_key: str) -> None:
    """The client has resumed a conversation that last ran in another of our sessions."""
    from solo_desktop.core.sessions.resuming import resume_session

    store, project_id = connection.store, connection.peek().project_id
    with store.read() as db:
        sessions = select_sessions(store, db, "project_id = ? AND key = ?", project_id, old_key)
    for old in sessions:
        if not old.running:
            with suppress(SoloError), connection.call(writing=True) as scope:
                resume_session(Scope(store, project_id), old.id, scope.actor.session_id)
