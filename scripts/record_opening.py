"""Record what the SDK answers to a client's opening requests, for the stdio server to repeat."""

import asyncio
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mcp_types import CLIENT_CAPABILITIES_META_KEY, CLIENT_INFO_META_KEY, PROTOCOL_VERSION_META_KEY
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, SUPPORTED_PROTOCOL_VERSIONS

from solo_desktop.server.stdio.opening import ANY_ID, Json
from solo_desktop.server.stdio.pipes import Pipes
from solo_desktop.server.stdio.serving import StdioServer
from solo_desktop.server.tools import TOOLS
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

_CLIENT = {"name": "recorder", "version": "1"}
_LISTS: dict[str, Json] = {
    f"{kind}/list": {} for kind in ("tools", "prompts", "resources", "resources/templates")
}
_WITH_HANDSHAKE: dict[str, Json] = {"initialize": {}, **_LISTS}
_STATELESS: dict[str, Json] = {
    "server/discover": {},
    "subscriptions/listen": {"notifications": {"toolsListChanged": True}},
    **_LISTS,
}


def recording() -> str:
    replies = {}
    with tempfile.TemporaryDirectory() as folder, Store(Home(Path(folder, "home"))) as store:
        for version in SUPPORTED_PROTOCOL_VERSIONS:
            methods = _WITH_HANDSHAKE if version in HANDSHAKE_PROTOCOL_VERSIONS else _STATELESS
            answers = asyncio.run(ask_the_sdk(StdioServer(store, folder), list(requests(version))))
            replies[version] = {
                method: {"params": params, "reply": _without_particulars(answer, method)}
                for (method, params), answer in zip(methods.items(), answers, strict=True)
            }
    tools = [{"group": t.group, "listing": t.listing, "definition": t.definition()} for t in TOOLS]
    return json.dumps({"replies": replies, "tools": tools}, indent=1, ensure_ascii=False) + "\n"


def requests(version: str) -> Iterator[Json]:
    """A client's opening. Each request has its method as its id."""
    if version in HANDSHAKE_PROTOCOL_VERSIONS:
        hello = {"protocolVersion": version, "capabilities": {}, "clientInfo": _CLIENT}
        methods = _WITH_HANDSHAKE | {"initialize": hello}
    else:
        meta = {
            PROTOCOL_VERSION_META_KEY: version,
            CLIENT_INFO_META_KEY: _CLIENT,
            CLIENT_CAPABILITIES_META_KEY: {},
        }
        methods = {method: params | {"_meta": meta} for method, params in _STATELESS.items()}
    for method, params in methods.items():
        yield {"jsonrpc": "2.0", "id": f"id of {method}", "method": method, "params": params}


async def ask_the_sdk(server: StdioServer, messages: list[Json]) -> list[Json]:
    """The first thing that it sends after each message."""
    output: asyncio.Queue[bytes] = asyncio.Queue()
    pipes, options = Pipes(output.put_nowait), server.server.create_initialization_options()
    running = asyncio.create_task(server.server.run(pipes.received, pipes, options))
    answers = []
    for message in messages:
        pipes.feed(f"{json.dumps(message)}\n".encode())
        answers.append(json.loads(await output.get()))
    pipes.close()
    await running
    return answers


def _without_particulars(answer: Json, method: str) -> object:
    if method in ("tools/list", "resources/list"):
        answer["result"][method.removesuffix("/list")] = []
    return json.loads(json.dumps(answer).replace(json.dumps(f"id of {method}"), json.dumps(ANY_ID)))
