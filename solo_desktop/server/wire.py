"""Reading one JSON-RPC message, and answering bytes that are not one.

The SDK answers those with a bare "Parse error", or drops them and leaves the caller waiting.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pydantic_core
from mcp_types import (
    INVALID_REQUEST,
    PARSE_ERROR,
    JSONRPCMessage,
    JSONRPCNotification,
    jsonrpc_message_adapter,
)

from solo_desktop.errors import SoloError
from solo_desktop.server.replies import failure

REQUEST_BYTES = 4 * 1024 * 1024
EDGE_BYTES = 512
# The only protocol in which clients may send several messages as one JSON array.
BATCH_VERSION = "2025-03-26"
LARGEST_BATCH = 100

# These find `id` and `method` in a message that cannot be parsed. Clients put them before or after
# `params`, so they are near one of the two ends.
_MEMBER = rb'\s*"(\w+)"\s*:\s*("(?:[ !#-\[\]-~])*"|-?(?:0|[1-9][0-9]{0,17}))\s*'
_LEADING = re.compile(rb"\s*\{(?:" + _MEMBER + rb",)*")
_TRAILING = re.compile(rb"(?:," + _MEMBER + rb")+\}\s*\Z")


class Unreadable(Exception):
    """`answer` is the JSON-RPC reply. Its id is None if none could be found in the bytes."""

    def __init__(self, answer: dict[str, Any]) -> None:
        self.answer = answer


class Incoming:
    """One message as it arrives in pieces. Of an oversized one, only both ends are kept."""

    def __init__(self, data: bytes = b"") -> None:
        self._data = bytearray(data)
        self._oversized = False

    def add(self, piece: bytes) -> None:
        self._data += piece
        if self._oversized or len(self._data) > REQUEST_BYTES:
            self._oversized = True
            del self._data[EDGE_BYTES:-EDGE_BYTES]

    @property
    def data(self) -> bytes:
        return bytes(self._data)

    def is_blank(self) -> bool:
        return not self._data or self._data.isspace()

    def batch(self) -> list["Incoming"]:
        """Its messages if it is a batch, else none. The SDK reads no batches, so we split them."""
        if not self._oversized and self._data.lstrip().startswith(b"["):
            with suppress(ValueError):
                items = pydantic_core.from_json(self._data)
                if len(items) <= LARGEST_BATCH:
                    return [Incoming(pydantic_core.to_json(item)) for item in items]
        return []

    def message(self) -> JSONRPCMessage:
        if self._oversized:
            text = "A request may be at most 4 MiB. Send the text in smaller parts."
            raise self._refusal(INVALID_REQUEST, SoloError("too_large", text, limit=REQUEST_BYTES))
        try:
            decoded = pydantic_core.from_json(self._data)
        except ValueError as error:
            text = (
                f"The request cannot be read as JSON in UTF-8 ({error}). Look for half a surrogate "
                "pair, such as a cut emoji, very deep nesting or an enormous number, and resend."
            )
            raise self._refusal(PARSE_ERROR, SoloError("invalid", text)) from None
        return self._validated(decoded)

    def _validated(self, decoded: Any) -> JSONRPCMessage:
        try:
            message = jsonrpc_message_adapter.validate_python(decoded, by_name=False)
        except ValueError:
            message = None
        # A request whose id is unusable validates as a notification, and would get no reply.
        if message is None or (
            isinstance(message, JSONRPCNotification)
            and not message.method.startswith("notifications/")
        ):
            text = "Send one JSON-RPC 2.0 object: jsonrpc, id, method, and params as an object."
            raise self._refusal(INVALID_REQUEST, SoloError("invalid", text))
        return message

    def _refusal(self, code: int, error: SoloError) -> Unreadable:
        members = _outer_members(self.data)
        answer = {"jsonrpc": "2.0", "id": members.get("id")}
        if members.get("method") == "tools/call" and "id" in members:
            # Answer as the tool would, because many clients hide protocol errors from the model.
            return Unreadable({**answer, "result": failure(error).for_protocol()})
        return Unreadable({**answer, "error": {"code": code, "message": error.message}})


def batch_answer(answers: Iterable[bytes]) -> bytes:
    return b"[" + b",".join(answers) + b"]"


def _outer_members(data: bytes) -> dict[str, Any]:
    ends = (_LEADING.match(data[:EDGE_BYTES]), _TRAILING.search(data[-EDGE_BYTES:]))
    members = b"".join(end[0] for end in ends if end)
    return {name.decode(): json.loads(value) for name, value in re.findall(_MEMBER, members)}
