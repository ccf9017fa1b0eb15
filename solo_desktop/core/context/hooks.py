"""What a client's hook shows its agent: the whole block, a short one, or nothing.

A hook runs before every prompt, so it must not wait for the database's write lock. What it last
showed is kept in a small file for each conversation.
"""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from solo_desktop.core.access import conversation_key
from solo_desktop.core.check_in import Caller, known_actor
from solo_desktop.core.connection import Connection
from solo_desktop.core.context.block import SHORT_BUDGET, context_block, short_block
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.sessions import get_session
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

Moment = Literal["start", "prompt", "compaction"]

_WRITE_PATIENCE_SECONDS = 0.5
_REMEMBERED_SECONDS = 90 * 86_400


class HookCall(NamedTuple):
    client: str
    moment: Moment
    folder: str
    # The client's own id for the conversation; empty if it sent none.
    conversation: str


class _Memory(NamedTuple):
    digest: str = ""
    session_key: str = ""


def hook_text(store: Store, call: HookCall, budget: int) -> str:
    """Empty outside a project, with the server off, and just before a compaction."""
    caller = Caller(call.client, key=conversation_key(call.conversation))
    connection = Connection(store, caller, folder=call.folder)
    if not load_settings(store).server or connection.needs_selection:
        return ""
    if connection.peek().project_id == UNREGISTERED:
        return ""
    path = _memory_file(store, call.conversation or caller.key)
    memory = _recall(path)
    if memory.session_key and memory.session_key != caller.key:
        _carry_on(connection, memory.session_key)
    text, digest = "", ""
    if call.moment != "compaction":
        known = memory.digest if call.moment == "prompt" else ""
        text, digest = _block(connection, budget, known)
    if path and (latest := _Memory(digest, caller.key or "")) != memory:
        _remember(store, path, latest, is_new=not memory.session_key)
    return text


def _block(connection: Connection, budget: int, known_digest: str) -> tuple[str, str]:
    with connection.store.read():
        scope = connection.peek()
        digest = _digest(context_block(scope, budget, timeless=True))
        if digest == known_digest:
            return short_block(scope, min(budget, SHORT_BUDGET)), digest
        return context_block(scope, budget), digest


def _carry_on(connection: Connection, old_key: str) -> None:
    """The client has resumed a conversation that last ran in another of our sessions."""
    from solo_desktop.core.resuming import resume_session

    store, here = connection.store, connection.peek()
    store.write_patience = _WRITE_PATIENCE_SECONDS
    with suppress(SoloError):
        old = get_session(here, known_actor(here, Caller(key=old_key), "").session_id)
        if not old.running:
            with connection.call(writing=True) as scope:
                resume_session(Scope(store, scope.project_id), old.id, scope.actor.session_id)


def _memory_file(store: Store, conversation: str | None) -> Path | None:
    if not conversation:
        return None
    readable = "".join(filter(str.isalnum, conversation))[:40]
    return store.home.path / "hooks" / f"{_digest(conversation)}-{readable}"


def _recall(path: Path | None) -> _Memory:
    if path is not None:
        with suppress(OSError, ValueError):
            digest, _, session_key = path.read_text(encoding="utf-8").partition("\n")
            return _Memory(digest, session_key)
    return _Memory()


def _remember(store: Store, path: Path, memory: _Memory, *, is_new: bool) -> None:
    """On a full disk the agent still gets its block, only whole each time."""
    with suppress(OSError):
        folder = store.home.folder("hooks")
        path.write_text("\n".join(memory), encoding="utf-8")
        for other in folder.iterdir() if is_new else ():
            if store.now() - other.stat().st_mtime > _REMEMBERED_SECONDS:
                other.unlink()


def _digest(text: str) -> str:
    # hashlib takes longer to import than the whole block takes to build.
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
