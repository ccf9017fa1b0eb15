"""Asking a client for its workspace folders, when it started us somewhere else."""

import asyncio
from contextlib import suppress
from pathlib import Path

import mcp_types
from mcp.shared.exceptions import MCPError
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from pydantic_core import ValidationError

from solo_desktop.core.projects.likely import choose_root, is_no_project_folder
from solo_desktop.server.connections import Connections
from solo_desktop.server.protocol import RequestContext, Result
from solo_desktop.store.database import Store

_PATIENCE_SECONDS = 5
_INPUT_NAME = "roots"


class Roots:
    """The client is asked once, and only if the working folder is no project and no repository."""

    def __init__(self, store: Store, connections: Connections, folder: Path) -> None:
        self._store, self._connections, self._folder = store, connections, folder
        self._is_settled = False
        self._asking = asyncio.Lock()

    async def settle(self, context: RequestContext) -> Result | None:
        """Returns the reply to send instead, where the protocol asks through a reply."""
        capabilities = context.session.client_capabilities
        if self._is_settled or not capabilities or capabilities.roots is None:
            return None
        async with self._asking:
            if self._is_settled or not is_no_project_folder(self._store, self._folder):
                self._is_settled = True
            elif context.session.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS:
                self._use(await _ask(context))
            elif (context.params or {}).get("inputResponses") is not None:
                self._use(_answer_in(context))
            elif context.method == "tools/call":
                asked = {_INPUT_NAME: {"method": "roots/list"}}
                return {"resultType": "input_required", "inputRequests": asked}
        return None

    def _use(self, roots: list[mcp_types.Root]) -> None:
        self._is_settled = True
        if root := choose_root(self._store, self._folder, [str(each.uri) for each in roots]):
            self._connections.move_to(root)


async def _ask(context: RequestContext) -> list[mcp_types.Root]:
    with suppress(MCPError, TimeoutError, ValidationError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            request = mcp_types.ListRootsRequest()
            return (await context.session.send_request(request, mcp_types.ListRootsResult)).roots
    return []


def _answer_in(context: RequestContext) -> list[mcp_types.Root]:
    with suppress(ValidationError):
        answer = (context.params or {})["inputResponses"].get(_INPUT_NAME)
        return mcp_types.ListRootsResult.model_validate(answer).roots
    return []
