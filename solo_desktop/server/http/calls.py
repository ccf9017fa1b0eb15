"""A short way for the commonest request: a tool call that the SDK would find nothing wrong with.

The SDK parses and validates a call and its result several times over, which takes longer than
most tools do. Its own checks decide what comes this way, and it answers all the rest.
"""

from typing import Any

from mcp.server.streamable_http import check_accept_headers
from mcp.shared.inbound import (
    InboundModernRoute,
    classify_inbound_request,
    find_duplicated_routing_header,
)
from mcp_types import SERVER_INFO_META_KEY, CallToolRequestParams
from mcp_types.methods import validate_client_request

from solo_desktop.server.dispatch import HasLeft
from solo_desktop.server.http.exchange import Exchange
from solo_desktop.server.protocol import SoloServer

_PLAIN_PARAMS = {"name", "arguments", "_meta"}


def is_plain_call(exchange: Exchange) -> bool:
    method, params = exchange.message.method, exchange.message.params
    if method != "tools/call" or not params or not params.keys() <= _PLAIN_PARAMS:
        return False
    if not (exchange.is_old or _has_right_headers(exchange)):
        return False
    try:
        validate_client_request(method, exchange.version, params)
        CallToolRequestParams.model_validate(params, by_name=False)
    except ValueError:
        return False
    return True


async def answer_call(server: SoloServer, exchange: Exchange, has_left: HasLeft) -> dict[str, Any]:
    params = exchange.message.params or {}
    outcome = await server.call(exchange.peer, params["name"], params.get("arguments"), has_left)
    result = outcome.result()
    if not exchange.is_old:
        result |= {"resultType": "complete", "_meta": {SERVER_INFO_META_KEY: server.stamp}}
    return {"jsonrpc": "2.0", "id": exchange.message.id, "result": result}


def _has_right_headers(exchange: Exchange) -> bool:
    """Since protocol 2026-07-28, they repeat what the body says."""
    pairs, message = exchange.request.headers.items(), exchange.message
    headers, body = dict(reversed(pairs)), {"method": message.method, "params": message.params}
    accepts_json, _ = check_accept_headers(exchange.request)
    return (
        accepts_json
        and headers.get("content-type", "").startswith("application/json")
        and find_duplicated_routing_header(pairs) is None
        and isinstance(classify_inbound_request(body, headers=headers), InboundModernRoute)
    )
