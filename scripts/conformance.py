"""Runs the MCP project's conformance suite against the HTTP server. See check_clients.py."""

import json
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from real_clients import CheckFailed, Target

NPM_PACKAGE = {"@modelcontextprotocol/conformance": "0.2.0-alpha.12"}
_IN_BOTH = ["dns-rebinding-protection", "prompts-list", "resources-list", "tools-list"]
# The other scenarios call the tools and prompts of the suite's example server, or test features
# that ours does not offer.
SCENARIOS = {
    "2025-11-25": [*_IN_BOTH, "ping", "server-initialize", "server-session-lifecycle"],
    "2026-07-28": [
        *_IN_BOTH,
        "caching",
        "http-header-validation",
        "sep-2164-resource-not-found",
        "server-stateless",
    ],
}
EXPECTED_FAILURES = {
    # Our session ids are never refused. See "Who is calling" in docs/mcp.md.
    "server-session-terminated-returns-404",
    # These three call tools that only the example server has.
    "sep-2575-missing-capability-http-400",
    "sep-2575-server-rejects-undeclared-capability",
    "sep-2575-server-sends-tools-list-changed-on-subscription",
}
_REQUEST_LINE = re.compile(rb"\A[A-Z]+ /\S* HTTP/1\.1\r\n")


def conformance(target: Target) -> str:
    if int(target.run("node", "--version").removeprefix("v").partition(".")[0]) < 22:
        raise CheckFailed("the suite needs Node 22 or later on the PATH")
    results = Path(target.environment["HOME"], "results")
    with with_token(target) as url:
        for version, scenarios in SCENARIOS.items():
            for scenario in scenarios:
                folder = results / version / scenario
                options = ("--url", url, "--spec-version", version, "--scenario", scenario)
                # It exits with 1 for an expected failure too, so its result files decide.
                with suppress(CheckFailed):
                    target.run(target.program("conformance"), "server", *options, "-o", str(folder))
                if not any(folder.rglob("checks.json")):
                    raise CheckFailed(f"{scenario} did not run for {version}")
    checks = [
        each for file in results.rglob("checks.json") for each in json.loads(file.read_bytes())
    ]
    failed = {check["id"] for check in checks if check["status"] in ("FAILURE", "WARNING")}
    if failed != EXPECTED_FAILURES:
        raise CheckFailed(f"not as expected: {', '.join(sorted(failed ^ EXPECTED_FAILURES))}")
    passed = [check for check in checks if check["status"] == "SUCCESS"]
    return f"{len(passed)} checks passed, and {len(failed)} failed as expected"


@contextmanager
def with_token(target: Target) -> Iterator[str]:
    """The suite cannot send a token, so it gets the URL of a relay on loopback that adds one."""
    port = urlsplit(target.url).port or 80
    header = f"Authorization: Bearer {target.token}\r\n".encode()

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                threading.Thread(target=self.pass_back, args=[server], daemon=True).start()
                while data := self.request.recv(1 << 16):
                    # The server checks the port in Host and Origin. Foreign hosts pass unchanged.
                    data = data.replace(own_host.encode(), f"127.0.0.1:{port}".encode())
                    server.sendall(_REQUEST_LINE.sub(lambda line: line[0] + header, data))
                server.shutdown(socket.SHUT_RDWR)

        def pass_back(self, server: socket.socket) -> None:
            with suppress(OSError):
                while data := server.recv(1 << 16):
                    self.request.sendall(data)
                self.request.shutdown(socket.SHUT_WR)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        own_host = f"127.0.0.1:{relay.server_address[1]}"
        threading.Thread(target=relay.serve_forever).start()
        try:
            yield f"http://{own_host}/mcp"
        finally:
            relay.shutdown()
