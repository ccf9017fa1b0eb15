"""Blocking MCP clients with no SDK in them, so that a measurement times only the server."""

import http.client
import json
import os
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

Json = dict[str, Any]
PROTOCOL, STATELESS_PROTOCOL = "2025-06-18", "2026-07-28"
_CLIENT = {"name": "benchmark", "version": "1"}
SOLO = [sys.executable, "-m", "solo_desktop"]
# No server outlives this, so that no benchmark can hang.
LONGEST_LIFE_SECONDS = 1500


class GoneError(Exception):
    """The server ended before it replied."""


class RefusedError(Exception):
    """The server replied with an error, or with the wrong thing."""


class Client(ABC):
    def __init__(self) -> None:
        self._last_id = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def handshake(self) -> list[Json]:
        self._request("initialize", protocolVersion=PROTOCOL, capabilities={}, clientInfo=_CLIENT)
        self._exchange({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return list(self._request("tools/list")["tools"])

    def text(self, tool: str, /, **arguments: object) -> str:
        result = self._request("tools/call", name=tool, arguments=arguments)
        text = "\n".join(part.get("text", "") for part in result.get("content", []))
        if result.get("isError"):
            raise RefusedError(text[:400])
        return text

    def call(self, tool: str, /, **arguments: object) -> Any:
        return json.loads(self.text(tool, **arguments))

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _exchange(self, message: Json) -> Json: ...

    def _request(self, method: str, /, **params: object) -> Json:
        self._last_id += 1
        message = {"jsonrpc": "2.0", "id": self._last_id, "method": method, "params": params}
        reply = self._exchange(message)
        if "error" in reply:
            raise RefusedError(str(reply["error"])[:400])
        return dict(reply["result"])


class StdioClient(Client):
    def __init__(self, command: Sequence[str], folder: Path, env: Mapping[str, str]) -> None:
        super().__init__()
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        assert self.process.stdin and self.process.stdout
        self._stdin, self._stdout = self.process.stdin, self.process.stdout
        self._watchdog = threading.Timer(LONGEST_LIFE_SECONDS, self.process.kill)
        self._watchdog.start()

    def close(self) -> None:
        self._watchdog.cancel()
        with suppress(OSError):
            self._stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=5)
        self.process.kill()
        self.process.wait()
        self._stdout.close()

    def _exchange(self, message: Json) -> Json:
        self._send(message)
        while "id" in message:
            line = self._stdout.readline()
            if not line.endswith(b"\n"):
                raise GoneError
            # One peer prints a banner on its protocol pipe.
            received = json.loads(line) if line.startswith(b"{") else {}
            if "method" in received and "id" in received:
                self._send({"jsonrpc": "2.0", "id": received["id"], "result": {}})
            elif received.get("id") == message["id"]:
                return received
        return {}

    def _send(self, message: Json) -> None:
        try:
            self._stdin.write(json.dumps(message).encode() + b"\n")
            self._stdin.flush()
        except OSError as error:
            raise GoneError from error


class HttpClient(Client):
    def __init__(self, url: str, token: str = "") -> None:
        super().__init__()
        self._connection = http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=90)
        self._headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": PROTOCOL,
        }

    def close(self) -> None:
        self._connection.close()

    def _exchange(self, message: Json) -> Json:
        self._connection.request("POST", "/mcp", json.dumps(message).encode(), self._headers)
        response = self._connection.getresponse()
        body = response.read()
        if response.status >= 300:
            raise RefusedError(f"{response.status} {body[:400]!r}")
        if session := response.getheader("Mcp-Session-Id"):
            self._headers["Mcp-Session-Id"] = session
        return json.loads(body) if body else {}


class StatelessHttpClient(HttpClient):
    """The newest protocol has no handshake, and each request says who sends it."""

    def handshake(self) -> list[Json]:
        self._headers |= {"MCP-Protocol-Version": STATELESS_PROTOCOL, "X-Solo-Agent": f"{id(self)}"}
        return list(self._request("tools/list")["tools"])

    def _exchange(self, message: Json) -> Json:
        about = {
            "protocolVersion": STATELESS_PROTOCOL,
            "clientInfo": _CLIENT,
            "clientCapabilities": {},
        }
        params = message["params"]
        params["_meta"] = {f"io.modelcontextprotocol/{key}": each for key, each in about.items()}
        self._headers["Mcp-Method"] = message["method"]
        if "name" in params:
            self._headers["Mcp-Name"] = params["name"]
        return super()._exchange(message)


class Sandbox:
    """A throwaway home and project, and the ways to reach them."""

    def __init__(self, path: Path) -> None:
        self.home, self.folder = path / "home", path / "project"
        self.data = self.home / "solo"
        for folder in (self.home, self.folder):
            folder.mkdir(parents=True, exist_ok=True)
        passed = ("PATH", "SYSTEMROOT", "DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM", "PYTHONPATH")
        self.env = {name: os.environ[name] for name in passed if name in os.environ} | {
            **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(self.home)),
            "SOLO_DESKTOP_HOME": str(self.data),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
            "DO_NOT_TRACK": "1",
        }

    def run(self, *command: str) -> str:
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            check=True,
            capture_output=True,
            encoding="utf-8",
        ).stdout.strip()

    def stdio(self) -> StdioClient:
        return StdioClient([*SOLO, "mcp"], self.folder, self.env)

    @contextmanager
    def serving(self, command: Sequence[str] = (*SOLO, "serve", "--port", "0")) -> Iterator[str]:
        """Run a program that prints a line when it is ready, and yield that line."""
        with subprocess.Popen(
            command,
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as self.server:
            try:
                assert self.server.stdout
                yield self.server.stdout.readline().decode().strip()
            finally:
                self.server.terminate()
