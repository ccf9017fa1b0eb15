from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.agents.connect_card import ConnectCard
from solo_desktop.ui.views.settings.view import PAGES
from solo_desktop.ui.views.table import VIEWS
from tests.support import Agent
from tests.ui.driving import choose_path, click


def test_it_leads_from_nothing_to_a_project_and_a_connected_agent(
    open_window, store, folder, settle
):
    window = open_window()
    click(window.navigator.view.choose)
    choose_path(folder)
    settle()
    welcome = window.navigator.view
    assert welcome.findChild(ConnectCard).isVisible()
    assert welcome.arrival.text().startswith("Waiting")
    agent = Agent(store, "codex", folder=folder)
    agent.do(create_todo, NewTodo("First"))
    agent.die()
    settle()
    assert welcome.arrival.text().startswith("codex has called")
    click(welcome.done)
    assert window.windowTitle() == "Todos · shop · Solo Desktop"


def test_a_project_that_an_agent_registers_is_taken_up(open_window, store, folder, settle):
    window, agent = open_window(), Agent(store, "codex", folder=folder)
    agent.do(create_todo, NewTodo("First"))
    agent.die()
    settle()
    assert window.sidebar.project.name == "shop"


def test_every_place_is_safe_to_open_before_there_is_a_project(open_window, settle):
    window = open_window()
    for place in [*map(Place, VIEWS), *(Place("settings", section=page) for page in PAGES)]:
        window.navigator.go(place)
        settle()
        expected = "welcome" if VIEWS[place.view].needs_project else place.view
        assert (window.navigator.place.view, window.toast.isVisible()) == (expected, False)
