"""Who a request is from, as far as its transport can tell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from solo_desktop.server.declaration import Listing

CLIENT_INFO = "io.modelcontextprotocol/clientInfo"
LABEL_LENGTH = 64


@dataclass(frozen=True)
class Line:
    """One HTTP client: a session id, else an X-Solo-Agent name, else a client's name."""

    project_id: int
    key: str
    is_anonymous: bool = False


@dataclass(frozen=True)
class Peer:
    client: str
    name: str = ""
    conversation: str = ""
    listing: Listing | None = None
    line: Line | None = None


def label(value: object) -> str:
    """A name or id from a client, made one short printable line."""
    if not isinstance(value, str):
        return ""
    text = value[: LABEL_LENGTH * 2]
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(text.split())[:LABEL_LENGTH]


def client_in(params: Mapping[str, Any] | None) -> str:
    """The client's name, from `initialize` or, since protocol 2026-07-28, from any request."""
    match params:
        case {"clientInfo": {"name": name}}:
            return label(name)
        case {"_meta": dict(meta)} if isinstance(info := meta.get(CLIENT_INFO), dict):
            return label(info.get("name"))
    return ""


def thread_in(params: Mapping[str, Any] | None) -> str:
    """Codex serves several conversations through one connection, and names them here."""
    match params:
        case {"_meta": {"threadId": thread}}:
            return label(thread)
    return ""
