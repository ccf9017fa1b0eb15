"""Who is calling over HTTP: the session id, else X-Solo-Agent, else the client's name."""

import secrets
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, unquote

from starlette.requests import Request

from solo_desktop.errors import SoloError
from solo_desktop.server.declaration import LISTINGS, Listing
from solo_desktop.server.http.gate import Refused
from solo_desktop.server.peer import Line, Peer, client_in, label, thread_in

SESSION_HEADER = "mcp-session-id"
AGENT_HEADER = "x-solo-agent"


def new_session_id(params: Mapping[str, Any] | None) -> str:
    """It carries the client's name, which is sent only once and must outlive this process."""
    return f"{secrets.token_hex(16)}.{quote(client_in(params), safe='')}"


def peer_of(request: Request, project_id: int, params: Mapping[str, Any] | None = None) -> Peer:
    session, _, introduced = request.headers.get(SESSION_HEADER, "").partition(".")
    client = label(unquote(introduced)) or client_in(params)
    # Starlette reads headers as Latin-1; clients write UTF-8.
    name = label(request.headers.get(AGENT_HEADER, "").encode("latin-1").decode(errors="replace"))
    if session:
        line = Line(project_id, f"http-session:{label(session)}")
    elif name:
        line = Line(project_id, f"http-agent:{name}")
    else:
        line = Line(project_id, f"http-client:{client}", is_anonymous=True)
    return Peer(client, name, thread_in(params), _listing(request), line)


def _listing(request: Request) -> Listing | None:
    if not request.scope["query_string"]:
        return None
    chosen = request.query_params.get("tools", "").lower()
    for listing in LISTINGS:
        if listing == chosen:
            return listing
    if chosen:
        text = f"?tools= must be one of {', '.join(LISTINGS)}."
        raise Refused(HTTPStatus.BAD_REQUEST, SoloError("invalid", text))
    return None
