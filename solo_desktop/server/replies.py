"""A tool's result as clients get it. Its text is never over the size cap."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_json

from solo_desktop.errors import SoloError
from solo_desktop.server.declaration import ImageReply, Reply

REPLY_BYTES = 32 * 1024
CUT = "…[cut]"
CUT_HINT = "This reply was cut to fit 32 KiB. Ask for less at a time, with offset and limit."


@dataclass(frozen=True)
class ToolResult:
    text: str
    is_error: bool = False
    # Only a JSON object can take more keys. Other replies get their mail in a second block.
    is_object: bool = True
    second_block: str = ""
    image: ImageReply | None = None

    def for_protocol(self) -> dict[str, Any]:
        texts = [self.text, self.second_block] if self.second_block else [self.text]
        content = [{"type": "text", "text": text} for text in texts]
        if self.image:
            data = b64encode(self.image.data).decode()
            content.append({"type": "image", "data": data, "mimeType": self.image.mime_type})
        return {"content": content, "isError": self.is_error, "resultType": "complete"}

    def has_room_for(self, more_bytes: int) -> bool:
        return size(self.text) + more_bytes <= REPLY_BYTES

    def with_mail(self, mail: Mapping[str, Sequence[object]]) -> "ToolResult":
        if not mail:
            return self
        if not self.is_object:
            return replace(self, second_block=compact(mail))
        reply = json.loads(self.text)
        joined = {key: [*reply.get(key, ()), *pieces] for key, pieces in mail.items()}
        return replace(self, text=compact(reply | joined))


def success(reply: Reply) -> ToolResult:
    if isinstance(reply, ImageReply):
        return ToolResult(_fitted(reply.facts), image=reply)
    return ToolResult(_fitted(reply), is_object=isinstance(reply, Mapping))


def failure(error: SoloError) -> ToolResult:
    return ToolResult(_fitted(error_body(error)), is_error=True)


def error_body(error: SoloError) -> dict[str, object]:
    return {"error": error.code, "message": error.for_agent, **error.facts}


def compact(value: object) -> str:
    try:
        # Several times quicker than `json`, but it refuses lone surrogates (see `_encodable`).
        return to_json(value).decode()
    except ValueError:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def size(text: str) -> int:
    return len(text.encode("utf-8", "replace"))


def _fitted(reply: Mapping[str, object] | Sequence[object] | str) -> str:
    """Cut a reply that is over the cap. Tools page their own, so this should seldom happen."""
    text = _encodable(reply if isinstance(reply, str) else compact(reply))
    if size(text) <= REPLY_BYTES:
        return text
    if isinstance(reply, str):
        room = REPLY_BYTES - size(f"{CUT}\n{CUT_HINT}")
        return f"{text.encode()[:room].decode(errors='ignore')}{CUT}\n{CUT_HINT}"
    whole = reply if isinstance(reply, Mapping) else {"items": reply, "total": len(reply)}
    longest = REPLY_BYTES
    while size(text) > REPLY_BYTES:
        longest = longest * 3 // 4
        text = _encodable(compact({**_cut(whole, longest), "partial": True, "hint": CUT_HINT}))
    return text


def _cut(value: Any, longest: int) -> Any:
    """`value` with no text over `longest` characters, and with lists cut in proportion."""
    if isinstance(value, str):
        return value if len(value) <= max(longest, 40) else value[:longest] + CUT
    if isinstance(value, Mapping):
        entries = list(value.items())[: max(longest // 4, 1)]
        return {key: _cut(item, longest) for key, item in entries}
    if isinstance(value, Sequence):
        return [_cut(item, longest) for item in value[: longest // 16]]
    return value


def _encodable(text: str) -> str:
    """A file name that is not UTF-8 reaches Python with lone surrogates, which UTF-8 forbids."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode("utf-8")
