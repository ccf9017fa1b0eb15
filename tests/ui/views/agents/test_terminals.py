import os
import shutil
import signal
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from solo_desktop.core.leases.claiming import acquire_lease
from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.loading import get_scratchpad, list_scratchpads
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.ui.views.agents.looks import holding
from tests.ui.driving import button, click, press

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses sh")
LEFT = Qt.MouseButton.LeftButton
TELLS_AND_WAITS = """/bin/sh -c 'echo "$SOLO_SESSION_ID"; pwd; echo "$0"; echo ready; read x'"""


@pytest.fixture
def view(show_view, store):
    change_settings(store, default_agent="custom", agent_command=TELLS_AND_WAITS)
    return show_view("agents")


@pytest.fixture
def ready(qtbot, view, settle):
    def ready():
        settle()
        qtbot.waitUntil(lambda: "ready" in view.pane.terminal.text(), timeout=20_000)
        return view.pane.terminal

    return ready


@pytest.fixture
def terminal(qtbot, view, pick, ready):
    qtbot.mouseClick(view.start_button, LEFT)
    pick("")
    return ready()


def ends(qtbot, terminal, settle):
    qtbot.waitUntil(lambda: not terminal.is_running, timeout=20_000)
    settle()


def test_an_agent_starts_in_the_project_s_folder_bound_to_a_session(terminal, scope, folder):
    [session] = list_sessions(scope, running_only=True)
    assert terminal.text().split("\n")[:2] == [session.key, str(folder)]


def test_starting_on_a_todo_assigns_it_and_keeps_its_title_out_of_the_command(view, scope, ready):
    todo = create_todo(scope, NewTodo("$(touch made); `id`"))
    view.context.start_agent(todo.id)
    text = ready().text()
    assert f"todo_id {todo.id}" in text
    assert "touch" not in text
    assert get_todo(scope, todo.id).assignee_ids == (list_sessions(scope)[0].id,)


def test_each_selected_todo_that_can_start_gets_an_agent(view, show_view, scope, settle):
    for blocker_ids in ([], [], [1]):
        create_todo(scope, NewTodo("Job", blocker_ids=blocker_ids))
    show_view("todos")
    press("Ctrl+A", "Alt+S")
    settle()
    click(button(QApplication.activeModalWidget(), "Start anyway"))
    settle()
    assert [len(get_todo(scope, each).assignees) for each in (1, 2, 3)] == [1, 1, 0]
    assert len(view.terminals.running()) == 2


def test_killing_the_agent_frees_its_lease_though_its_server_lives_on(
    qtbot, view, terminal, scope, connect, settle
):
    todo = create_todo(scope, NewTodo("Sign tokens"))
    connect("server", key=list_sessions(scope)[0].key).do(acquire_lease, todo.id)
    settle()
    assert holding(view.list.current) == f"#{todo.id}"
    os.kill(terminal.program.pid, signal.SIGKILL)
    ends(qtbot, terminal, settle)
    assert get_todo(scope, todo.id).lease is None
    assert (holding(view.list.current), view.list.current.session.running) == ("", False)


def test_the_window_s_keys_are_the_program_s_while_it_runs(qtbot, window, view, terminal):
    qtbot.keyClicks(terminal, "cjr?")
    qtbot.waitUntil(lambda: terminal.text().endswith("cjr?"))
    qtbot.keyClick(terminal, Qt.Key.Key_W, Qt.KeyboardModifier.ControlModifier)
    assert window.isVisible()
    qtbot.keyClick(terminal, Qt.Key.Key_Comma, Qt.KeyboardModifier.ControlModifier)
    assert window.navigator.place.view == "settings"


def test_a_selection_is_saved_only_when_asked_and_attached(qtbot, terminal, scope, settle):
    button = terminal.save_button
    assert not button.isVisible()
    terminal.feed(b"\x1b[2J\x1b[H  Build failed\r\n  at line 3")
    terminal.select_all()
    assert list_scratchpads(scope).total == 0
    qtbot.mouseClick(button, LEFT)
    settle()
    [pad] = attached_scratchpads(scope, list_sessions(scope)[0].id)
    assert pad.name == "Build failed"
    assert get_scratchpad(scope, pad.id).content == "```\n  Build failed\n  at line 3\n```\n"
    assert not button.isVisible()


def test_quitting_asks_while_an_agent_runs_and_then_ends_it(window, terminal, scope, settle):
    assert window.host.quit_question() == "Quitting stops 1 agent."
    window.host.close()
    settle()
    assert window.host.quit_question() is None
    assert list_sessions(scope)[0].ended_at


def test_a_stopped_agent_is_resumed_in_a_new_terminal(
    qtbot, view, terminal, scope, pick, ready, settle
):
    todo = create_todo(scope, NewTodo("Unfinished", assignee=list_sessions(scope)[0].id))
    qtbot.mouseClick(view.stop_button, LEFT)
    qtbot.mouseClick(QApplication.activeModalWidget().buttons["Stop"], LEFT)
    ends(qtbot, terminal, settle)
    qtbot.mouseClick(view.resume_button, LEFT)
    pick("")
    assert "session_context" in ready().text()
    [new] = list_sessions(scope, running_only=True)
    assert get_todo(scope, todo.id).assignee_ids == (new.id,)


def test_in_a_narrow_window_the_terminal_and_the_sidebar_take_turns(qtbot, window, view, terminal):
    assert view.pane.sidebar.isVisible()
    window.resize(900, 600)
    qtbot.waitUntil(lambda: not view.pane.sidebar.isVisible())
    qtbot.mouseClick(view.pane.toggle, LEFT)
    assert (view.pane.sidebar.isVisible(), terminal.isVisible()) == (True, False)


def test_assigning_while_the_sidebar_is_hidden_reaches_the_chosen_session(
    qtbot, window, view, scope, agent, pick, ready
):
    assert agent.session_id
    window.resize(900, 600)
    qtbot.mouseClick(view.start_button, LEFT)
    pick("")
    click(button(QApplication.activeModalWidget(), "Start anyway"))
    with qtbot.waitActive(window):
        window.activateWindow()
    ready()
    qtbot.keyClick(view.list, Qt.Key.Key_A)
    pick("Brand new")
    assert get_todo(scope, 1).assignee_ids == (list_sessions(scope)[-1].id,)


def test_a_missing_folder_starts_nothing(qtbot, view, scope, folder, settle):
    todo = create_todo(scope, NewTodo("Work"))
    shutil.rmtree(folder)
    with qtbot.waitSignal(view.context.services.toast_asked) as toast:
        view.context.start_agent(todo.id)
    assert "Locate it" in toast.args[0]
    assert list_sessions(scope) == []
