import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad, scratchpad_ids
from solo_desktop.core.todos.comments import find_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import ask
from solo_desktop.errors import SoloError
from solo_desktop.ui.shell.keys_sheet import KeysSheet
from solo_desktop.ui.views.scratchpads import commands
from tests.ui.driving import button, catch_up, press, rush


@pytest.fixture
def plan(scope):
    return create_scratchpad(scope, "Plan", "Ship it.")


@pytest.fixture
def finish(settle):
    def finish():
        catch_up()
        settle()

    return finish


@pytest.fixture
def busy_writer(context):
    released = threading.Event()
    context.write(released.wait)
    yield released
    released.set()


def texts(scope):
    pads = (get_scratchpad(scope, each) for each in scratchpad_ids(scope, archived=False))
    return {pad.name: pad.content for pad in pads}


@pytest.mark.parametrize("keys", [("c",), ("Ctrl+K", "new scratchpad", "Return")])
def test_a_title_typed_before_the_new_scratchpad_opens_is_its_title(
    keys, plan, scope, show_view, finish
):
    show_view("scratchpads")
    rush(*keys, "data map", "Return", "a body", "Ctrl+S")
    finish()
    assert texts(scope) == {"Plan": "Ship it.", "data map": "a body"}


def test_a_title_typed_straight_after_a_click_on_new_is_its_title(
    plan, scope, window, show_view, finish
):
    new = show_view("scratchpads").new_button
    middle = new.mapTo(window, new.rect().center())
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    rush("data map", "Ctrl+S")
    finish()
    assert texts(scope) == {"Plan": "Ship it.", "data map": ""}


def test_a_title_typed_before_the_todo_has_loaded_completes_nothing(scope, window, finish):
    todo = create_todo(scope, NewTodo("Write"))
    rush("Ctrl+1", "jr", "add docs", "Return", "Ctrl+2")
    finish()
    saved = get_todo(scope, todo.id)
    assert (saved.title, saved.status) == ("add docs", "open")


def test_a_reply_typed_before_the_question_has_loaded_picks_no_option(scope, agent, window, finish):
    question = agent.do(ask, "Which size?", ["Small", "Large"])
    rush("Ctrl+5", "r", "1 or 2", "Ctrl+Return")
    finish()
    closing = get_todo(scope, question.id).closing_comment_id
    assert find_comment(scope, closing).body == "1 or 2"


def test_a_title_waits_for_as_long_as_the_database_is_busy(
    plan, scope, window, show_view, finish, request
):
    show_view("scratchpads")
    busy_writer = request.getfixturevalue("busy_writer")
    window.type_ahead.patience.setInterval(0)
    rush("c", "data map", "Ctrl+S")
    busy_writer.set()
    finish()
    assert texts(scope) == {"Plan": "Ship it.", "data map": ""}


def test_a_title_for_a_scratchpad_that_was_not_made_is_no_command(
    plan, scope, show_view, finish, request, monkeypatch
):
    def refuse(*_, **__):
        raise SoloError("storage", "The disk is full.")

    show_view("scratchpads")
    monkeypatch.setattr(commands, "create_scratchpad", refuse)
    busy_writer = request.getfixturevalue("busy_writer")
    rush("c", "a")
    busy_writer.set()
    finish()
    assert texts(scope) == {"Plan": "Ship it."}


def test_typing_in_a_field_shows_while_the_database_is_busy(window, show_view, request, qtbot):
    field = show_view("todos").browser.quick_add.field
    request.getfixturevalue("busy_writer")
    window.type_ahead.patience.setInterval(0)
    rush("c", "first", "Return", "second")
    qtbot.waitUntil(lambda: field.text() == "second")


def test_a_key_typed_ahead_does_not_answer_a_question_that_comes_later(
    scope, show_view, finish, request
):
    first = create_todo(scope, NewTodo("First"))
    second = create_todo(scope, NewTodo("Second", blocker_ids=[first.id]))
    show_view("todos", second.id)
    busy_writer = request.getfixturevalue("busy_writer")
    rush("d", "Return")
    busy_writer.set()
    finish()
    assert button(QApplication.activeModalWidget(), "Complete anyway")
    assert get_todo(scope, second.id).status == "open"


def test_a_held_sign_that_needs_shift_still_acts(plan, window, show_view, finish, request):
    show_view("scratchpads")
    busy_writer = request.getfixturevalue("busy_writer")
    rush("p")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Question, Qt.KeyboardModifier.ShiftModifier)
    busy_writer.set()
    finish()
    assert isinstance(QApplication.activeModalWidget(), KeysSheet)


def test_keys_do_not_wait_for_work_that_no_key_started(window, busy_writer):
    rush("Ctrl+2")
    assert window.navigator.place.view == "scratchpads"


def test_coming_back_to_a_view_goes_on_typing_where_it_stopped(plan, scope, show_view, finish):
    show_view("scratchpads")
    press("E", "Ctrl+End", "Ctrl+1", "Ctrl+2")
    rush(" and a map", "Ctrl+S")
    finish()
    assert texts(scope) == {"Plan": "Ship it. and a map"}
