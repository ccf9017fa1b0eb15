"""Smoke-test a built or installed bundle, in a throwaway home.

It needs git 2.38 or later, and on Linux X and xdotool.
"""

import argparse
import asyncio
import json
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

from built_app import PATIENCE, BuiltApp
from desktop import ask_to_quit, shows_window
from layout import VERSION
from solo_desktop.__main__ import COMMANDS
from solo_desktop.diagrams import DRAW_DIAGRAM
from solo_desktop.diagrams.request import DiagramRequest, DrawnDiagram

OVER_STDIO = "Přidat 登录 ✅"
OVER_HTTP = "Made over HTTP"
GREETING = "Dobrý den, 世界"


def smoke(bundle: BuiltApp) -> None:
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
    use_hooks(bundle)
    ask_a_question(bundle)
    run_a_worker(bundle)


def use_window(bundle: BuiltApp, window: subprocess.Popen[bytes], port: int, todo_id: int) -> None:
    expect("the window opens", eventually(window, lambda: shows_window(window) and listens(port)))
    titles = asyncio.run(create_and_list_over_http(port, bundle.run("token").strip()))
    expect("tools answer over HTTP, from the same data", titles == {OVER_STDIO, OVER_HTTP})
    link = bundle.open(f"solo-desktop://project/1/todo/{todo_id}")
    expect("a link is handed to the open window", link.wait(PATIENCE) == 0)
    ask_to_quit(window)
    expect("it quits cleanly", window.wait(PATIENCE) == 0 and not listens(port))


def use_hooks(bundle: BuiltApp) -> None:
    def answer(command: list[str], event: str) -> str:
        given = {"cwd": str(bundle.project), "session_id": "smoke", "hook_event_name": event}
        return bundle.run(*command, "claude", given=json.dumps(given))

    for command in (["hook"], ["context", "--hook"]):
        said = json.loads(answer(command, "SessionStart"))["hookSpecificOutput"]
        is_told = all(title in said["additionalContext"] for title in (OVER_STDIO, OVER_HTTP))
        expect(f"`{' '.join(command)}` tells of both todos", is_told)
    expect("the hook before a tool has nothing to say", not answer(["hook"], "PreToolUse"))


def ask_a_question(bundle: BuiltApp) -> None:
    bundle.run("pad", "create", "Decisions", "We chose SQLite because it needs no server.")
    found = json.loads(bundle.run("search", "Why is SQLite needed here?", "--json"))
    titles = [hit["title"] for hit in found["results"] + found["related"]]
    expect("search answers a question", titles == ["Decisions"])


def run_a_worker(bundle: BuiltApp) -> None:
    script = f"```script\nwrite greeting.txt {GREETING}\n```"
    bundle.run("todo", "add", "Greet", "--tag", "work", "--body", "-", given=script)
    # A line that sh and cmd both read, and that fails without the worker's file.
    bundle.run("project", "set", "check_command", "git ls-files --error-unmatch greeting.txt")
    bundle.run("run", "--agent", "scripted", "--tag", "work", "--yes")
    commits = bundle.git("log", "--format=%s").splitlines()
    expect("a scripted worker's todo is merged as one commit", commits == ["Greet", "Start"])
    written = (bundle.project / "greeting.txt").read_text(encoding="utf-8")
    expect("its file is in the checkout", written == f"{GREETING}\n")
    expect("its worktree is removed", len(bundle.git("worktree", "list").splitlines()) == 1)


def draws_a_diagram(bundle: BuiltApp) -> bool:
    request = DiagramRequest("graph TD; A --> B", False, {"canvas": "#ffffff"}, 1, 10**6)
    output = subprocess.check_output(
        [str(bundle.command), DRAW_DIAGRAM],
        input=request.encoded(),
        cwd=bundle.project,
        env=bundle.environment,
        timeout=PATIENCE,
    )
    return DrawnDiagram.decoded(output).png.startswith(b"\x89PNG")


async def create_over_stdio(bundle: BuiltApp) -> Any:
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
        smoke(BuiltApp(folder, Path(scratch).resolve()))
