"""One HTTP request in hand, and the SDK's answer to it for protocols older than 2026-07-28."""

from dataclasses import dataclass
from typing import Any

import anyio
from mcp.server.connection import Connection
from mcp.server.runner import ServerRunner, modern_error_data
from mcp.shared.exceptions import NoBackChannelError
from mcp.shared.message import ServerMessageMetadata
from mcp.shared.transport_context import TransportContext
from mcp_types import DEFAULT_NEGOTIATED_VERSION, JSONRPCRequest
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.requests import Request

from solo_desktop.server.peer import Peer
from solo_desktop.server.protocol import Context, SoloServer

_IN_SCOPE = "solo.exchange"


@dataclass(eq=False)
class Exchange:
    request: Request
    message: JSONRPCRequest
    peer: Peer
    is_cancelled: bool = False

    def __post_init__(self) -> None:
        self.request.scope[_IN_SCOPE] = self
        self.version = self.request.headers.get("mcp-protocol-version", DEFAULT_NEGOTIATED_VERSION)

    @staticmethod
    def of(context: Context) -> "Exchange":
        assert context.request is not None
        exchange: Exchange = context.request.scope[_IN_SCOPE]
        return exchange

    @property
    def is_old(self) -> bool:
        return self.version in HANDSHAKE_PROTOCOL_VERSIONS

    async def answer(self, server: SoloServer) -> dict[str, Any]:
        """The SDK's stateless transport does the same, but builds streams and tasks each time."""
        runner = ServerRunner(server, Connection.from_envelope(self.version, None, None), None)
        message = self.message
        answer = {"jsonrpc": "2.0", "id": message.id}
        try:
            result = await runner.on_request(_OneWay(self), message.method, message.params)
        except Exception as error:
            return {**answer, "error": modern_error_data(error).model_dump(exclude_none=True)}
        return {**answer, "result": result}


class _OneWay:
    """The SDK's `DispatchContext`. A JSON response has room for nothing but the answer."""

    transport = TransportContext(kind="streamable-http", can_send_request=False)
    can_send_request = False

    def __init__(self, exchange: Exchange) -> None:
        self.request_id = exchange.message.id
        self.message_metadata = ServerMessageMetadata(request_context=exchange.request)
        self.cancel_requested = anyio.Event()

    async def send_raw_request(self, method: str, *_: Any, **__: Any) -> dict[str, Any]:
        raise NoBackChannelError(method)

    async def notify(self, *_: Any, **__: Any) -> None:
        pass

    progress = notify
