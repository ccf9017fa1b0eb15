"""How each real client is made to list and call tools without a model. See check_clients.py."""

import json
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from solo_desktop.server.tools import TOOLS

NPM_PACKAGES = {
    "@anthropic-ai/claude-code": "2.1.358",
    "@openai/codex": "0.177.3",
    "@google/gemini-cli": "0.72.0",
    "@modelcontextprotocol/inspector": "2.12.0",
}
PYTHON_SDK = "mcp<2"
PATIENCE_SECONDS = 120
TITLE = "Přidat 登录 ✅"

SDK_1_CLIENT = """
import asyncio, json, sys
from importlib.metadata import version
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamablehttp_client

async def main(entry, title):
    connecting = (
        streamablehttp_client(entry["url"], entry["headers"]) if "url" in entry
        else stdio_client(StdioServerParameters(**entry))
    )
    async with connecting as streams, ClientSession(*streams[:2]) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        await session.call_tool("todo_create", {"title": title})
        print(json.dumps([version("mcp"), [tool.name for tool in tools]]))

asyncio.run(main(json.loads(sys.argv[1]), sys.argv[2]))
"""

Json = dict[str, Any]


class CheckFailed(Exception):
    pass


class Target(NamedTuple):
    """A fresh Solo Desktop, reached over HTTP if it has a `url`."""

    clients: Path
    project: Path
    environment: dict[str, str]
    solo: list[str]
    url: str = ""
    token: str = ""

    def program(self, name: str) -> str:
        return str(self.clients / "node_modules" / ".bin" / name)

    def entry(self) -> Json:
        if self.url:
            headers = {"Authorization": f"Bearer {self.token}"}
            return {"type": "http", "url": self.url, "headers": headers}
        home = {"SOLO_DESKTOP_HOME": self.environment["SOLO_DESKTOP_HOME"]}
        return {"command": self.solo[0], "args": [*self.solo[1:], "mcp"], "env": home}

    def configure(self, name: str, text: str) -> str:
        path = Path(self.environment["HOME"], name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def run(self, *command: str, with_errors: bool = False) -> str:
        done = subprocess.run(
            command,
            cwd=self.project,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        if done.returncode:
            raise CheckFailed(f"exit {done.returncode}: {done.stderr[-500:]}")
        return done.stdout + done.stderr * with_errors

    @contextmanager
    def talk(self, *command: str) -> Iterator["Talk"]:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command,
            cwd=self.project,
            env=self.environment,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
        ) as process:
            deadline = threading.Timer(PATIENCE_SECONDS, process.kill)
            deadline.start()
            try:
                yield Talk(process)
            finally:
                deadline.cancel()
                process.terminate()

    def verify(self, listed: list[str]) -> str:
        """The client saw the standard tools, and the todo that it created is in the project."""
        standard = {tool.name for tool in TOOLS if tool.is_in("standard")}
        if set(listed) != standard:
            raise CheckFailed(f"the listing differs by {sorted(set(listed) ^ standard)}")
        if TITLE not in self.run(*self.solo, "todo", "list"):
            raise CheckFailed("the todo was not created")
        return f"listed {len(listed)} tools, created a todo"


class Talk(NamedTuple):
    """A process that reads and writes lines of JSON."""

    process: subprocess.Popen[bytes]

    def say(self, message: Json) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def ask(self, message: Json, is_answer: Callable[[Json], bool]) -> Json:
        self.say(message)
        assert self.process.stdout
        for line in self.process.stdout:
            if is_answer(answer := json.loads(line)):
                return dict(answer)
        raise CheckFailed(f"no answer to {message}")


def claude_code(target: Target) -> str:
    config = target.configure("mcp.json", json.dumps({"mcpServers": {"solo": target.entry()}}))
    streams = ("--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
    with target.talk(target.program("claude"), "-p", *streams, "--mcp-config", config) as claude:

        def control(subtype: str, **request: object) -> Any:
            request = {"subtype": subtype, **request}
            message = {"type": "control_request", "request_id": subtype, "request": request}
            answer = claude.ask(message, lambda line: line["type"] == "control_response")
            if answer["response"]["subtype"] != "success":
                raise CheckFailed(answer["response"])
            return answer["response"]["response"]

        control("initialize")
        while (server := control("mcp_status")["mcpServers"][0])["status"] == "pending":
            threading.Event().wait(0.2)
        control("mcp_call", tool="mcp__solo__todo_create", arguments={"title": TITLE})
        return target.verify([tool["name"] for tool in server["tools"]])


def codex(target: Target) -> str:
    entry = target.entry()
    if target.url:
        entry = {"url": target.url, "http_headers": entry["headers"]}
    no_model = {"name": "none", "base_url": target.environment["HTTP_PROXY"]}
    config = {
        "model_provider": "none",
        "check_for_update_on_startup": False,
        "model_providers": {"none": no_model},
        "analytics": {"enabled": False},
        "features": {"plugins": False, "apps": False},
        "mcp_servers": {"solo": entry},
    }
    target.configure(".codex/config.toml", tomlkit.dumps(config))
    with target.talk(target.program("codex"), "app-server") as app:

        def request(method: str, **params: object) -> Any:
            message = {"id": method, "method": method, "params": params}
            answer = app.ask(message, lambda line: line.get("id") == method)
            if "error" in answer:
                raise CheckFailed(answer["error"])
            return answer["result"]

        request("initialize", clientInfo={"name": "check", "version": "1"})
        app.say({"method": "initialized"})
        thread = request("thread/start", cwd=str(target.project))["thread"]["id"]
        call = {"server": "solo", "tool": "todo_create", "arguments": {"title": TITLE}}
        request("mcpServer/tool/call", threadId=thread, **call)
        return target.verify(list(request("mcpServerStatus/list")["data"][0]["tools"]))


def gemini(target: Target) -> str:
    settings = {
        "mcpServers": {"solo": target.entry()},
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
    }
    target.configure(".gemini/settings.json", json.dumps(settings))
    trusted = {str(target.project): "TRUST_FOLDER"}
    target.configure(".gemini/trustedFolders.json", json.dumps(trusted))
    said = target.run(target.program("gemini"), "mcp", "list", with_errors=True)
    if "- Connected" not in said:
        raise CheckFailed(said[-500:])
    return "connected"


def inspector(target: Target) -> str:
    # No proxy is set: it calls only the server it is given, and proxies fail on Node 20.
    direct = {key: value for key, value in target.environment.items() if "PROXY" not in key}
    target = target._replace(environment=direct)

    def inspect(entry: Json, *arguments: str, with_errors: bool = False) -> str:
        config = target.configure("mcp.json", json.dumps({"mcpServers": {"solo": entry}}))
        command = (target.program("mcp-inspector"), "--cli", "--config", config, "--server", "solo")
        return target.run(*command, "--method", *arguments, with_errors=with_errors)

    entry = target.entry()
    tools = json.loads(inspect(entry, "tools/list"))["tools"]
    inspect(entry, "tools/call", "--tool-name", "todo_create", "--tool-arg", f"title={TITLE}")
    if target.url:
        entry["url"] += "?tools=all"
    else:
        entry["args"] += ["--tools", "all"]
    linted = inspect(entry, "tools/list", "--strict", with_errors=True)
    everything, end = json.JSONDecoder().raw_decode(linted)
    said = linted[end:].strip().splitlines()
    if remarks := [line for line in said if "secret" not in line.lower()]:
        raise CheckFailed("\n".join(remarks[:20]))
    verified = target.verify([tool["name"] for tool in tools])
    return f"{verified}; the strict lint of all {len(everything['tools'])} is clean"


def python_sdk_1(target: Target) -> str:
    python = str(target.clients / "python" / "bin" / "python")
    said = target.run(python, "-c", SDK_1_CLIENT, json.dumps(target.entry()), TITLE)
    version, listed = json.loads(said)
    return f"{target.verify(listed)} (mcp {version})"


CHECKS: dict[str, Callable[[Target], str]] = {
    "claude-code": claude_code,
    "codex": codex,
    "gemini": gemini,
    "inspector": inspector,
    "python-sdk-1": python_sdk_1,
}
