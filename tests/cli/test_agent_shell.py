"""A command in an agent's shell never acts as the person."""

import errno
import os

import pytest

from solo_desktop.core.history.events import select_events
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import list_projects, update_project
from solo_desktop.core.sessions.lifecycle import list_sessions, start_session
from solo_desktop.core.sessions.servers import announce_server
from solo_desktop.core.sessions.shell import AGENT_VARIABLES, refuse_in_agent_shell
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from tests.support import refused


@pytest.fixture
def todo(person):
    return create_todo(person, NewTodo("Sign tokens"))


def author_of(store, kind):
    with store.read() as db:
        return select_events(db, "WHERE e.kind = ? ORDER BY e.id DESC", (kind,))[0].author


@pytest.mark.parametrize("variable", AGENT_VARIABLES)
def test_no_known_agent_s_shell_can_skip_a_review(solo, person, todo, monkeypatch, variable):
    update_project(person, review=True)
    monkeypatch.setenv(variable, "1")
    for _ in range(2):
        solo("todo", "done", todo.id)
    assert get_todo(person, todo.id).in_review
    assert len(list_sessions(person)) == 1
    with refused("forbidden", variable):
        refuse_in_agent_shell("approve")


def test_an_editor_s_terminal_is_the_person_s(solo, todo, store, monkeypatch):
    for variable in ("CLAUDECODE", "CURSOR_TRACE_ID"):
        monkeypatch.setenv(variable, "1")
    solo("todo", "done", todo.id)
    assert author_of(store, "todo_completed") == "You"


def test_a_shell_with_no_id_acts_as_its_client_s_server(solo, todo, connect, store, monkeypatch):
    server = connect("api", key="made-up-by-the-server")
    server.do(next_todo)
    announce_server(server.store, os.getppid(), "made-up-by-the-server")
    monkeypatch.setenv("GEMINI_CLI", "1")
    assert solo("todo", "done", todo.id).code == 0
    assert author_of(store, "todo_completed") == "api"


def test_a_codex_typed_in_our_terminal_acts_as_its_own_thread(
    solo, person, todo, connect, monkeypatch
):
    connect("thread", key="talk-1").do(next_todo)
    monkeypatch.setenv("SOLO_SESSION_ID", start_session(person, client="shell").key)
    monkeypatch.setenv("CODEX_THREAD_ID", "talk-1")
    solo("todo", "done", todo.id)
    assert author_of(person.store, "todo_completed") == "thread"


def test_settings_imports_and_restores_are_logged_as_the_agent_s(
    solo, person, store, tmp_path, monkeypatch
):
    solo("backup", tmp_path / "copy.db")
    (tmp_path / "plan.md").write_text("# Plan", encoding="utf-8")
    monkeypatch.setenv("GEMINI_CLI", "1")
    for kind, command in (
        ("settings_changed", ("config", "set", "note_limit", "900")),
        ("scratchpad_created", ("import", tmp_path / "plan.md")),
        ("database_restored", ("restore", tmp_path / "copy.db")),
    ):
        assert solo(*command).code == 0
        assert author_of(store, kind) == "gemini"


def test_a_setting_changed_outside_any_project_registers_none(solo, store, monkeypatch):
    monkeypatch.setenv("CURSOR_AGENT", "1")
    solo("config", "set", "note_limit", "900")
    assert (author_of(store, "settings_changed"), list_projects(store)) == ("cursor", [])


@pytest.mark.parametrize(("variable", "advised"), [("CODEX_SANDBOX", True), ("TERM", False)])
def test_a_write_that_a_sandbox_stops_says_to_use_the_tools(
    solo, todo, monkeypatch, variable, advised
):
    def read_only(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("solo_desktop.store.locks.FileLock.acquire", read_only)
    monkeypatch.setenv(variable, "1")
    ran = solo("todo", "done", todo.id)
    assert (ran.code, "Use the solo MCP tools" in ran.err) == (1, advised)
