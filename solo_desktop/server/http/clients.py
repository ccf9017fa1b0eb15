"""Telling HTTP clients apart, and telling when one has gone, since no process dies with it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, unquote

from starlette.requests import Request

from solo_desktop.errors import SoloError
from solo_desktop.server.connections import (
    ClientId,
    Connections,
    Peer,
    client_name_in,
    label,
    thread_in,
)
from solo_desktop.server.declaration import LISTINGS, Listing
from solo_desktop.server.http.gate import Refused

SESSION_HEADER = "mcp-session-id"
AGENT_HEADER = "x-solo-agent"
# Long enough for a client to open its stream again after a hiccup.
GRACE_SECONDS = 4.0


def new_session_id(params: Mapping[str, Any] | None) -> str:
    """The id holds the client's name, which is sent only once and must outlive this process."""
    return f"{secrets.token_hex(16)}.{quote(client_name_in(params), safe='')}"


def peer_of(request: Request, project_id: int, params: Mapping[str, Any] | None = None) -> Peer:
    session, _, name_in_session = request.headers.get(SESSION_HEADER, "").partition(".")
    client_name = label(unquote(name_in_session)) or client_name_in(params)
    # Starlette reads headers as Latin-1; clients write UTF-8.
    agent = label(request.headers.get(AGENT_HEADER, "").encode("latin-1").decode(errors="replace"))
    if session:
        client_id = ClientId(project_id, f"http-session:{label(session)}")
    elif agent:
        client_id = ClientId(project_id, f"http-agent:{agent}")
    else:
        client_id = ClientId(project_id, f"http-client:{client_name}", is_anonymous=True)
    return Peer(client_id, client_name, agent, thread_in(params), _listing(request))


def _listing(request: Request) -> Listing | None:
    chosen = request.query_params.get("tools", "").lower()
    if chosen and chosen not in LISTINGS:
        text = f"?tools= must be one of {', '.join(LISTINGS)}."
        raise Refused(HTTPStatus.BAD_REQUEST, SoloError("invalid", text))
    return next((listing for listing in LISTINGS if listing == chosen), None)


@dataclass(eq=False)
class OpenRequest:
    peer: Peer
    id: int | str
    is_cancelled: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)


class Clients:
    """The requests and streams that each client has open.

    A client has gone when it says so, or once its last stream has been closed for a few seconds.
    """

    def __init__(self, connections: Connections) -> None:
        self.is_closed = False
        self._connections = connections
        self._requests: set[OpenRequest] = set()
        self._streams: Counter[ClientId] = Counter()
        self._leaving: dict[ClientId, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @contextmanager
    def answering(self, request: OpenRequest) -> Iterator[None]:
        self._stop_leaving(request.peer.client_id)
        self._requests.add(request)
        try:
            yield
        finally:
            self._requests.remove(request)
            request.answered.set()

    @contextmanager
    def streaming(self, client_id: ClientId) -> Iterator[None]:
        self._stop_leaving(client_id)
        self._streams[client_id] += 1
        self._start(self._connections.set_streaming(client_id, True))
        try:
            yield
        finally:
            self._streams -= Counter([client_id])
            if client_id not in self._streams and not self.is_closed:
                self._start(self._connections.set_streaming(client_id, False))
                self._leaving[client_id] = self._start(self._end_after_grace(client_id))

    def cancel(self, client_id: ClientId, request_id: object) -> None:
        # Clients that share a name could share request ids too. They cancel by hanging up.
        if not client_id.is_anonymous:
            for request in self._requests:
                if (request.peer.client_id, request.id) == (client_id, request_id):
                    request.is_cancelled = True

    async def end(self, client_id: ClientId) -> None:
        """Its open requests finish first, so that a todo which one of them claims is freed too."""
        self._stop_leaving(client_id)
        requests = [each for each in self._requests if each.peer.client_id == client_id]
        for request in requests:
            request.is_cancelled = True
        for request in requests:
            await request.answered.wait()
        await self._connections.end(client_id)

    def close(self) -> None:
        """The server is stopping. Its clients are not, so their leases stand."""
        self.is_closed = True
        for client_id in list(self._leaving):
            self._stop_leaving(client_id)

    async def _end_after_grace(self, client_id: ClientId) -> None:
        await asyncio.sleep(GRACE_SECONDS)
        await self._connections.end(client_id)
        del self._leaving[client_id]

    def _stop_leaving(self, client_id: ClientId) -> None:
        if task := self._leaving.pop(client_id, None):
            task.cancel()

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run it in the background, so that a stream need not wait for the write lock."""
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop itself keeps only a weak reference.
        task.add_done_callback(self._tasks.remove)
        return task
