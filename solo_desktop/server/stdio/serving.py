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
from solo_desktop.server.protocol import RequestContext, SoloServer
from solo_desktop.server.stdio.parent import Parent
from solo_desktop.server.stdio.pipes import Pipes, standard_pipes
from solo_desktop.store.database import Store

WATCH_SECONDS = 0.2


class StdioServer:
    def __init__(
        self, store: Store, folder: str | Path, name: str = "", listing: Listing | None = None
    ) -> None:
        self._connections = Connections(store, folder)
        self._name, self._listing = label(name), listing
        self._pipes: Pipes | None = None
        # Whoever last listed the tools, and what they were shown.
        self._lister: tuple[Peer, ServerSession] | None = None
        self._shown: list[str] = []
        self.server = SoloServer(self._connections, self)

    async def serve(self, parent: Parent) -> None:
        """Serve until the input ends or the client dies."""
        async with standard_pipes() as self._pipes:
            pipes, options = self._pipes, self.server.create_initialization_options()
            watching = asyncio.create_task(self._watch(parent, pipes))
            try:
                await self.server.run(pipes.received, pipes, options)
            finally:
                watching.cancel()
                await self._connections.end(STDIO_CLIENT)

    def peer(self, context: RequestContext) -> Peer:
        introduced = context.session.client_params
        client = (
            label(introduced.client_info.name) if introduced else client_name_in(context.params)
        )
        conversation = conversation_key(thread_in(context.params)) or ""
        peer = Peer(STDIO_CLIENT, client, self._name, conversation, self._listing)
        if context.method == "tools/list":
            self._lister, self._shown = (peer, context.session), self._tool_names(peer)
        return peer

    async def has_left(self, context: RequestContext) -> bool:
        return self._pipes is not None and not self._pipes.awaits(context.request_id)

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
        if (names := self._tool_names(peer)) == self._shown:
            return
        self._shown = names
        if session.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS:
            await session.send_tool_list_changed()
        else:
            await self.server.announce_tools()

    def _tool_names(self, peer: Peer) -> list[str]:
        return [tool.name for tool in listed_tools(self._connections.of(peer), peer.listing)]
