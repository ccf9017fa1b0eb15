"""Streamable HTTP: the gate, then the SDK, with sessions that outlive the server.

The SDK forgets its sessions when it stops and then answers 404, which many clients never recover
from. So it runs stateless here, and a session id is only the name that a client goes by. This
module adds what needs that name: giving it out, the GET stream, DELETE and cancellation.
"""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from http import HTTPStatus

import anyio
from mcp.server.streamable_http import StreamableHTTPServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.message import SessionMessage
from mcp_types import DEFAULT_NEGOTIATED_VERSION, JSONRPCNotification, JSONRPCRequest
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message, Receive, Scope, Send

from solo_desktop.errors import SoloError
from solo_desktop.server.connections import Connections, Peer
from solo_desktop.server.http.clients import (
    SESSION_HEADER,
    Clients,
    OpenRequest,
    new_session_id,
    peer_of,
)
from solo_desktop.server.http.gate import Gate, Refused
from solo_desktop.server.http.listener import PATH
from solo_desktop.server.protocol import RequestContext, SoloServer
from solo_desktop.server.wire import Incoming, Unreadable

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
        if _version_of(Request(scope)) in HANDSHAKE_PROTOCOL_VERSIONS:
            _fill_in_media_types(scope)
        try:
            await self._route(Request(scope, receive), send)
        except Refused as refusal:
            await refusal.response(scope, receive, send)
        except SoloError as error:
            await Refused(HTTPStatus.SERVICE_UNAVAILABLE, error).response(scope, receive, send)

    def peer(self, context: RequestContext) -> Peer:
        return _open_request(context).peer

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
                await self._post(request, project_id, await _body_of(request), send)
            return
        if request.method not in ("GET", "DELETE") or not request.headers.get(SESSION_HEADER):
            error = SoloError("invalid", "POST a JSON-RPC message. GET and DELETE need a session.")
            raise Refused(HTTPStatus.METHOD_NOT_ALLOWED, error, Allow="POST")
        client_id = peer_of(request, project_id).client_id
        if request.method == "GET":
            with self._clients.streaming(client_id):
                await self._stream(request, send)
        else:
            await self._clients.end(client_id)
            await Response()(request.scope, request.receive, send)

    async def _post(self, request: Request, project_id: int, body: Incoming, send: Send) -> None:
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
            case JSONRPCNotification(method="notifications/cancelled", params=dict(params)):
                self._clients.cancel(peer.client_id, params.get("requestId"))
            case JSONRPCRequest(method="subscriptions/listen"):
                tracking = self._clients.streaming(peer.client_id)
            case JSONRPCRequest():
                scope[_OPEN_REQUEST] = OpenRequest(peer, message.id)
                tracking = self._clients.answering(scope[_OPEN_REQUEST])
                if message.method == "initialize":
                    send = _giving_session_id(send, new_session_id(message.params))
        with tracking:
            await self.sdk.handle_request(scope, _replaying(body.data, request.receive), send)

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


def _version_of(request: Request) -> str:
    return request.headers.get("mcp-protocol-version", DEFAULT_NEGOTIATED_VERSION)


def _fill_in_media_types(scope: Scope) -> None:
    """The SDK insists on these two headers, but scripts that leave them out must keep working."""
    headers = MutableHeaders(scope=scope)
    headers["content-type"] = "application/json"
    headers["accept"] = "application/json, text/event-stream"


async def _body_of(request: Request) -> Incoming:
    body = Incoming()
    async for piece in request.stream():
        body.add(piece)
    return body


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Lets the SDK read a body that has already been read here."""
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _giving_session_id(send: Send, session_id: str) -> Send:
    async def send_with_header(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == HTTPStatus.OK:
            MutableHeaders(scope=message)[SESSION_HEADER] = session_id
        await send(message)

    return send_with_header
