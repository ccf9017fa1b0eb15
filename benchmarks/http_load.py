"""Calls a second from 32 HTTP clients on loopback. It fails if any call does.

python benchmarks/http_load.py
"""

import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from measuring import report
from plain_clients import (
    PROTOCOL,
    SOLO,
    STATELESS_PROTOCOL,
    Client,
    HttpClient,
    Sandbox,
    StatelessHttpClient,
)
from sample_data import BODY, fill

CLIENTS, CALLS, RUNS = 32, 30, 3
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


def median_rate(connect: Callable[[], Client], call: Call) -> int:
    return round(statistics.median(calls_a_second(connect, call) for _ in range(RUNS)))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        fill(sandbox, 1000)
        token = sandbox.run(*SOLO, "token")
        with sandbox.serving() as url:
            report(
                {
                    protocol: {
                        kind: median_rate(partial(client, url, token), call)
                        for kind, call in KINDS.items()
                    }
                    for protocol, client in PROTOCOLS.items()
                }
            )


if __name__ == "__main__":
    main()
