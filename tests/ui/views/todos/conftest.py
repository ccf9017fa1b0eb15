"""Using the Todos view by mouse and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import load_todo
from tests.ui.driving import press, type_text


@pytest.fixture
def add(scope):
    """`add("Title", priority="high")` gives the new todo's id."""
    return lambda title, **fields: create_todo(scope, NewTodo(title, **fields)).id


@pytest.fixture
def stored(scope, settle):
    def stored(todo_id):
        settle()
        return load_todo(scope, todo_id)

    return stored


@pytest.fixture
def view(show_view):
    return show_view("todos")


@pytest.fixture
def table(view):
    return view.browser.pane.table


@pytest.fixture
def keys(settle):
    """Press keys, letting the window catch up before and after each."""

    def keys(*names):
        settle()
        for name in names:
            press(name)
            settle()

    return keys


@pytest.fixture
def pick(settle):
    """Type into the open picker, and take its first choice."""

    def pick(text):
        assert QApplication.activePopupWidget() is not None
        type_text(text)
        press("Return")
        settle()

    return pick


@pytest.fixture
def lines(table, settle):
    """The rows of the List as a screen reader says them."""

    def lines():
        settle()
        model, spoken = table.model(), Qt.ItemDataRole.AccessibleTextRole
        return [model.index(row).data(spoken) for row in range(model.rowCount())]

    return lines


@pytest.fixture
def click_todo(table, settle):
    def click_todo(todo_id, held=Qt.KeyboardModifier.NoModifier, x=120):
        settle()
        point = QPoint(x, table.rect_of(todo_id).center().y())
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, held, point)
        settle()

    return click_todo


@pytest.fixture
def open_todo(view, show_view, qtbot):
    """Follow a link to a todo, and give the detail view."""

    def open_todo(todo_id):
        show_view("todos", todo_id)
        qtbot.waitUntil(lambda: view.detail.panel.page.timeline.is_complete)
        return view.detail.panel

    return open_todo
