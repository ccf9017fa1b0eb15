import shlex
import shutil
import sys

import pytest

from solo_desktop.agents.launch import RESUME_PROMPT, todo_prompt
from solo_desktop.agents.starting import AgentRequest, cancel_start, prepare_agent
from solo_desktop.core.sessions.lifecycle import (
    end_session,
    get_session,
    list_sessions,
    rename_session,
    start_session,
)
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import load_todo
from tests.support import refused


@pytest.fixture(autouse=True)
def own_command(store, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    change_settings(store, agent_command=shlex.quote(sys.executable))


@pytest.fixture
def todo_id(person):
    return create_todo(person, NewTodo("Job")).id


def test_an_agent_gets_a_session_in_the_projects_folder_and_its_todo(person, folder, todo_id):
    _, launch, session = prepare_agent(person, AgentRequest("custom", todo_id))
    assert (session.running, session.worktree) == (True, str(folder))
    assert (launch.session_key, launch.words[-1]) == (session.key, todo_prompt(todo_id))
    assert load_todo(person, todo_id).assignee_ids == (session.id,)


def test_a_refusal_leaves_no_session(person, folder):
    with refused("not_found", "99"):
        prepare_agent(person, AgentRequest("custom", 99))
    shutil.rmtree(folder)
    with refused("not_found", "Locate it"):
        prepare_agent(person, AgentRequest("custom"))
    assert list_sessions(person) == []


def test_a_program_that_could_not_run_gives_its_todo_back(person, todo_id):
    prepared = prepare_agent(person, AgentRequest("custom", todo_id))
    cancel_start(person, prepared)
    assert not get_session(person, prepared.session.id).running
    assert load_todo(person, todo_id).assignee_ids == ()


def test_resuming_takes_over_the_worktree_the_todos_and_a_chosen_name(person, tmp_path):
    (worktree := tmp_path / "elsewhere").mkdir()
    old = start_session(person, client="codex", worktree=worktree)
    todo = create_todo(person, NewTodo("Job", assignee=old.id))
    rename_session(person, old.id, "api")
    end_session(person, old.id)
    request = AgentRequest("custom", resumes=get_session(person, old.id))
    _, launch, session = prepare_agent(person, request)
    assert (session.name, session.worktree) == ("api", str(worktree))
    assert launch.words[-1] == RESUME_PROMPT
    assert load_todo(person, todo.id).assignee_ids == (session.id,)


def test_resuming_drops_a_default_name_and_a_worktree_that_is_gone(person, folder, tmp_path):
    old = start_session(person, client="codex", worktree=tmp_path / "removed")
    end_session(person, old.id)
    session = prepare_agent(person, AgentRequest("custom", resumes=old)).session
    assert "codex" not in session.name and session.worktree == str(folder)
