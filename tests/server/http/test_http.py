import json
import queue
import socket

import pytest

from solo_desktop.core.projects.registry import remove_project
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.server.http import clients
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.server.wire import REQUEST_BYTES
from tests.server.clients import (
    PATIENCE_SECONDS,
    decoded,
    exchange,
    reply_in,
    send,
    tool_call,
    until,
)

ERAS = pytest.mark.parametrize("mode", ["auto", "legacy"])


def test_only_a_projects_own_token_gets_in(http, person):
    assert exchange(http)[0] == 200
    forged = http.token.replace("solo_1_", "solo_2_")
    for value in (None, "Bearer", "Bearer nonsense", "Bearer é", f"Bearer {forged}", http.token):
        status, body = exchange(http, Authorization=value)
        assert status == 401
        assert "solo-desktop token" in body["message"]
    Tokens(person.store.home).rotate()
    assert exchange(http)[0] == 401
    http.token = Tokens(person.store.home).for_project(person.project_id)
    assert exchange(http)[0] == 200
    remove_project(person)
    assert "removed" in exchange(http)[1]["message"]


def test_a_foreign_host_or_origin_is_refused_even_with_a_token(http):
    own = f"localhost:{http.port}"
    assert exchange(http, Host=own, Origin=f"http://{own}")[0] == 200
    for host in ("example.org", f"example.org:{http.port}", "localhost:1"):
        assert exchange(http, Host=host)[0] == 403
    for origin in ("https://example.org", "http://localhost:3000", "null"):
        assert exchange(http, Origin=origin)[0] == 403


def test_requests_that_make_no_sense_are_told_why(http):
    assert exchange(http, path="/")[0] == 404
    assert exchange(http, None, "GET")[0] == 405
    assert "core, standard, all" in exchange(http, path="/mcp?tools=some")[1]["message"]
    assert exchange(http, "hello")[0] == 400
    for text, code in (("\ud83d", "invalid"), ("x" * REQUEST_BYTES, "too_large")):
        status, answer = exchange(http, tool_call(7, "todo_create", title=text))
        assert (status, answer["id"], reply_in(answer)["error"]) == (200, 7, code)


@pytest.mark.parametrize("value", [None, "text/plain"])
def test_a_script_need_not_name_media_types(http, value):
    status, answer = exchange(http, Accept=value, Content_Type=value)
    assert (status, reply_in(answer)["total"]) == (200, 0)


@ERAS
def test_many_clients_writing_at_once_are_all_stored(http, person, mode):
    agents = [http.join(f"agent-{number}", mode=mode) for number in range(4)]
    calls = [agent.start("todo_create", title="Busy") for agent in agents for _ in range(10)]
    assert sorted(decoded(call.result())["todo_id"] for call in calls) == list(range(1, 41))
    assert {get_todo(person, number).author for number in range(1, 41)} == {
        f"agent-{number}" for number in range(4)
    }


@ERAS
def test_a_client_and_its_lease_carry_on_after_a_restart(http, person, mode):
    agent = http.join("Žofie" if mode == "auto" else None, mode=mode, client_name="Žofie")
    todo = agent.new_todo()
    agent.todo_next()
    http.restart()
    assert agent.todo_get(id=todo)["locked_by"] == "Žofie"
    agent.todo_lease_release(id=todo)
    assert len(list_sessions(person)) == 1


def test_the_address_chooses_the_listing(http):
    assert len(http.join(query="?tools=core").tool_names()) == 18


def test_a_caller_known_only_by_its_clients_name_needs_the_token(http):
    agent = http.join()
    todo = agent.new_todo()
    token = agent.todo_next()["token"]
    agent.refused("claimed", "todo_lease_renew", id=todo)
    agent.refused("claimed", "todo_lease_release", id=todo)
    assert token not in agent.session_context()
    agent.todo_lease_release(id=todo, token=token)


def test_two_sessions_of_one_client_are_told_apart_and_delete_ends_ones_lease(http, person):
    first, second = http.join(mode="legacy"), http.join(mode="legacy")
    todo = first.new_todo()
    first.todo_next()
    second.refused("claimed", "todo_complete", id=todo)
    first.close()
    assert get_todo(person, todo).trouble == "abandoned"


def test_a_lease_ends_soon_after_an_old_clients_stream_closes(http, person, monkeypatch):
    monkeypatch.setattr(clients, "GRACE_SECONDS", 0.05)
    agent = http.join(mode="legacy", says_goodbye=False)
    todo = agent.new_todo()
    agent.todo_next()
    until(lambda: get_todo(person, todo).lease.connected)
    agent.close()
    until(lambda: get_todo(person, todo).trouble == "abandoned")


def test_a_lease_ends_soon_after_the_last_listen_stream_closes(http, person, monkeypatch):
    monkeypatch.setattr(clients, "GRACE_SECONDS", 0)
    agent = http.join("ada")
    todo = agent.new_todo()
    with agent.listening():
        agent.todo_next()
        with agent.listening():
            pass
        agent.activity_list(wait_seconds=1)
        assert get_todo(person, todo).lease.connected
    until(lambda: get_todo(person, todo).trouble == "abandoned")


def test_stopping_the_server_ends_streams_and_waits_but_no_lease(http, person, monkeypatch, caplog):
    monkeypatch.setattr(clients, "GRACE_SECONDS", 0)
    agent = http.join(mode="legacy")
    todo = agent.new_todo()
    agent.todo_next()
    until(lambda: get_todo(person, todo).lease.connected)
    waiting = agent.start("todo_next", wait_seconds=50, agent="scout")
    agent.whoami()
    http.restart()
    assert decoded(waiting.result())["todo"] is None
    until(lambda: get_todo(person, todo).lease.connected)
    assert "uvicorn.error" not in {record.name for record in caplog.records}


def test_old_and_new_clients_hear_that_the_tools_changed(http, person):
    heard = queue.SimpleQueue()

    async def hear(message):
        heard.put(message.method)

    old, new = http.join(mode="legacy", message_handler=hear), http.join()
    old.whoami()
    until(lambda: list_sessions(person)[0].process)
    with new.listening() as next_notice:
        change_settings(person.store, tools="core")
        assert next_notice() == "ToolsListChanged"
    assert heard.get(timeout=PATIENCE_SECONDS) == "notifications/tools/list_changed"
    assert len(old.tool_names()) == len(new.tool_names()) == 18


@pytest.mark.parametrize("how", ["hangs up", "cancels", "deletes its session"])
def test_a_waiting_caller_that_leaves_claims_nothing(http, person, how):
    session = {"Mcp_Session_Id": "0123.bare"}
    waiting = send(http, tool_call(9, "todo_next", wait_seconds=50), **session)
    until(lambda: list_sessions(person))
    if how == "hangs up":
        waiting.close()
    elif how == "cancels":
        cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 9}}
        assert exchange(http, cancel, **session)[0] == 202
    else:
        assert exchange(http, None, "DELETE", **session)[0] == 200
    assert exchange(http)[0] == 200
    todo = create_todo(person, NewTodo("Free"))
    exchange(http, tool_call(1, "activity_list", wait_seconds=1))
    waiting.close()
    assert get_todo(person, todo.id).is_ready


def test_thirty_two_clients_wait_at_once_and_each_gets_its_own_todo(http, agent):
    call = tool_call(1, "todo_next", wait_seconds=50)
    waiting = [send(http, call, X_Solo_Agent=f"worker-{number}") for number in range(32)]
    agent.todo_plan(todos=[{"title": "Step"}] * 32)
    picked = [reply_in(json.load(each.getresponse()))["todo"]["id"] for each in waiting]
    for each in waiting:
        each.close()
    assert sorted(picked) == list(range(1, 33))


def test_the_host_follows_the_switch_and_the_port_and_waits_out_a_busy_one(http, person):
    store, old_port = person.store, http.port
    http.host.stop()
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        busy = squatter.getsockname()[1]
        change_settings(store, port=busy)
        http.start(None)
        assert http.host.state.status == "failed"
        assert f"Port {busy}" in http.host.state.problem
    assert http.next_state().url == f"http://127.0.0.1:{busy}/mcp"
    change_settings(store, port=old_port)
    http.url = http.next_state().url
    assert (http.port, exchange(http)[0]) == (old_port, 200)
    change_settings(store, server=False)
    assert http.next_state().status == "off"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", old_port))
    change_settings(store, server=True)
    assert (http.next_state().status, exchange(http)[0]) == ("listening", 200)
