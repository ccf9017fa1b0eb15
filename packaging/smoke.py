"""Smoke-test a built or installed bundle, in a throwaway home. On Linux it needs X and xdotool."""

import argparse
import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from desktop import ask_to_quit, shows_window
from layout import COMMAND, VERSION, WINDOWED
from solo_desktop.__main__ import COMMANDS
from solo_desktop.diagrams import DRAW_DIAGRAM
from solo_desktop.diagrams.request import DiagramRequest, DrawnDiagram

PATIENCE = 90
OVER_STDIO = "Přidat 登录 ✅"
OVER_HTTP = "Made over HTTP"


class Bundle:
    def __init__(self, folder: Path, scratch: Path) -> None:
        suffix = ".exe" if os.name == "nt" else ""
        self.command = folder / f"{COMMAND}{suffix}"
        self.windowed = folder / f"{WINDOWED}{suffix}"
        self.user = scratch / "user"
        self.project = scratch / "my project"
        self.user.mkdir()
        (self.project / ".git").mkdir(parents=True)
        foreign = ("PYTHON", "XDG_", "CLAUDE_", "CODEX_", "SOLO_", "QT_")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(foreign)},
            **dict.fromkeys(("HOME", "USERPROFILE"), str(self.user)),
            "SOLO_DESKTOP_HOME": str(scratch / "home"),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }

    def run(self, *arguments: str, given: str = "") -> str:
        result = subprocess.run(
            [self.command, *arguments],
            input=given,
            capture_output=True,
            encoding="utf-8",
            env=self.environment,
            cwd=self.project,
            timeout=PATIENCE,
        )
        if result.returncode:
            sys.exit(f"FAILED: {' '.join(arguments)}\n{result.stdout}{result.stderr}")
        return result.stdout

    def open(self, *arguments: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([self.windowed, *arguments], env=self.environment, cwd=self.user)


def smoke(bundle: Bundle) -> None:
    expect(f"it is version {VERSION}", bundle.run("--version").split()[-1] == VERSION)
    expect("every command loads", all("usage" in bundle.run(name, "--help") for name in COMMANDS))
    created = asyncio.run(create_over_stdio(bundle))
    expect("a tool answers over stdio, with the window closed", "todo_id" in created)
    expect("a diagram is drawn", draws_a_diagram(bundle))
    port = free_port()
    bundle.run("config", "set", "port", str(port))
    window = bundle.open()
    try:
        use_window(bundle, window, port, created["todo_id"])
    finally:
        window.kill()
    event = {"cwd": str(bundle.project), "session_id": "smoke", "hook_event_name": "SessionStart"}
    answer = json.loads(bundle.run("context", "--hook", "claude", given=json.dumps(event)))
    context = answer["hookSpecificOutput"]["additionalContext"]
    expect("the context hook tells of both todos", OVER_STDIO in context and OVER_HTTP in context)


def use_window(bundle: Bundle, window: subprocess.Popen[bytes], port: int, todo_id: int) -> None:
    expect("the window opens", eventually(window, lambda: shows_window(window) and listens(port)))
    titles = asyncio.run(create_and_list_over_http(port, bundle.run("token").strip()))
    expect("tools answer over HTTP, from the same data", titles == {OVER_STDIO, OVER_HTTP})
    link = bundle.open(f"solo-desktop://project/1/todo/{todo_id}")
    expect("a link is handed to the open window", link.wait(PATIENCE) == 0)
    ask_to_quit(window)
    expect("it quits cleanly", window.wait(PATIENCE) == 0 and not listens(port))


def draws_a_diagram(bundle: Bundle) -> bool:
    request = DiagramRequest("graph TD; A --> B", False, {"canvas": "#ffffff"}, 1, 10**6)
    output = subprocess.check_output(
        [str(bundle.command), DRAW_DIAGRAM],
        input=request.encoded(),
        env=bundle.environment,
        timeout=PATIENCE,
    )
    return DrawnDiagram.decoded(output).png.startswith(b"\x89PNG")


async def create_over_stdio(bundle: Bundle) -> Any:
    server = StdioServerParameters(
        command=str(bundle.command), args=["mcp"], env=bundle.environment, cwd=bundle.project
    )
    async with Client(server, read_timeout_seconds=PATIENCE) as client:
        return await call(client, "todo_create", title=OVER_STDIO)


async def create_and_list_over_http(port: int, token: str) -> set[str]:
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx2.AsyncClient(headers=headers, timeout=PATIENCE, trust_env=False) as http:
        transport = streamable_http_client(f"http://127.0.0.1:{port}/mcp", http_client=http)
        async with Client(transport) as client:
            await call(client, "todo_create", title=OVER_HTTP)
            return {todo["title"] for todo in (await call(client, "todo_list"))["todos"]}


async def call(client: Client, tool: str, **arguments: str) -> Any:
    result = await client.call_tool(tool, arguments)
    text = "".join(block.text for block in result.content if block.type == "text")
    if result.is_error:
        raise RuntimeError(f"{tool}: {text}")
    return json.loads(text)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def eventually(process: subprocess.Popen[bytes], holds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if holds():
            return True
        time.sleep(0.1)
    return False


def expect(claim: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds the two executables")
    folder = parser.parse_args().folder.absolute()
    with tempfile.TemporaryDirectory(prefix="solo-smoke-", ignore_cleanup_errors=True) as scratch:
        smoke(Bundle(folder, Path(scratch).resolve()))
