"""The stdio server: one process for one client, which opens the database itself."""

import asyncio
from contextlib import suppress
from pathlib import Path

from mcp.server.session import ServerSession
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from solo_desktop.core.sessions.shell import conversation_key
from solo_desktop.errors import SoloError
from solo_desktop.server.connections import (
    STDIO_CLIENT,
    Connections,
    Peer,
    client_name_in,
    label,
    thread_in,
)
from solo_desktop.server.declaration import Listing
from solo_desktop.server.listing import listed_tools
from solo_desktop.server.protocol import RequestContext, Result, SoloServer
from solo_desktop.server.stdio.companion import accompany_client
from solo_desktop.server.stdio.opening import Opening
from solo_desktop.server.stdio.parent import Parent
from solo_desktop.server.stdio.pipes import Pipes, open_pipes
from solo_desktop.server.stdio.roots import Roots
from solo_desktop.server.stdio.streams import Streams
from solo_desktop.store.database import Store

WATCH_SECONDS = 0.2


class StdioServer:
    """With no `folder`, it serves the working directory, or else one of the client's roots."""

    def __init__(
        self,
        store: Store,
        folder: str | Path | None,
        name: str = "",
        listing: Listing | None = None,
    ) -> None:
        self._store = store
        self._connections = Connections(store, folder or Path())
        self._roots = None if folder else Roots(store, self._connections, Path())
        self._first_peer: Peer | None = None
        self._has_peer = asyncio.Event()
        self._name, self._listing = label(name), listing
        self._pipes: Pipes | None = None
        # Whoever last listed the tools, and what they were shown.
        self._lister: tuple[Peer, ServerSession] | None = None
        self._shown: list[str] = []
        self._shown_early: list[str] | None = None
        self.server = SoloServer(self._connections, self)

    async def serve(self, parent: Parent, streams: Streams, opening: Opening) -> None:
        """Serve until the input ends or the client dies."""
        self._shown_early = opening.tool_names
        async with open_pipes(streams, opening) as self._pipes:
            pipes, options = self._pipes, self.server.create_initialization_options()
            watching = asyncio.create_task(self._watch(parent, pipes))
            accompanying = asyncio.create_task(self._accompany())
            try:
                await self.server.run(pipes.received, pipes, options)
            finally:
                watching.cancel()
                accompanying.cancel()
                await self._connections.end(STDIO_CLIENT)

    def peer(self, context: RequestContext) -> Peer:
        introduced = context.session.client_params
        client = (
            label(introduced.client_info.name) if introduced else client_name_in(context.params)
        )
        thread = thread_in(context.params)
        conversation = conversation_key(thread) or ""
        peer = Peer(STDIO_CLIENT, client, self._name, conversation, self._listing, thread)
        self._first_peer = self._first_peer or peer
        self._has_peer.set()
        if context.method == "tools/list":
            self._lister, self._shown = (peer, context.session), self._tool_names(peer)
        return peer

    async def prepare(self, context: RequestContext) -> Result | None:
        return await self._roots.settle(context) if self._roots else None

    async def has_left(self, context: RequestContext) -> bool:
        return self._pipes is not None and not self._pipes.awaits(context.request_id)

    async def _accompany(self) -> None:
        await self._has_peer.wait()
        peer = self._first_peer
        assert peer is not None
        await accompany_client(self._store, lambda: self._connections.of(peer).caller.key or "")

    async def _watch(self, parent: Parent, pipes: Pipes) -> None:
        while not parent.has_ended():
            await asyncio.sleep(WATCH_SECONDS)
            with suppress(SoloError):  # The next call will report it.
                await self._announce_changed_tools()
        pipes.close()

    async def _announce_changed_tools(self) -> None:
        if self._lister is None:
            return
        peer, session = self._lister
        # The settings may have changed between the opening's list and the SDK's copy of it.
        if self._shown_early is not None:
            self._shown, self._shown_early = self._shown_early, None
        if (names := self._tool_names(peer)) == self._shown:
            return
        self._shown = names
        if session.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS:
            await session.send_tool_list_changed()
        else:
            await self.server.announce_tools()

    def _tool_names(self, peer: Peer) -> list[str]:
        return [tool.name for tool in listed_tools(self._connections.of(peer), peer.listing)]
