import pytest
from mcp import MCPError

from solo_desktop.core.projects.registry import list_projects, remove_project
from solo_desktop.core.settings import change_settings
from solo_desktop.server.tools import TOOLS
from tests.server.clients import decoded
from tests.server.samples import arguments_for, contents, furnish, placements
from tests.support import make_checkout

SECRET = "zeppelin"
# Where a record goes, and the name that a client gives itself.
NO_RECORD = ("target_project_id", "agent_id")


@pytest.fixture
def foreign(join, other_project, tmp_path):
    """The ids of another project's records, which all hold a word that ours do not."""
    owner = join(SECRET, at=tmp_path / "blog")
    records = furnish(owner, tmp_path / "blog", other_project, SECRET)
    owner.scratchpad_update(id=records["scratchpad_id"], pinned=True)
    owner.note_write(key="state", content=SECRET)
    owner.todo_next(id=records["todo_id"])
    records |= dict.fromkeys(("parent_id", "duplicate_of_id"), records["todo_id"])
    return {name: value for name, value in records.items() if name.endswith(("_id", "_ids"))}


def rows_with_secret(store):
    return [row for rows in contents(store).values() for row in rows if SECRET in str(row)]


def test_a_token_reaches_no_foreign_record_through_any_argument_of_any_tool(
    http, agent, store, folder, other_project, foreign
):
    caller, theirs = http.join("ada"), rows_with_secret(store)
    own = furnish(caller, folder, other_project)
    for tool in TOOLS:
        sample, before = arguments_for(tool, own), contents(store)
        for argument, put in placements(tool.arguments):
            if not argument.name.endswith(("_id", "_ids")) or argument.name in NO_RECORD:
                continue
            result = caller.result(tool.name, **sample | put(foreign[argument.name]))
            reply, where = decoded(result), (tool.name, argument.name)
            assert SECRET not in str(reply), where
            if where == ("activity_list", "todo_ids"):
                assert reply["events"] == []
                continue
            code = "forbidden" if argument.name == "project_id" else "not_found"
            assert reply.get("error") == code, (where, reply)
        assert contents(store) == before, tool.name
    assert rows_with_secret(store) == theirs


def test_nothing_that_a_token_reads_shows_a_foreign_record(http, folder, other_project, foreign):
    caller = http.join("ada")
    own = furnish(caller, folder, other_project)
    for tool in (tool for tool in TOOLS if tool.effect == "reads"):
        assert SECRET not in str(caller.call(tool.name, **arguments_for(tool, own))), tool.name
    assert caller.search(query=SECRET)["total"] == caller.todo_list(query=SECRET)["total"] == 0
    assert caller.scratchpad_find(query=SECRET)["total"] == caller.search(query="ze")["total"] == 0
    assert SECRET not in str(caller.activity_list(after=0, kinds="todo, session, scratchpad"))
    assert SECRET not in str(caller.refused("not_found", "note_read", key=SECRET[:-1] + "m"))
    caller.refused("not_found", "todo_assign", id=own["todo_id"], assignee=foreign["session_id"])
    assert [each["path"] for each in caller.list_projects()] == ["", str(folder)]
    assert SECRET not in str(caller.ask("list_resources"))
    for project in (own["project_id"], foreign["project_id"]):
        for kind in ("todo", "scratchpad"):
            url = f"solo-desktop://project/{project}/{kind}/{foreign[f'{kind}_id']}"
            with pytest.raises(MCPError, match=r"has no|another project"):
                caller.ask("read_resource", url)


def test_an_unregistered_folder_reads_as_empty_until_a_write_registers_its_root(
    join, store, tmp_path
):
    root = make_checkout(tmp_path / "new")
    (root / "src").mkdir()
    agent = join(at=root / "src")
    assert agent.ids() == agent.list_projects() == agent.search(query="x")["results"] == []
    assert agent.session_context()
    agent.refused("not_found", "todo_update", id=1, priority="low")
    assert list_projects(store) == []
    agent.new_todo()
    assert [project.path for project in list_projects(store)] == [str(root)]


def test_a_subfolder_belongs_to_the_project_but_a_nested_repository_does_not(agent, join, folder):
    todo = agent.new_todo()
    (folder / "src").mkdir()
    assert join(at=folder / "src").ids() == [todo]
    assert join(at=make_checkout(folder / "vendor")).ids() == []


def test_a_folder_is_the_same_project_however_it_is_spelled(join, store, tmp_path):
    folder = make_checkout(tmp_path / "my app")
    for spelling in (folder, f"{folder}/", folder.as_uri(), f"{folder}/../my app"):
        join(at=spelling).new_todo()
    assert len(list_projects(store)) == 1


def test_in_the_home_folder_a_project_is_chosen_once(join, person, other_project, user_home):
    agent = join(at=user_home, listing="core")
    assert {"list_projects", "select_project"} <= set(agent.tool_names())
    agent.refused("no_project", "todo_create", title="Nowhere")
    assert agent.ask("list_resources").resources == []
    assert len(agent.list_projects()) == 2
    agent.select_project(project_id=person.project_id)
    assert agent.todo_create(title="Here")["project_id"] == person.project_id
    agent.refused("forbidden", "select_project", project_id=other_project.project_id)
    assert "select_project" not in agent.tool_names()


def test_a_setting_opens_other_projects(agent, store, foreign, tmp_path):
    (tmp_path / "new").mkdir()
    agent.refused("forbidden", "create_project", path=str(tmp_path / "new"))
    change_settings(store, across_projects=True)
    assert agent.todo_list(project_id=foreign["project_id"])["total"] == 2
    url = f"solo-desktop://project/{foreign['project_id']}/todo/{foreign['todo_id']}"
    assert SECRET in agent.ask("read_resource", url).contents[0].text
    agent.refused("not_found", "todo_create", title="A", blocker_ids=foreign["blocker_ids"])
    created = agent.create_project(path=str(tmp_path / "new"))["project_id"]
    agent.select_project(project_id=created)
    assert agent.todo_create(title="There")["project_id"] == created


def test_a_removed_project_is_out_of_reach_at_once(agent, person):
    todo = agent.new_todo()
    remove_project(person)
    agent.refused("not_found", "todo_get", id=todo)
