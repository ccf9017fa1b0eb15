import socket

import pytest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.settings import change_settings, load_settings
from solo_desktop.server.http.host import HttpHost
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.server.tools import TOOLS
from solo_desktop.ui import theme
from solo_desktop.ui.views.agents.connect_card import ConnectCard
from solo_desktop.ui.views.settings.controls import SettingChoice, SettingNumber, SettingSwitch
from solo_desktop.ui.views.settings.tool_names import ToolNames
from solo_desktop.ui.views.settings.view import PAGES
from tests.ui.driving import button, click, press, type_text


@pytest.fixture
def show_page(show_view):
    return lambda name: show_view("settings", section=name).pages[name]


def control(page, key):
    kinds = (SettingSwitch, SettingChoice, SettingNumber)
    return next(each for kind in kinds for each in page.findChildren(kind) if each.key == key)


def tool_names(page):
    return {
        name for each in page.findChildren(ToolNames) for name in each.accessibleName().split(", ")
    }


def test_every_page_opens_by_its_tab(show_view, settle):
    view = show_view("settings")
    for name in PAGES:
        click(view.tabs.buttons[name])
        settle()
        assert [each for each, page in view.pages.items() if page.isVisible()] == [name]


@pytest.mark.parametrize("listing", ["core", "all"])
def test_the_cards_name_exactly_the_tools_that_are_listed(show_page, settle, listing):
    page = show_page("mcp")
    click(control(page, "tools").buttons[listing])
    settle()
    assert tool_names(page) == {tool.name for tool in TOOLS if tool.is_in(listing)}


def test_a_group_switch_is_stored_and_shown_on_both_pages(show_page, store, settle):
    notes = show_page("notes")
    click(control(show_page("mcp"), "scratchpads"))
    settle()
    assert load_settings(store).groups == {"todos", "notes"}
    assert not control(notes, "scratchpads").isChecked()


@pytest.mark.parametrize("name", ["mcp", "notes"])
def test_a_group_without_the_server_warns_and_offers_to_turn_it_on(show_page, store, settle, name):
    page = show_page(name)
    assert not page.warning.isVisible()
    change_settings(store, server=False, todos=False, scratchpads=False, notes=False)
    settle()
    assert not page.warning.isVisible()
    click(control(page, "todos"))
    settle()
    click(page.warning.turn_on)
    settle()
    assert load_settings(store).server
    assert not page.warning.isVisible()


def test_a_busy_port_is_shown_and_can_be_changed(qtbot, window, show_page, store):
    page, host = show_page("mcp"), HttpHost(store.home, window.services.set_server_state)
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        busy = other_program.getsockname()[1]
        change_settings(store, port=busy)
        host.start()
        try:
            qtbot.waitUntil(page.port_warning.isVisible)
            assert str(busy) in page.port_warning.text.text()
            assert window.sidebar.status.name == "HTTP is not available"
            click(page.port_warning.change)
            type_text("0")
            press("Return")
            qtbot.waitUntil(lambda: "Listening at" in page.http.description.text(), timeout=60_000)
        finally:
            host.stop()
    assert not page.port_warning.isVisible()


def test_it_says_when_the_secret_is_in_a_file_and_replaces_tokens(show_page, store, settle):
    old = Tokens(store.home).for_project(1)
    card = show_page("mcp").http
    assert card.secret.text().startswith("No keyring was found")
    click(card.replace)
    click(button(QApplication.activeModalWidget(), "Replace"))
    settle()
    assert Tokens(store.home).project_of(old) is None


def test_the_note_cap_is_stored(show_page, scope, settle):
    page = show_page("notes")
    control(page, "note_limit").setFocus()
    press("Up")
    settle()
    assert load_settings(scope.store).note_limit == 9000


def test_theme_and_text_size_change_the_open_window(window, show_page, settle):
    page, width = show_page("appearance"), window.sidebar.width()
    click(control(page, "theme").buttons["dark"])
    press("Ctrl+=")
    settle()
    assert theme.colors().dark
    assert control(page, "text_size").value() == 110
    assert window.sidebar.width() > width
    press("Ctrl+0")
    settle()
    assert window.sidebar.width() == width


@pytest.mark.parametrize("name", ["mcp", "agents"])
def test_the_demo_cannot_write_its_home_into_a_clients_configuration(window, show_page, name):
    window.services.demo = True
    assert show_page(name).findChild(ConnectCard) is None
