"""Answering a client's opening requests while the SDK is still being imported.

That import takes most of a second, and some clients hold their first prompt until they have the
tool list. The replies here are the SDK's own, which scripts/tool_docs.py records in `opening.json`.
Only the lists of tools and resources in them are filled in now. Any other request waits. The SDK is
then given all the input, so it ends up as if it had answered.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from solo_desktop.server.offer import Offer
from solo_desktop.server.stdio.streams import Streams

RECORDING = Path(__file__).with_name("opening.json")
# Stands for the request's id in a recorded reply.
ANY_ID = "<the request's id>"
_META = "io.modelcontextprotocol/"
_MOST_BYTES, _POLL_SECONDS = 1 << 16, 0.005

Json = dict[str, Any]


class Opening:
    def __init__(self, offer: Offer | None, resources: list[Json] | None) -> None:
        """If either is None, the request for that list waits for the SDK."""
        self._offer, self._resources = offer, resources
        self._recording = json.loads(RECORDING.read_bytes())
        self._handshake = ""
        self._is_stateless = False
        self.input = b""
        # What has been sent already, so that the SDK's copy of each is dropped.
        self.sent: list[Json] = []
        self.tool_names: list[str] | None = None

    def answer_while(self, is_loading: Callable[[], bool], streams: Streams) -> None:
        answered = 0
        with suppress(OSError):
            while streams.are_pipes and is_loading() and len(self.input) < _MOST_BYTES:
                if not _has_input(streams.source):
                    continue
                if not (chunk := os.read(streams.source, _MOST_BYTES)):
                    return
                self.input += chunk
                for line in self.input.split(b"\n")[answered:-1]:
                    answered += 1
                    if (replies := self.replies_to(line)) is None:
                        return
                    for reply in replies:
                        streams.write(f"{json.dumps(reply, separators=(',', ':'))}\n".encode())
                    self.sent += replies

    def replies_to(self, line: bytes) -> list[Json] | None:
        """None if this request, and so all that follow it, must wait for the SDK."""
        try:
            message = json.loads(line)
            json.dumps(message, ensure_ascii=False).encode()  # The SDK refuses lone surrogates.
        except (ValueError, RecursionError):
            return None
        match message:
            case {"jsonrpc": "2.0", "method": "notifications/initialized"} if "id" not in message:
                return []
            case {"jsonrpc": "2.0", "method": "resources/list"} if self._resources is None:
                return []  # It changes nothing, so later requests need not wait for it.
            case {"jsonrpc": "2.0", "method": str(method), "id": str() | int() as request_id}:
                reply = self._recorded(method, message.get("params", {}))
                if reply is not None and not isinstance(request_id, bool):
                    text = json.dumps(reply).replace(json.dumps(ANY_ID), json.dumps(request_id))
                    return self._filled_in(json.loads(text), method)
        return None

    def _recorded(self, method: str, params: object) -> Json | None:
        version, rest = self._version_of(method, params)
        recorded = self._recording["replies"].get(version, {}).get(method)
        if recorded is None or rest != recorded["params"]:
            return None
        self._is_stateless = not self._handshake and method != "initialize"
        self._handshake = version if method == "initialize" else self._handshake
        return dict(recorded["reply"])

    def _filled_in(self, reply: Json, method: str) -> list[Json] | None:
        # Claude Code and Gemini CLI use no tool of a server until they have this list too.
        if method == "resources/list":
            reply["result"]["resources"] = self._resources
        elif method == "tools/list":
            if self._offer is None:
                return None
            tools = reply["result"]["tools"] = [
                tool["definition"]
                for tool in self._recording["tools"]
                if self._offer.includes(tool["definition"]["name"], tool["group"], tool["listing"])
            ]
            self.tool_names = [tool["name"] for tool in tools]
        return [reply]

    def _version_of(self, method: str, params: object) -> tuple[str, Json]:
        """The request's protocol version, if it is well formed, and its other parameters."""
        if not isinstance(params, dict) or not isinstance(meta := params.get("_meta", {}), dict):
            return "", {}
        rest = {key: value for key, value in params.items() if key != "_meta"}
        # Codex asks for progress with each request. These replies report none.
        if method != "initialize" and isinstance(meta.get("progressToken"), int):
            del meta["progressToken"]
        if self._handshake:
            return self._handshake if method != "initialize" and not meta else "", rest
        if method == "initialize" and not (meta or self._is_stateless):
            about = (
                rest.pop(key, None) for key in ("protocolVersion", "capabilities", "clientInfo")
            )
        elif len(meta) == 3:
            keys = ("protocolVersion", "clientCapabilities", "clientInfo")
            about = (meta.get(_META + key) for key in keys)
        else:
            return "", {}
        match tuple(about):
            case (str(version), dict(capabilities), {"name": str(), "version": str()}):
                has_handshake = "initialize" in self._recording["replies"].get(version, {})
                is_usual = all(isinstance(each, dict) for each in capabilities.values())
                return version if is_usual and has_handshake == (
                    method == "initialize"
                ) else "", rest
        return "", {}


def _has_input(source: int) -> bool:
    """Waits only a moment, so that the SDK takes over as soon as it has loaded."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        waiting, *_ = _winapi.PeekNamedPipe(msvcrt.get_osfhandle(source), 0)
        time.sleep(0 if waiting else _POLL_SECONDS)
        return bool(waiting)
    import select

    return bool(select.select([source], [], [], _POLL_SECONDS)[0])
