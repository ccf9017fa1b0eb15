"""32 HTTP clients on loopback, against Solo Desktop and an SDK server with empty handlers.

python benchmarks/http_load.py
"""

import asyncio
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from measuring import report
from plain_clients import (
    PROTOCOL,
    SOLO,
    STATELESS_PROTOCOL,
    Client,
    HttpClient,
    Json,
    Sandbox,
    StatelessHttpClient,
)
from sample_data import BODY, fill

CLIENTS, CALLS, RUNS = 32, 60, 7
PROTOCOLS = {PROTOCOL: HttpClient, STATELESS_PROTOCOL: StatelessHttpClient}
Call = Callable[[Client, int], object]
KINDS: dict[str, Call] = {
    "get": lambda mcp, n: mcp.text("todo_get", todo_id=n % 1000 + 1),
    "list": lambda mcp, _: mcp.text("todo_list", ready=True),
    "comment": lambda mcp, n: mcp.text("todo_comment_create", todo_id=n % 1000 + 1, body="Done."),
    "create": lambda mcp, n: mcp.text("todo_create", title=f"Follow up {n}", body=BODY),
}
_SINGLE = list(KINDS.values())
KINDS["all four in turn"] = lambda mcp, n: _SINGLE[(n + n // CALLS) % len(_SINGLE)](mcp, n)


def calls_a_second(connect: Callable[[], Client], call: Call) -> float:
    """Any refusal ends the benchmark."""
    gate = threading.Barrier(CLIENTS + 1, timeout=60)

    def client(number: int) -> None:
        with connect() as mcp:
            mcp.handshake()
            gate.wait()
            for each in range(CALLS):
                call(mcp, number * CALLS + each)

    with ThreadPoolExecutor(CLIENTS) as pool:
        running = pool.map(client, range(CLIENTS))
        gate.wait()
        began = time.perf_counter()
        list(running)
    return CLIENTS * CALLS / (time.perf_counter() - began)


def compare(ours: Callable[[], Client], empty: Callable[[], Client], call: Call) -> Json:
    runs = [(calls_a_second(ours, call), calls_a_second(empty, call)) for _ in range(RUNS)]
    solo, baseline = (round(statistics.median(each)) for each in zip(*runs, strict=True))
    return {"calls_a_second": solo, "empty_handlers": baseline, "share": round(solo / baseline, 2)}


async def serve_empty_handlers() -> None:
    """The SDK at its best: JSON responses, sessions, and no look-up of schemas."""
    import socket

    import uvicorn
    from mcp import types
    from mcp.server.lowlevel import Server
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[])

    async def call_tool(*_: Any) -> types.CallToolResult:
        return types.CallToolResult(content=[types.TextContent(type="text", text="{}")])

    server: Server[Any] = Server(
        "empty",
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        get_tool_input_schema=lambda *_: None,
    )
    manager = StreamableHTTPSessionManager(server, json_response=True)
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen(128)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    options: dict[str, Any] = {"interface": "asgi3", "lifespan": "off", "log_config": None}
    async with manager.run():
        config = uvicorn.Config(manager.handle_request, access_log=False, **options)
        await uvicorn.Server(config).serve([listener])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours, empty = Sandbox(Path(folder, "ours")), Sandbox(Path(folder, "empty"))
        fill(ours, 1000)
        token = ours.run(*SOLO, "token")
        with ours.serving() as url, empty.serving([sys.executable, __file__, "empty"]) as other:
            shares = {}
            for protocol, client in PROTOCOLS.items():
                clients = partial(client, url, token), partial(client, other)
                shares[protocol] = {kind: compare(*clients, call) for kind, call in KINDS.items()}
            report(shares)


if __name__ == "__main__":
    asyncio.run(serve_empty_handlers()) if sys.argv[1:] == ["empty"] else main()
