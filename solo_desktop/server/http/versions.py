"""The rules about a request's protocol version that the SDK leaves to us."""

from http import HTTPStatus

from mcp_types import (
    DEFAULT_NEGOTIATED_VERSION,
    HEADER_MISMATCH,
    PROTOCOL_VERSION_META_KEY,
    JSONRPCRequest,
)
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response

from solo_desktop.errors import SoloError
from solo_desktop.server.http.gate import Refused

_KNOWN = (*HANDSHAKE_PROTOCOL_VERSIONS, *MODERN_PROTOCOL_VERSIONS)


def version_of(headers: Headers) -> str:
    return headers.get("mcp-protocol-version", DEFAULT_NEGOTIATED_VERSION)


def is_old(version: object) -> bool:
    """Whether it is from before 2026-07-28, and so has a handshake and sessions."""
    return version in HANDSHAKE_PROTOCOL_VERSIONS


def require_known(version: str) -> None:
    if version not in _KNOWN:
        text = f"The header MCP-Protocol-Version must be one of {', '.join(_KNOWN)}."
        raise Refused(HTTPStatus.BAD_REQUEST, SoloError("invalid", text))


def mismatch(version: str, request: JSONRPCRequest) -> Response | None:
    """The refusal for a request whose body names a new protocol while its header does not.

    The SDK chooses the protocol by the header alone, and would run it under the old rules.
    """
    meta = (request.params or {}).get("_meta")
    in_body = meta.get(PROTOCOL_VERSION_META_KEY) if isinstance(meta, dict) else None
    if not is_old(version) or in_body is None or is_old(in_body):
        return None
    text = "Send the header MCP-Protocol-Version, with the version that params._meta names."
    error = {"code": HEADER_MISMATCH, "message": text}
    return JSONResponse(
        {"jsonrpc": "2.0", "id": request.id, "error": error}, HTTPStatus.BAD_REQUEST
    )
