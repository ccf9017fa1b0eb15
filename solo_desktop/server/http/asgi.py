"""Small adapters between a raw ASGI request and the SDK."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from solo_desktop.server.wire import Incoming


def fill_in_media_types(scope: Scope) -> None:
    """The SDK insists on these two headers, but scripts that leave them out must keep working."""
    headers = MutableHeaders(scope=scope)
    headers["content-type"] = "application/json"
    headers["accept"] = "application/json, text/event-stream"


async def body_of(request: Request) -> Incoming:
    body = Incoming()
    async for piece in request.stream():
        body.add(piece)
    return body


def replaying(body: bytes, receive: Receive) -> Receive:
    """Lets the SDK read a body that has already been read here."""
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def adding_header(send: Send, name: str, value: str) -> Send:
    """Adds the header to the response, unless that is an error."""

    async def send_with_header(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == HTTPStatus.OK:
            MutableHeaders(scope=message)[name] = value
        await send(message)

    return send_with_header


async def response_body(respond: Callable[[Send], Awaitable[None]]) -> bytes:
    """The body that `respond` would have sent to the client."""
    body = bytearray()

    async def keep(message: Message) -> None:
        body.extend(message.get("body", b""))

    await respond(keep)
    return bytes(body)
