"""Streamable HTTP: the gate, then the SDK, with sessions that outlive the server.

The SDK forgets its sessions when it stops and then answers 404, which many clients never recover
from. So it runs stateless here, and a session id is only the name that a client goes by. This
module adds what needs that name: giving it out, the GET stream, DELETE and cancellation.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from http import HTTPStatus

import anyio
from mcp.server.streamable_http import StreamableHTTPServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCNotification, JSONRPCRequest
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from solo_desktop.errors import SoloError
from solo_desktop.server.connections import Connections, Peer
from solo_desktop.server.http.asgi import (
    adding_header,
    body_of,
    fill_in_media_types,
    replaying,
    response_body,
)
from solo_desktop.server.http.clients import (
    SESSION_HEADER,
    Clients,
    OpenRequest,
    new_session_id,
    peer_of,
)
from solo_desktop.server.http.gate import Gate, Refused
from solo_desktop.server.http.listener import PATH
from solo_desktop.server.http.versions import is_old, mismatch, require_known, version_of
from solo_desktop.server.protocol import RequestContext, SoloServer
from solo_desktop.server.wire import BATCH_VERSION, Incoming, Unreadable, batch_answer

_TOOLS_CHANGED = JSONRPCNotification(jsonrpc="2.0", method="notifications/tools/list_changed")
_OPEN_REQUEST = "solo.open_request"


class HttpApp:
    def __init__(self, connections: Connections, gate: Gate) -> None:
        self._gate = gate
        self._server = SoloServer(connections, self)
        self._clients = Clients(connections)
        # Each open GET stream, and the function that sends a message on it.
        self._streams: dict[
            StreamableHTTPServerTransport, Callable[[SessionMessage], Awaitable[None]]
        ] = {}
        self.sdk = StreamableHTTPSessionManager(self._server, json_response=True, stateless=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if is_old(version_of(Headers(scope=scope))):
            fill_in_media_types(scope)
        try:
            await self._route(Request(scope, receive), send)
        except Refused as refusal:
            await refusal.response(scope, receive, send)
        except SoloError as error:
            await Refused(HTTPStatus.SERVICE_UNAVAILABLE, error).response(scope, receive, send)

    def peer(self, context: RequestContext) -> Peer:
        return _open_request(context).peer

    async def prepare(self, context: RequestContext) -> None:
        """The token has named the project already."""

    async def has_left(self, context: RequestContext) -> bool:
        assert context.request is not None
        has_hung_up = await context.request.is_disconnected()
        return has_hung_up or self._clients.is_closed or _open_request(context).is_cancelled

    async def announce_tools(self) -> None:
        for send in list(self._streams.values()):
            with suppress(anyio.ClosedResourceError, anyio.BrokenResourceError):
                await send(SessionMessage(_TOOLS_CHANGED))
        await self._server.announce_tools()

    async def close(self) -> None:
        """End whatever would keep a response open."""
        self._clients.close()
        self._server.listening.close()
        for transport in list(self._streams):
            await transport.terminate()

    async def _route(self, request: Request, send: Send) -> None:
        self._gate.check_source(request.headers)
        if request.scope["path"].rstrip("/") != PATH:
            raise Refused(HTTPStatus.NOT_FOUND, SoloError("not_found", f"MCP is at {PATH}."))
        project_id = await self._gate.project_of(request.headers)
        if request.method == "POST":
            with suppress(ClientDisconnect):
                await self._post(request, project_id, send)
            return
        if request.method not in ("GET", "DELETE") or not request.headers.get(SESSION_HEADER):
            error = SoloError("invalid", "POST a JSON-RPC message. GET and DELETE need a session.")
            raise Refused(HTTPStatus.METHOD_NOT_ALLOWED, error, Allow="POST")
        require_known(version_of(request.headers))
        client_id = peer_of(request, project_id).client_id
        if request.method == "GET":
            with self._clients.streaming(client_id):
                await self._stream(request, send)
        else:
            await self._clients.end(client_id)
            await Response()(request.scope, request.receive, send)

    async def _post(self, request: Request, project_id: int, send: Send) -> None:
        body, answer = await body_of(request), partial(self._answer, request, project_id)
        if version_of(request.headers) != BATCH_VERSION or not (batch := body.batch()):
            await answer(body, send)
            return
        bodies = await asyncio.gather(*(response_body(partial(answer, each)) for each in batch))
        if answers := [each for each in bodies if each]:
            response = Response(batch_answer(answers), media_type="application/json")
        else:
            response = Response(status_code=HTTPStatus.ACCEPTED)
        await response(request.scope, request.receive, send)

    async def _answer(self, request: Request, project_id: int, body: Incoming, send: Send) -> None:
        try:
            message = body.message()
        except Unreadable as refusal:
            status = HTTPStatus.BAD_REQUEST if refusal.answer["id"] is None else HTTPStatus.OK
            await JSONResponse(refusal.answer, status)(request.scope, request.receive, send)
            return
        peer = peer_of(request, project_id, getattr(message, "params", None))
        scope = dict(request.scope)
        tracking: AbstractContextManager[None] = nullcontext()
        match message:
            case JSONRPCRequest() if refused := mismatch(version_of(request.headers), message):
                await refused(scope, request.receive, send)
                return
            case JSONRPCNotification(method="notifications/cancelled", params=dict(params)):
                self._clients.cancel(peer.client_id, params.get("requestId"))
            case JSONRPCRequest(method="subscriptions/listen"):
                tracking = self._clients.streaming(peer.client_id)
            case JSONRPCRequest():
                scope[_OPEN_REQUEST] = OpenRequest(peer, message.id)
                tracking = self._clients.answering(scope[_OPEN_REQUEST])
                if message.method == "initialize":
                    send = adding_header(send, SESSION_HEADER, new_session_id(message.params))
        with tracking:
            await self.sdk.handle_request(scope, replaying(body.data, request.receive), send)

    async def _stream(self, request: Request, send: Send) -> None:
        """The stream on which clients older than 2026-07-28 get notifications."""
        transport = StreamableHTTPServerTransport(mcp_session_id=None)
        async with transport.connect() as (_, outgoing):
            self._streams[transport] = outgoing.send
            try:
                await transport.handle_request(request.scope, request.receive, send)
            finally:
                del self._streams[transport]


def _open_request(context: RequestContext) -> OpenRequest:
    assert context.request is not None
    found: OpenRequest = context.request.scope[_OPEN_REQUEST]
    return found
