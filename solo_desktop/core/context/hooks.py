"""What a client's hook shows its agent: the whole block, a short one, or nothing."""

from contextlib import suppress
from typing import Literal, NamedTuple

from solo_desktop.core.context.block import SHORT_BUDGET, context_block, short_block
from solo_desktop.core.context.hook_memory import HookMemory, Remembered, digest_of
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.sessions.lifecycle import Session, select_sessions
from solo_desktop.core.sessions.shell import conversation_key
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

# "emptied" is just after a compaction or /clear. "compacting" is just before a compaction, when
# clients accept no text from a hook.
Moment = Literal["start", "resume", "emptied", "prompt", "compacting"]

_WRITE_PATIENCE_SECONDS = 0.5


class HookCall(NamedTuple):
    client: str
    moment: Moment
    folder: str
    # The client's own id for the conversation, and a name for its process, where it gives them.
    conversation: str = ""
    process: str = ""


def hook_text(store: Store, call: HookCall, budget: int) -> str:
    """Empty outside a project, with the server off, and just before a compaction."""
    key = _session_key(store, call)
    connection = Connection(store, Caller(call.client, key=key), folder=call.folder)
    if not load_settings(store).server or connection.needs_selection:
        return ""
    if connection.peek().project_id == UNREGISTERED:
        return ""
    memory = HookMemory(store, call.conversation or key)
    if memory.last.session_key not in ("", key):
        _carry_on(connection, memory.last.session_key)
    text, digest = "", ""
    if call.moment != "compacting":
        known = memory.last.digest if call.moment == "prompt" else ""
        text, digest = _block(connection, budget, known)
    memory.keep(Remembered(key, digest))
    return text


def _session_key(store: Store, call: HookCall) -> str:
    """The key that the client's MCP server goes by."""
    if call.client != "codex":
        return _first_key_of_process(store, call)
    # Codex's server is told our terminal's session only when the window itself started Codex.
    key = conversation_key(call.conversation) or ""
    is_told = any(each.client == "codex" for each in _sessions(store, key))
    return key if is_told else call.conversation


def _first_key_of_process(store: Store, call: HookCall) -> str:
    """On /clear and /resume Claude Code gives its hooks a new id, but not its server."""
    memory = HookMemory(store, call.process)
    first = memory.last.session_key
    # A resumed conversation may run in a new process that got the id of an old one.
    is_new = call.moment == "start" or (
        call.moment == "resume" and not any(each.running for each in _sessions(store, first))
    )
    key = conversation_key(call.conversation if is_new else first or call.conversation) or ""
    memory.keep(Remembered(key))
    return key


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
    store.write_patience = _WRITE_PATIENCE_SECONDS
    for old in _sessions(store, old_key):
        if old.project_id == project_id and not old.running:
            with suppress(SoloError), connection.call(writing=True) as scope:
                resume_session(Scope(store, project_id), old.id, scope.actor.session_id)


def _sessions(store: Store, key: str) -> list[Session]:
    with store.read() as db:
        return select_sessions(store, db, "key = ?", key)
