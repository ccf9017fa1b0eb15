import pytest
from mcp import MCPError

from solo_desktop.core.settings import change_settings
from solo_desktop.server.tools import TOOLS
from tests.server.clients import decoded


@pytest.mark.parametrize("group", ["todos", "scratchpads", "notes"])
def test_a_group_that_is_off_is_unlisted_refused_and_left_out_everywhere(join, store, group):
    agent = join(listing="all")
    urls = {
        "todos": agent.todo_create(title="zeppelin-todos")["url"],
        "scratchpads": agent.scratchpad_create(name="zeppelin-scratchpads")["url"],
        "notes": agent.note_write(key="zeppelin-notes", content="text")["url"],
    }
    change_settings(store, **{group: False})
    assert agent.tool_names() == [tool.name for tool in TOOLS if tool.group != group]
    for tool in (tool for tool in TOOLS if tool.group == group):
        assert f"config set {group} true" in agent.refused("disabled", tool.name)["message"]
    views = [agent.search(query="zeppelin"), agent.session_context(), agent.activity_list()]
    for view in [*views, agent.ask("list_resources")]:
        assert {name for name in urls if f"zeppelin-{name}" in str(view)} == urls.keys() - {group}
    with pytest.raises(MCPError):
        agent.ask("read_resource", urls[group])


def test_a_brief_leaves_out_scratchpads_that_are_off(agent, store):
    agent.new_todo(scratchpad_id=agent.new_pad("zeppelin", name="zeppelin"))
    change_settings(store, scratchpads=False)
    assert "zeppelin" not in str(agent.todo_next())


def test_with_the_server_off_stdio_offers_nothing_and_ends_a_wait(agent, store):
    waiting = agent.start("todo_next", wait_seconds=50)
    agent.whoami()
    change_settings(store, server=False)
    assert decoded(waiting.result())["error"] == "disabled"
    assert agent.tool_names() == agent.ask("list_resources").resources == []
    assert "config set server true" in agent.refused("disabled", "search", query="x")["message"]
    with pytest.raises(MCPError, match="switched off"):
        agent.ask("read_resource", "solo-desktop://context")


def test_after_a_newer_app_migrates_the_file_a_call_asks_for_a_restart(agent, store):
    agent.new_todo()
    with store.write() as db:
        db.execute("PRAGMA user_version = 999")
    version = store.version()
    assert "restart" in agent.refused("storage", "todo_create", title="Late")["message"].lower()
    assert store.version() == version
