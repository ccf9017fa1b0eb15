"""The tests hold a write open, which is how a process stopped in mid-write looks to the others."""

import asyncio
import json
import os
import sys
import threading
from contextlib import closing

import pytest

from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.todos import brief
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.errors import SoloError
from solo_desktop.server import protocol, write_queue
from solo_desktop.server.http.clients import Clients
from solo_desktop.server.write_queue import WriteQueue
from solo_desktop.store.locks import is_held
from tests.server.clients import (
    PATIENCE_SECONDS,
    decoded,
    exchange,
    reply_in,
    request,
    send,
    tool_call,
)


@pytest.fixture
def calls_of(monkeypatch):
    """`calls_of(Class, "method")` gives a function that waits for the method's next call."""

    def watch(owner, name):
        calls, method = threading.Semaphore(0), getattr(owner, name)

        def counted(*arguments):
            calls.release()
            return method(*arguments)

        def wait():
            assert calls.acquire(timeout=PATIENCE_SECONDS)

        monkeypatch.setattr(owner, name, counted)
        return wait

    return watch


@pytest.fixture
def start_write(calls_of):
    """Starts a call, and returns its future once the server has queued it."""

    def start(agent, tool, /, **arguments):
        wait = calls_of(WriteQueue, "write")
        call = agent.start(tool, **arguments)
        wait()
        return call

    return start


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_waiting_write_holds_up_no_ping_read_or_new_client(http, person, start_write, mode):
    writer = http.join("writer", mode=mode)
    writer.new_todo()
    with person.store.write():
        writes = [start_write(writer, "todo_create", title=title) for title in "AB"]
        assert exchange(http, request(1, "ping"))[1]["result"] == {}
        assert writer.ids() == http.join("newcomer", mode=mode).ids() == [1]
        assert not any(write.done() for write in writes)
    assert [decoded(write.result())["todo_id"] for write in writes] == [2, 3]


def test_over_stdio_a_waiting_write_holds_up_no_ping_or_other_thread(spawn, person):
    pipe = spawn()
    pipe.greet()
    with person.store.write():
        pipe.send(
            tool_call(1, "todo_create", title="Late"),
            request(2, "ping"),
            request(3, "tools/call", name="todo_list", _meta={"threadId": "other"}),
            tool_call(4, "todo_list"),
        )
        pipe.process.stdin.close()
        assert {pipe.receive()["id"] for _ in range(3)} == {2, 3, 4}
    assert reply_in(pipe.receive())["todo_id"] == 1


def test_a_read_follows_the_write_before_it_if_the_lock_is_soon_free(
    agent, person, start_write, calls_of, monkeypatch
):
    monkeypatch.setattr(write_queue, "OPTIONAL_WRITE_PATIENCE_SECONDS", PATIENCE_SECONDS)
    read_arrives = calls_of(WriteQueue, "read")
    with person.store.write():
        start_write(agent, "todo_create", title="First")
        read = agent.start("todo_list")
        read_arrives()
    assert decoded(read.result())["total"] == 1


@pytest.mark.parametrize("how", ["tool", "resource"])
def test_a_read_counts_as_seen_only_for_writes_sent_after_it(agent, person, start_write, how):
    todo = agent.new_todo()
    url = update_todo(person, todo, body="The person's").url
    with person.store.write():
        blind = start_write(agent, "todo_update", id=todo, body="blind")
        agent.todo_get(id=todo) if how == "tool" else agent.ask("read_resource", url)
        informed = [start_write(agent, "todo_update", id=todo, body=body) for body in "AB"]
    assert decoded(blind.result())["error"] == "conflict"
    assert [decoded(write.result())["revision"] for write in informed] == [3, 4]


def test_a_goodbye_does_not_overtake_the_claim_before_it(http, person, calls_of):
    create_todo(person, NewTodo("Work"))
    claim_arrives, goodbye_arrives = calls_of(WriteQueue, "write"), calls_of(Clients, "end")
    with person.store.write():
        claim = send(http, tool_call(1, "todo_next"), Mcp_Session_Id="leaving")
        claim_arrives()
        goodbye = send(http, None, "DELETE", Mcp_Session_Id="leaving")
        goodbye_arrives()
    with closing(claim), closing(goodbye):
        assert goodbye.getresponse().status == 200
        assert reply_in(json.load(claim.getresponse()))["todo"]["id"] == 1
    assert get_todo(person, 1).trouble == "abandoned"
    assert list_sessions(person)[0].ended_at


def test_a_goodbye_does_not_overtake_a_claim_that_is_not_queued_yet(
    http, person, calls_of, monkeypatch
):
    create_todo(person, NewTodo("Work"))
    goodbye_arrives, call_tool = calls_of(Clients, "end"), protocol.call_tool

    async def delayed(*arguments):
        await asyncio.to_thread(goodbye_arrives)
        return await call_tool(*arguments)

    monkeypatch.setattr(protocol, "call_tool", delayed)
    claim_arrives = calls_of(protocol, "call_tool")
    with closing(send(http, tool_call(1, "todo_next"), Mcp_Session_Id="leaving")) as claim:
        claim_arrives()
        assert exchange(http, None, "DELETE", Mcp_Session_Id="leaving")[0] == 200
        assert claim.getresponse().status == 200
    assert get_todo(person, 1).trouble == "abandoned"


def test_a_write_cancelled_over_stdio_while_it_waits_is_not_made(spawn, person):
    pipe = spawn()
    pipe.greet()
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 2}}
    with person.store.write():
        pipe.send(tool_call(2, "todo_create", title="Gone"), cancel)
        assert pipe.call("todo_list")["total"] == 0
    assert pipe.call("todo_create", title="Stays")["todo_id"] == 1


def test_a_write_that_waits_too_long_is_told_so_and_changes_nothing(agent, person, monkeypatch):
    monkeypatch.setattr(write_queue, "WRITE_PATIENCE_SECONDS", 0.05)
    with person.store.write():
        error = agent.refused("storage", "todo_create", title="Late")
    assert "over 0.05 seconds" in error["message"]
    if sys.platform != "win32":
        assert [holder["pid"] for holder in error["holders"]] == [os.getpid()]
    assert agent.ids() == []


def test_messages_go_to_the_right_subagent_and_outlast_a_held_lock(agent, person, start_write):
    for name in "ab":
        todo = agent.new_todo()
        agent.todo_next(agent=name)
        add_comment(person, todo, f"For {name}")
    with person.store.write():
        writes = [start_write(agent, "todo_create", title="More", agent=name) for name in "ab"]
        assert "messages" not in agent.todo_list(agent="b")
    bodies = [[each["body"] for each in decoded(write.result())["messages"]] for write in writes]
    assert bodies == [["For a"], ["For b"]]


def test_a_claim_searches_for_related_passages_after_it_has_freed_the_lock(
    agent, person, monkeypatch
):
    def failing_search(*_):
        was_locked.append(is_held(person.store.home.write_lock))
        raise SoloError("storage", "The disk failed.")

    was_locked, todo_id = [], agent.new_todo()
    add_comment(person, todo_id, "Mind the cache.")
    monkeypatch.setattr(brief, "related_parts", failing_search)
    reply = agent.todo_next()
    assert was_locked == [False]
    assert reply["todo"]["id"] == todo_id and "Mind the cache." in reply["brief"]
