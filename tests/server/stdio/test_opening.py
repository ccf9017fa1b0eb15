"""The replies that are given before the SDK has loaded must be the SDK's own."""

import asyncio
import json
import subprocess
import sys

import pytest
from mcp_types.version import SUPPORTED_PROTOCOL_VERSIONS

from record_opening import ask_the_sdk, requests
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.server.offer import listed_resources, offer_to
from solo_desktop.server.stdio.opening import ANY_ID, Opening
from solo_desktop.server.stdio.serving import StdioServer
from tests.server.clients import handshake, reply_in, request, tool_call

SETTINGS = [{}, {"tools": "core", "notes": False}, {"across_projects": True}, {"server": False}]
HELLO, INITIALIZED = handshake()
DISCOVER, *_, LIST = list(requests("2026-07-28"))[:3]


def early_replies(store, folder, messages):
    connection = Connection(store, Caller(), folder=folder)
    opening = Opening(offer_to(connection), listed_resources(connection))
    return [opening.replies_to(json.dumps(message).encode()) for message in messages]


def changed(message, **params):
    return message | {"params": message["params"] | params}


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("version", SUPPORTED_PROTOCOL_VERSIONS)
def test_both_ways_give_the_same_replies(store, person, folder, version, settings):
    create_todo(person, NewTodo("A resource 登录"))
    create_scratchpad(person, ANY_ID, "Its name is not taken for the request's id.")
    change_settings(store, **settings)
    messages = [each | {"id": number} for number, each in enumerate(requests(version))]
    from_the_sdk = asyncio.run(ask_the_sdk(StdioServer(store, folder), messages))
    assert early_replies(store, folder, messages) == [[reply] for reply in from_the_sdk]


@pytest.mark.parametrize("opening", [[HELLO, request(1, "tools/list")], [DISCOVER, LIST]])
def test_a_list_that_asks_for_progress_as_codex_does_need_not_wait(store, folder, opening):
    first, listing = opening
    meta = listing["params"].get("_meta", {}) | {"progressToken": 0}
    messages = [first, changed(listing, _meta=meta)]
    from_the_sdk = asyncio.run(ask_the_sdk(StdioServer(store, folder), messages))
    assert early_replies(store, folder, messages) == [[reply] for reply in from_the_sdk]


UNEXPECTED = {
    "a new version": [changed(HELLO, protocolVersion="2031-01-01")],
    "a stateless version in a handshake": [changed(HELLO, protocolVersion="2026-07-28")],
    "no client": [changed(HELLO, clientInfo={})],
    "odd capabilities": [changed(HELLO, capabilities={"roots": 1})],
    "half a character": [changed(HELLO, clientInfo={"name": "\ud800", "version": "1"})],
    "an odd id": [HELLO | {"id": True}],
    "a list before the handshake": [request(1, "tools/list")],
    "a second handshake": [HELLO, HELLO],
    "a handshake after discovery": [DISCOVER, HELLO],
    "a stateless request after a handshake": [HELLO, LIST],
    "a cursor": [HELLO, request(1, "tools/list", cursor="x")],
    "a call": [HELLO, tool_call(1, "todo_list")],
    "a batch": [HELLO, [request(1, "tools/list")]],
}


@pytest.mark.parametrize("messages", UNEXPECTED.values(), ids=UNEXPECTED)
def test_anything_unexpected_waits_for_the_sdk(store, folder, messages):
    *expected, last = early_replies(store, folder, messages)
    assert all(expected) and last is None


# The SDK's import waits until the test lets it go on.
HELD_BACK = """
import os, sys, time
class Gate:
    def find_spec(self, name, *_):
        while name == "mcp" and not os.path.exists("go"):
            time.sleep(0.01)
sys.meta_path.insert(0, Gate())
from solo_desktop.__main__ import main
sys.exit(main(["mcp"]))
"""


def test_the_sdk_takes_over_without_repeating_a_reply(store, person, folder):
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", HELD_BACK]
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe) as server:
        lists = [request(3, "resources/list"), request(1, "tools/list")]
        messages = [HELLO, INITIALIZED, *lists, tool_call(2, "todo_list")]
        server.stdin.write("".join(f"{json.dumps(each)}\n" for each in messages).encode())
        server.stdin.flush()
        try:
            early = [json.loads(server.stdout.readline()) for _ in range(3)]
            change_settings(store, notes=False)
        finally:
            (folder / "go").touch()
        assert [each["id"] for each in early] == [0, 3, 1]
        assert "note_write" in [tool["name"] for tool in early[2]["result"]["tools"]]
        later = [json.loads(server.stdout.readline()) for _ in range(2)]
        notice, reply = sorted(later, key=lambda each: "id" in each)
        assert (reply["id"], reply_in(reply)["total"]) == (2, 0)
        assert notice["method"] == "notifications/tools/list_changed"
        assert server.communicate()[0] == b""
