import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from solo_desktop.agents.clients import client_named
from solo_desktop.core.settings import load_settings
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.ui.views.agents.connect_card import ConnectCard
from solo_desktop.ui.views.agents.settings_page import AgentsPage

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(show_view, user_home):
    (user_home / ".claude").mkdir()
    (user_home / ".cursor").mkdir()
    (user_home / ".cursor" / "mcp.json").write_text("{", encoding="utf-8")
    return show_view("settings", section="agents").findChild(AgentsPage)


@pytest.fixture
def rows(page):
    return page.findChild(ConnectCard).rows


@pytest.fixture
def click(qtbot, settle):
    def click(button):
        qtbot.mouseClick(button, LEFT)
        settle()
        return QApplication.activeModalWidget()

    return click


def test_the_card_says_what_it_found_of_each_client(rows):
    assert rows["claude"].status.text() == "Installed"
    assert rows["codex"].status.text() == "Not found"
    assert "Cannot make sense of" in rows["cursor"].status.text()


def test_a_client_is_connected_and_disconnected_only_after_the_change_is_shown(rows, click):
    row, config = rows["claude"], client_named("claude").config
    dialog = click(row.buttons[0])
    assert "SessionStart" in dialog.preview.toPlainText()
    assert not config.exists()
    click(dialog.agree)
    assert row.status.text() == "Connected, with context each turn"
    click(click(row.buttons[0]).agree)
    assert (row.status.text(), json.loads(config.read_bytes())) == ("Installed", {})


def test_the_hooks_can_be_left_out_and_added_later(rows, click):
    dialog = click(rows["claude"].buttons[0])
    click(dialog.hooks)
    click(dialog.agree)
    assert "hooks" not in json.loads(client_named("claude").hooks.path.read_bytes())
    click(click(rows["claude"].buttons[0]).agree)
    assert rows["claude"].status.text() == "Connected, with context each turn"


def test_the_http_configuration_holds_this_project_s_token(qtbot, rows, click, scope):
    QApplication.clipboard().clear()
    click(rows["http"].buttons[0])
    qtbot.waitUntil(lambda: bool(QApplication.clipboard().text()))
    entry = json.loads(QApplication.clipboard().text())["mcpServers"]["solo"]
    token = entry["headers"]["Authorization"].removeprefix("Bearer ")
    assert Tokens(scope.store.home).project_of(token) == scope.project_id


def test_a_typed_command_is_saved(qtbot, page, store, settle):
    qtbot.keyClicks(page.command, "aider --yes")
    qtbot.keyClick(page.command, Qt.Key.Key_Return)
    settle()
    assert load_settings(store).agent_command == "aider --yes"
