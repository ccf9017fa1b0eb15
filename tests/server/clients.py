"""Real MCP clients with a blocking interface, and bare ones for what no client would send."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import Implementation, ListRootsResult, Root

from solo_desktop.server.replies import CUT_HINT, REPLY_BYTES

SOLO = [sys.executable, "-m", "solo_desktop"]
PATIENCE_SECONDS = 30


def until(condition):
    """For what happens on another thread or in another process, and raises no event here."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return result


def decoded(result):
    """A tool's result as JSON or text, checked against what holds for every reply."""
    texts = [block.text for block in result.content if block.type == "text"]
    assert result.structured_content is None
    assert len("".join(texts).encode()) <= REPLY_BYTES
    assert CUT_HINT not in texts[0], "The tool left its paging to the last guard."
    try:
        reply = json.loads(texts[0])
    except ValueError:
        return texts[0]
    assert not (result.is_error and "fault" in reply), reply
    return reply


def with_roots(*folders, asked=None):
    async def list_roots(_):
        if asked is not None:
            asked.append(True)
        return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in folders])

    return {"list_roots_callback": list_roots}


class McpAgent:
    """`agent.todo_get(todo_id=1)` calls that tool, and fails the test if it is refused."""

    def __init__(self, portal, server, client_name="test", **options):
        self.portal = portal
        self.stack = ExitStack()
        info = Implementation(name=client_name, version="1")
        client = Client(server, client_info=info, validate_tool_results=False, **options)
        self.client = self.stack.enter_context(portal.wrap_async_context_manager(client))

    def __getattr__(self, tool):
        return lambda **arguments: self.call(tool, **arguments)

    def start(self, tool, /, **arguments):
        """A future, for calls that wait."""
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def result(self, tool, /, **arguments):
        return self.start(tool, **arguments).result()

    def call(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return decoded(result)

    def refused(self, code, tool, /, **arguments):
        result = self.result(tool, **arguments)
        error = decoded(result)
        assert result.is_error, error
        assert error["error"] == code, error
        return error

    def ask(self, method, *arguments):
        return self.portal.call(getattr(self.client, method), *arguments)

    @contextmanager
    def listening(self):
        """A 2026-07-28 stream of notices. Gives a function that waits for the next one's kind."""
        opening = self.client.listen(tools_list_changed=True)
        with self.portal.wrap_async_context_manager(opening) as notices:
            yield lambda: type(self.portal.call(notices.__anext__)).__name__

    def tool_names(self):
        return [tool.name for tool in self.ask("list_tools").tools]

    def new_todo(self, title="Ship it", **fields):
        return self.todo_create(title=title, **fields)["todo_id"]

    def new_pad(self, content, name="Plan", **fields):
        return self.scratchpad_create(name=name, content=content, **fields)["scratchpad_id"]

    def ids(self, **wanted):
        return [row["id"] for row in self.todo_list(**wanted)["todos"]]

    def text_of(self, scratchpad_id):
        return self.scratchpad_get(scratchpad_id=scratchpad_id, mode="content")["content"]

    def close(self):
        self.stack.close()


def over_http(portal, url, token, headers=None, *, says_goodbye=True, **options):
    headers = {"Authorization": f"Bearer {token}", **(headers or {})}
    # No certificates to load, which takes longer than most tests.
    http = httpx2.AsyncClient(headers=headers, verify=False, trust_env=False, timeout=60)
    stack = ExitStack()
    stack.enter_context(portal.wrap_async_context_manager(http))
    transport = streamable_http_client(url, http_client=http, terminate_on_close=says_goodbye)
    agent = McpAgent(portal, transport, **options)
    stack.push(agent.stack)
    agent.stack = stack
    return agent


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def tool_call(number, tool, /, **arguments):
    return request(number, "tools/call", name=tool, arguments=arguments)


def handshake(version="2025-06-18", client="bare"):
    info = {"name": client, "version": "1"}
    return [
        request(0, "initialize", protocolVersion=version, capabilities={}, clientInfo=info),
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
    ]


def reply_in(answer):
    return json.loads(answer["result"]["content"][0]["text"])


LIST = tool_call(1, "todo_list")


def send(http, message=LIST, method="POST", path="/mcp", **headers):
    """An open connection whose response is yet to be read."""
    usual = {
        "Authorization": f"Bearer {http.token}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
    }
    chosen = {name.replace("_", "-"): value for name, value in (usual | headers).items() if value}
    connection = HTTPConnection("127.0.0.1", http.port, timeout=PATIENCE_SECONDS)
    connection.request(method, path, message and json.dumps(message), chosen)
    return connection


def exchange(*arguments, **headers):
    connection = send(*arguments, **headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    is_json = response.getheader("content-type") == "application/json"
    return response.status, json.loads(body) if body and is_json else body


class BarePipe:
    """`solo-desktop mcp` in a process of its own."""

    def __init__(self, folder, *options, **environment):
        self.process = subprocess.Popen(
            [*SOLO, "mcp", *options],
            cwd=folder,
            env=os.environ | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def send(self, *messages):
        lines = [
            each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages
        ]
        self.process.stdin.write(b"\n".join(lines) + b"\n")
        self.process.stdin.flush()

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def greet(self):
        self.send(*handshake())
        return self.receive()["result"]

    def call(self, tool, /, **arguments):
        self.send(tool_call(1, tool, **arguments))
        return reply_in(self.receive())

    def close(self):
        with self.process:
            self.process.kill()
