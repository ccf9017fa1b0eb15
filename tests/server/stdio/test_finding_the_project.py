from urllib.parse import quote

import pytest

from solo_desktop.core.projects.registry import add_project, list_projects
from solo_desktop.core.todos.creating import NewTodo, create_todo
from tests.server.clients import with_roots
from tests.support import make_checkout


@pytest.mark.filterwarnings("ignore:.*roots capability")
@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_a_server_started_elsewhere_works_in_the_client_s_root_that_is_a_project(
    join, person, folder, user_home, tmp_path, monkeypatch, mode
):
    monkeypatch.chdir(user_home)
    asked = []
    agent = join(
        at=None, mode=mode, **with_roots(make_checkout(tmp_path / "new"), folder, asked=asked)
    )
    agent.tool_names()
    assert agent.todo_create(title="Here")["project_id"] == person.project_id
    assert agent.whoami()["project"] == {"name": "shop", "path": str(folder)}
    assert len(asked) == 1


def test_roots_do_not_overrule_a_repository_or_a_named_project(
    join, person, other_project, folder, tmp_path, monkeypatch
):
    monkeypatch.chdir(folder)
    for at in (None, folder):
        agent = join(at=at, mode="legacy", **with_roots(tmp_path / "blog"))
        assert agent.whoami()["project_id"] == person.project_id


def test_a_client_with_no_folder_open_chooses_a_project(join, person, user_home, monkeypatch):
    monkeypatch.chdir(user_home)
    join(at=None, mode="legacy", **with_roots()).refused("no_project", "todo_list")


def test_a_project_option_may_be_percent_encoded_or_left_unfilled(spawn, store, person, tmp_path):
    folder = make_checkout(tmp_path / "my café")
    add_project(store, folder)
    for option, name in ((quote(str(folder)), "my café"), ("${workspaceFolder}", "shop")):
        pipe = spawn("--project", option)
        pipe.greet()
        assert pipe.call("whoami")["project_name"] == name


def test_in_a_renamed_folder_the_first_reply_names_the_project_and_it_can_be_chosen(
    join, person, other_project, folder
):
    todo = create_todo(person, NewTodo("Kept"))
    renamed = folder.rename(folder.with_name("store"))
    agent = join(at=renamed)
    assert "select_project" in agent.tool_names()
    [notice] = agent.todo_list()["notices"]
    assert f"“shop”, {folder}, is missing" in notice["body"]
    assert "notices" not in agent.todo_list()
    assert "select_project with project_id 1" in agent.session_context()
    agent.refused("forbidden", "select_project", project_id=other_project.project_id)
    agent.select_project(project_id=person.project_id)
    agent.todo_complete(todo_id=todo.id)
    assert agent.todo_get(todo_id=todo.id)["work"]["worktree"] == str(renamed)
    assert len(list_projects(person.store)) == 2
