from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.questions import ask
from tests.ui.driving import click, press, type_text


def counts(window):
    return {name: item.detail for name, item in window.sidebar.items.items() if item.detail}


def test_an_agents_work_and_its_death_show_without_a_nudge(qtbot, window, agent):
    todo = agent.do(create_todo, NewTodo("Ship"))
    agent.do(create_scratchpad, "Plan")
    agent.do(next_todo)
    agents = window.sidebar.agents
    qtbot.waitUntil(lambda: [(w.name, w.detail) for w in agents] == [("claude", f"#{todo.id}")])
    assert counts(window) == {"todos": "1", "scratchpads": "1", "agents": "1", "running": "1"}
    assert window.sidebar.status.name == "MCP server on · 1 agent"
    agent.die()
    qtbot.waitUntil(lambda: not agents)
    assert counts(window) == {"todos": "1", "scratchpads": "1", "needs_you": "1"}


def test_needs_you_counts_other_projects_too(window, connect, other_project, tmp_path, settle):
    connect("writer", folder=tmp_path / "blog").do(ask, "Publish?")
    settle()
    assert counts(window) == {"needs_you": "1", "running": "1"}


def test_the_server_state_follows_a_change_made_elsewhere(window, store, settle):
    change_settings(store, server=False)
    settle()
    assert window.sidebar.status.name == "MCP server off"


def test_the_project_switcher_works_by_typing(window, other_project, settle):
    create_todo(other_project, NewTodo("Write"))
    settle()
    click(window.sidebar.project)
    type_text("bl")
    press("Return")
    settle()
    assert (window.sidebar.project.name, counts(window)) == ("blog", {"todos": "1"})
