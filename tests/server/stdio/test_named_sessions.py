"""Clients that stop their server when it is idle, and name themselves to each new one."""

import pytest

from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo

ME = {"name": "pi", "agent_id": "pi-7"}


@pytest.fixture
def todo(person):
    return create_todo(person, NewTodo("Sign tokens"))


def test_the_session_and_its_lease_outlast_the_server(spawn, join, person, todo, clock, folder):
    first = spawn()
    first.greet()
    me = first.call("identify_session", external=ME)
    assert me["project"] == {"name": "shop", "path": str(folder)}
    first.call("todo_lock", todo_id=todo.id)
    first.process.stdin.close()
    first.process.wait()
    assert get_todo(person, todo.id).lease.holder == "pi"
    second = join(client_name="bare")
    assert second.identify_session(external=ME)["session_id"] == me["session_id"]
    second.todo_lock(todo_id=todo.id)
    assert len(list_sessions(person)) == 1
    second.store.close()
    clock.advance(301)
    assert get_todo(person, todo.id).lease is None


def test_what_it_did_before_naming_itself_goes_with_it(join, person, todo):
    first = join()
    first.todo_lock(todo_id=todo.id)
    session_id = first.identify_session(external=ME)["session_id"]
    first.store.close()
    assert get_todo(person, todo.id).lease.session_id == session_id
    assert join().identify_session(external=ME | {"agent_id": "pi-8"})["session_id"] != session_id


def test_an_id_does_not_take_an_agent_out_of_the_session_that_we_started_it_in(
    join, person, monkeypatch
):
    monkeypatch.setenv("SOLO_SESSION_ID", "ours")
    join().identify_session(external=ME)
    assert [session.key for session in list_sessions(person)] == ["ours"]
