import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.places import Place
from tests.ui.driving import button, click

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def board(view, settle):
    click(button(view, "Board"))
    settle()
    return view.browser.pane


@pytest.fixture
def drag(board, settle):
    def drag(todo_id, source, target, meanwhile=lambda: None):
        settle()
        table = board.columns[source].table
        viewport, start = table.viewport(), table.rect_of(todo_id).center()
        end = viewport.mapFromGlobal(board.columns[target].mapToGlobal(QPoint(60, 300)))
        QTest.mousePress(viewport, LEFT, pos=start)
        QTest.mouseMove(viewport, end)
        assert board.columns[target].is_target
        meanwhile()
        QTest.mouseRelease(viewport, LEFT, pos=end)
        settle()

    return drag


def test_a_dragged_card_takes_the_status_of_its_column(add, view, board, drag, stored):
    drag(add("Job"), "open", "in_progress")
    assert stored(1).status == "in_progress" and view.detail.todo_id is None
    assert [each.count.text() for each in board.columns.values()] == ["0", "0", "1", "0"]


def test_the_card_picked_up_is_the_one_moved_though_an_agent_reorders_the_column(
    add, agent, drag, settle, stored
):
    def reorder():
        agent.do(create_todo, NewTodo("Urgent", priority="high"))
        settle()

    drag(add("Job"), "open", "backlog", reorder)
    assert (stored(1).status, stored(2).status) == ("backlog", "open")


def test_escape_puts_the_card_back(add, drag, keys, stored):
    drag(add("Job"), "open", "completed", lambda: keys("Escape"))
    assert stored(1).status == "open"


def test_selected_cards_are_dragged_together(add, drag, keys, stored):
    add("One"), add("Two")
    keys("Ctrl+A")
    drag(2, "open", "completed")
    assert stored(1).status == stored(2).status == "completed"


def test_dropping_a_blocked_card_on_completed_asks_first(add, drag, stored):
    drag(add("Waits", blocker_ids=[add("First")]), "open", "completed")
    assert stored(2).status == "open"
    click(button(QApplication.activeModalWidget(), "Complete anyway"))
    assert stored(2).status == "completed"


def test_arrows_cross_columns_and_shift_carries_the_card(add, view, board, keys, stored):
    add("Later", status="backlog"), add("Now")
    keys("J", "Left")
    assert view.selection.cursor == 1
    keys("Shift+Right", "Shift+Right", "Return")
    assert stored(1).status == "in_progress" and view.detail.todo_id == 1


def test_columns_pass_the_model_tester_and_the_board_is_remembered(
    add, scope, board, keys, open_window, qtmodeltester
):
    add("Job")
    keys()
    for column in board.columns.values():
        qtmodeltester.check(column.table.model())
    again = open_window(Place("todos", project_id=scope.project_id))
    assert again.navigator.view.browser.layouts.value == "board"
