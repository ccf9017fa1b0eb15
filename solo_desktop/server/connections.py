"""Who a request is from, and the core's `Connection` that is kept for each such peer.

One process serves many peers: every client over HTTP, and each of Codex's threads over stdio.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp_types import CLIENT_INFO_META_KEY

from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.errors import SoloError
from solo_desktop.server.declaration import Listing
from solo_desktop.server.write_queue import WriteQueue
from solo_desktop.store.database import Store

# Many clients never say goodbye. Dropping a connection loses only the revisions it had seen.
MOST_KEPT = 2000
LABEL_LENGTH = 64


@dataclass(frozen=True)
class ClientId:
    # The project of an HTTP client's token. Over stdio, a folder decides instead.
    project_id: int | None
    key: str
    # It is known only by its program's name, which other clients may send too.
    is_anonymous: bool = False


STDIO_CLIENT = ClientId(None, "stdio")


@dataclass(frozen=True)
class Peer:
    client_id: ClientId
    client_name: str = ""
    session_name: str = ""
    conversation: str = ""
    listing: Listing | None = None
    # Codex's own id for the conversation, also where `conversation` is our terminal's session.
    thread: str = ""


class Connections:
    def __init__(self, store: Store, folder: str | Path | None = None) -> None:
        self.queue = WriteQueue(store)
        self._store = store
        self._folder = folder
        self._open: dict[tuple[ClientId, str], Connection] = {}
        self._streaming: set[ClientId] = set()

    def of(self, peer: Peer) -> Connection:
        key = (peer.client_id, peer.conversation)
        connection = self._open.pop(key) if key in self._open else self._connect(peer)
        self._open[key] = connection
        if peer.thread and not connection.caller.conversation:
            connection.caller = connection.caller._replace(conversation=peer.thread)
        if len(self._open) > MOST_KEPT:
            del self._open[next(iter(self._open))]
        return connection

    def move_to(self, folder: Path) -> None:
        """For a stdio server that has answered no tool call yet."""
        self._folder = folder
        self._open.clear()

    async def set_streaming(self, client_id: ClientId, streaming: bool) -> None:
        """Note whether the client has a stream open, which the window shows as connected."""

        async def record() -> None:
            for connection in self._of_client(client_id):
                connection.set_streaming(streaming)

        (self._streaming.add if streaming else self._streaming.discard)(client_id)
        with suppress(SoloError):
            await self.queue.run(record)

    async def end(self, client_id: ClientId) -> None:
        """The client has gone. If that cannot be written, its leases run out by themselves."""

        async def record() -> None:
            for connection in self._of_client(client_id):
                connection.end()

        with suppress(SoloError):
            await self.queue.run(record)
        self._open = {
            (owner, conversation): connection
            for (owner, conversation), connection in self._open.items()
            if owner != client_id
        }

    def _of_client(self, client_id: ClientId) -> list[Connection]:
        found = [each for (owner, _), each in self._open.items() if owner == client_id]
        if client_id != STDIO_CLIENT and (client_id, "") not in self._open:
            # It may have a session from before this server started, and have made no call since.
            found.append(self._connect(Peer(client_id)))
        return found

    def _connect(self, peer: Peer) -> Connection:
        client_id = peer.client_id
        caller = Caller(
            peer.client_name or "agent", peer.session_name or None, peer.conversation or None
        )
        if client_id == STDIO_CLIENT:
            return Connection(self._store, caller._replace(owns_process=True), folder=self._folder)
        caller = caller._replace(
            key=caller.key or f"{client_id.project_id}:{client_id.key}",
            connected=client_id in self._streaming,
            anonymous=client_id.is_anonymous and not peer.conversation,
        )
        return Connection(self._store, caller, project_id=client_id.project_id)


def label(value: object) -> str:
    """A name or id from a client, made into one short printable line."""
    if not isinstance(value, str):
        return ""
    text = "".join(c if c.isprintable() else " " for c in value[: LABEL_LENGTH * 2])
    return " ".join(text.split())[:LABEL_LENGTH]


def client_name_in(params: Mapping[str, Any] | None) -> str:
    """Clients send their name in `initialize` or, since protocol 2026-07-28, in every request."""
    match params:
        case {"clientInfo": {"name": name}}:
            return label(name)
        case {"_meta": dict(meta)} if isinstance(info := meta.get(CLIENT_INFO_META_KEY), dict):
            return label(info.get("name"))
    return ""


def thread_in(params: Mapping[str, Any] | None) -> str:
    """Codex runs several conversations through one client, and names the one in each request."""
    match params:
        case {"_meta": {"threadId": thread}}:
            return label(thread)
    return ""
