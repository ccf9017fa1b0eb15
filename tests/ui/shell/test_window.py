import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit, QSystemTrayIcon
from shiboken6 import delete

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.questions import ask
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell.crashes import CrashReporter, log_file
from solo_desktop.ui.shell.presence import PresenceWatcher
from solo_desktop.ui.shell.window import SMALLEST_SIZE, MainWindow
from solo_desktop.ui.views.services import Services
from solo_desktop.ui.views.settings.view import PAGES
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.widgets.buttons import Button
from tests.support import refused
from tests.ui.driving import button, click, focused, press


def test_keys_go_to_views_and_back_and_forward(window, settle):
    visited = []
    for key in ("Ctrl+1", "Ctrl+2", "Ctrl+4", "Alt+Left", "Alt+Left", "Alt+Right"):
        press(key)
        settle()
        visited.append(window.navigator.place.view)
    assert visited == ["todos", "scratchpads", "activity", "scratchpads", "todos", "scratchpads"]


def cut_off(view):
    """The buttons that are squeezed, or that reach past the view's right edge."""
    return [
        each.text() or each.accessibleName()
        for each in view.findChildren(Button)
        if each.isVisible()
        and (
            each.width() < each.minimumSizeHint().width()
            or each.mapTo(view, each.rect().topRight()).x() >= view.width()
        )
    ]


def test_every_view_fits_the_smallest_window(window, scope, agent, show_view):
    todo, pad = create_todo(scope, NewTodo("Write")), create_scratchpad(scope, "Plan", "text")
    agent.do(ask, "Publish?", ["Yes", "No"])
    window.resize(*SMALLEST_SIZE)
    records = {"todos": todo.id, "scratchpads": pad.id}
    for name in VIEWS:
        assert cut_off(show_view(name, records.get(name))) == [], name
    for page in PAGES:
        assert cut_off(show_view("settings", section=page)) == [], page
    assert window.sidebar.icons_only and window.width() == SMALLEST_SIZE[0]


def test_the_open_todo_goes_below_the_list_when_narrow_and_back_at_its_width(
    window, scope, show_view, settle
):
    view = show_view("todos", create_todo(scope, NewTodo("Write")).id)
    panel, before = view.detail.panel, view.detail.panel.geometry()
    window.resize(600, 780)
    settle()
    assert panel.width() == view.width() and panel.y() > view.browser.geometry().bottom()
    window.resize(1280, 780)
    settle()
    assert panel.geometry() == before and not window.sidebar.icons_only


@pytest.mark.parametrize("name", ["agents", "activity", "needs_you", "trash"])
def test_an_empty_view_puts_the_focus_on_no_button(name, show_view):
    for visited in (name, "projects", name):
        view = show_view(visited)
    assert focused().isVisible() and view.isAncestorOf(focused())
    assert not isinstance(focused(), QAbstractButton)


def test_lists_and_panes_grow_with_the_text(scope, agent, show_view, settle):
    todo = agent.do(create_todo, NewTodo("Write"))
    parts = show_view("agents").list, show_view("todos", todo.id).detail.panel
    widths = [part.width() for part in parts]
    press("Ctrl+=", "Ctrl+3")
    settle()
    assert [part.width() > width for part, width in zip(parts, widths, strict=True)] == [True] * 2


def test_a_hidden_view_takes_a_text_size_chosen_meanwhile(window, scope, agent, show_view, settle):
    pad = create_scratchpad(scope, "Plan", "text")
    assert agent.session_id
    for name in ("scratchpads", "agents", "trash"):
        show_view(name)
    change_settings(scope.store, text_size=200)
    settle()
    assert show_view("scratchpads", pad.id).pane.editor.font().pixelSize() == 30
    assert show_view("agents").pane.sidebar.block.font().pixelSize() == 22
    editors = window.findChildren(SourceEditor)
    for editor in editors:
        editor.ensurePolished()
    assert {editor.font().pixelSize() for editor in editors} <= {26, 28, 30}


def test_a_link_switches_to_its_project_and_record(window, other_project, settle):
    todo = create_todo(other_project, NewTodo("Write"))
    settle()
    window.open_link(todo.url)
    settle()
    assert window.navigator.place == Place("todos", todo.id, project_id=other_project.project_id)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("solo-desktop://project/9/todo/1", "not here"),
        ("solo-desktop://elsewhere", "not a Solo Desktop link"),
        ("https://example.org", "not a Solo Desktop link"),
    ],
)
def test_a_link_that_leads_nowhere_says_so(window, link, words):
    window.open_link(link)
    assert words in window.toast.label.text()
    assert window.navigator.place.view == "projects"


def test_a_restart_returns_to_the_same_project_and_view(window, open_window, other_project, settle):
    settle()
    window.navigator.go(Place("scratchpads", project_id=other_project.project_id))
    assert open_window().windowTitle() == "Scratchpads · blog · Solo Desktop"


def test_the_windows_size_is_remembered(store, themed):
    heights = []
    for _ in range(2):
        window = MainWindow(Services(store), themed)
        heights.append(window.height())
        window.resize(900, 555)
        window.shut_down()
        delete(window)
    assert heights[0] != heights[1] == 555


@pytest.mark.qt_log_ignore("systemTrayWindowChanged", extend=True)
def test_closing_quits_unless_there_is_a_tray_to_stay_in(qtbot, window, store, settle, monkeypatch):
    change_settings(store, tray=True)
    settle()
    with qtbot.waitSignal(window.finished):
        press("Ctrl+W")
    window.present()
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    with qtbot.assertNotEmitted(window.finished):
        window.close()
    assert not window.context.live.person_present
    window.tray.menu.actions()[0].trigger()
    assert window.isVisible()


def test_the_tray_counts_what_needs_the_person_and_leads_there(window, agent, settle):
    agent.do(ask, "Publish?")
    settle()
    entry = window.tray.menu.actions()[1]
    assert entry.text() == "Needs you: 1"
    entry.trigger()
    assert window.navigator.place.view == "needs_you"


def test_quitting_asks_first_when_a_view_has_a_reason(qtbot, window, monkeypatch):
    monkeypatch.setattr(window.navigator.view, "quit_question", lambda: "An agent is running.")
    with qtbot.assertNotEmitted(window.finished):
        window.close()
    assert window.isVisible()
    with qtbot.waitSignal(window.finished):
        click(button(QApplication.activeModalWidget(), "Quit"))


def test_the_person_is_away_after_a_time_without_input(qtbot, window):
    attention, seen = PresenceWatcher(window.windowHandle(), away_after=0.2), []
    attention.changed.connect(seen.append)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Shift)
    qtbot.waitUntil(lambda: seen == [True, False])


@pytest.mark.skipif(sys.platform == "win32", reason="An open file cannot be moved there")
def test_a_database_that_goes_missing_is_reported_until_it_returns(qtbot, window, store, settle):
    settle()
    away = store.home.database.rename(store.home.path / "away")
    qtbot.waitUntil(window.problem.isVisible)
    away.rename(store.home.database)
    qtbot.waitUntil(window.problem.isHidden)


def test_an_unexpected_error_on_any_thread_is_logged_and_shown(qtbot, window, store):
    with CrashReporter(store.home) as crashes:
        crashes.window = window
        thread = threading.Thread(target=lambda: {}["no such key"])
        thread.start()
        thread.join()
        qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    details = QApplication.activeModalWidget().findChild(QPlainTextEdit).toPlainText()
    assert "KeyError: 'no such key'" in details
    assert details in log_file(store.home).read_text(encoding="utf-8")


def test_a_fault_before_the_window_shows_is_logged_and_explained(store):
    with CrashReporter(store.home) as crashes, refused("invalid", "window.log"), crashes.starting():
        raise KeyError("no such key")
    assert "no such key" in log_file(store.home).read_text(encoding="utf-8")
