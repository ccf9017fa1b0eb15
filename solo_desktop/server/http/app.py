"""Streamable HTTP: the gate, then the SDK, with sessions that outlive the server.

The SDK forgets its sessions when it stops and then answers 404, which many clients never recover
from. So it keeps none here. A session id is only the name a client goes by, and this module
serves the little that needs one: the standing GET stream, DELETE and cancellation.
"""

from contextlib import nullcontext, suppress
from functools import partial
from http import HTTPStatus

import pydantic_core
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types import JSONRPCMessage, JSONRPCNotification, JSONRPCRequest
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message, Receive, Scope, Send

from solo_desktop.errors import SoloError
from solo_desktop.server.connections import Connections
from solo_desktop.server.http.calls import answer_call, is_plain_call
from solo_desktop.server.http.exchange import Exchange
from solo_desktop.server.http.gate import Gate, Refused
from solo_desktop.server.http.lines import Lines
from solo_desktop.server.http.listener import PATH
from solo_desktop.server.http.peer import SESSION_HEADER, new_session_id, peer_of
from solo_desktop.server.http.streams import NoticeStreams
from solo_desktop.server.peer import Line, Peer
from solo_desktop.server.protocol import TOOLS_CHANGED, Context, SoloServer
from solo_desktop.server.wire import Incoming, Unreadable


class HttpApp:
    def __init__(self, connections: Connections, gate: Gate) -> None:
        self._gate = gate
        self._server = SoloServer(connections, self)
        self._lines = Lines(connections)
        self._streams = NoticeStreams()
        self._exchanges: set[Exchange] = set()
        self._is_closing = False
        self.sdk = StreamableHTTPSessionManager(self._server, json_response=True, stateless=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._route(Request(scope, receive), send)
        except Refused as refusal:
            await refusal.response(scope, receive, send)
        except SoloError as error:
            await Refused(HTTPStatus.SERVICE_UNAVAILABLE, error).response(scope, receive, send)
        except Unreadable as refusal:
            status = HTTPStatus.BAD_REQUEST if refusal.answer["id"] is None else HTTPStatus.OK
            await JSONResponse(refusal.answer, status)(scope, receive, send)

    def peer(self, context: Context) -> Peer:
        return Exchange.of(context).peer

    async def has_left(self, context: Context) -> bool:
        return await self._has_left(Exchange.of(context))

    async def announce_tools(self) -> None:
        self._streams.notify(TOOLS_CHANGED)
        await self._server.announce_tools()

    def close(self) -> None:
        """End whatever would keep a response open."""
        self._is_closing = True
        self._lines.close()
        self._streams.close()
        self._server.listening.close()

    async def _has_left(self, exchange: Exchange) -> bool:
        return self._is_closing or exchange.is_cancelled or await exchange.request.is_disconnected()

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
        line = _line_of(peer_of(request, project_id))
        if request.method == "GET":
            with self._lines.streaming(line):
                await self._streams.serve(request.receive, send)
        else:
            self._end(line)
            await Response()(request.scope, request.receive, send)

    async def _post(self, request: Request, project_id: int, send: Send) -> None:
        body = Incoming()
        async for piece in request.stream():
            body.add(piece)
        message = body.message()
        if isinstance(message, JSONRPCRequest):
            peer = peer_of(request, project_id, message.params)
            await self._answer(Exchange(request, message, peer), body.data, send)
        else:
            self._cancel_if_asked(peer_of(request, project_id), message)
            await Response(status_code=HTTPStatus.ACCEPTED)(request.scope, request.receive, send)

    async def _answer(self, exchange: Exchange, body: bytes, send: Send) -> None:
        request, line = exchange.request, _line_of(exchange.peer)
        self._lines.heard_from(line)
        self._exchanges.add(exchange)
        try:
            if response := await self._own_response(exchange):
                await response(request.scope, request.receive, send)
                return
            is_stream = exchange.message.method == "subscriptions/listen"
            with self._lines.streaming(line) if is_stream else nullcontext():
                await self.sdk.handle_request(
                    request.scope, _replaying(body, request.receive), send
                )
        finally:
            self._exchanges.remove(exchange)

    async def _own_response(self, exchange: Exchange) -> Response | None:
        if is_plain_call(exchange):
            answer = await answer_call(self._server, exchange, partial(self._has_left, exchange))
        elif exchange.is_old:
            answer = await exchange.answer(self._server)
        else:
            return None
        response = Response(pydantic_core.to_json(answer), media_type="application/json")
        if exchange.message.method == "initialize" and "result" in answer:
            response.headers[SESSION_HEADER] = new_session_id(exchange.message.params)
        return response

    def _cancel_if_asked(self, peer: Peer, message: JSONRPCMessage) -> None:
        # Callers that share a name could share request ids too; they cancel by hanging up.
        match message:
            case JSONRPCNotification(
                method="notifications/cancelled", params={"requestId": request_id}
            ) if not _line_of(peer).is_anonymous:
                for exchange in self._exchanges:
                    if (exchange.peer.line, exchange.message.id) == (peer.line, request_id):
                        exchange.is_cancelled = True

    def _end(self, line: Line) -> None:
        for exchange in self._exchanges:
            if exchange.peer.line == line:
                exchange.is_cancelled = True
        self._lines.end(line)


def _line_of(peer: Peer) -> Line:
    assert peer.line is not None
    return peer.line


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
