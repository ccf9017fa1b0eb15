import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.editing import add_blocker
from solo_desktop.ui.views.todos.list import painting


@pytest.fixture
def many(add, scope):
    with scope.write():
        for number in range(150):
            add(f"Todo {number}")


def is_painted_right(window):
    """Whether what is on the screen is what painting it all afresh would give."""
    QApplication.processEvents()
    on_screen, afresh = window.screen().grabWindow(window.winId()), window.grab()
    plain = QImage.Format.Format_RGB32
    return on_screen.toImage().convertToFormat(plain) == afresh.toImage().convertToFormat(plain)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_scrolling_the_list_paints_only_the_rows_that_come_into_view(
    many, window, table, scope, settle, monkeypatch, theme
):
    change_settings(scope.store, theme=theme)
    settle()
    assert is_painted_right(window)
    painted, paint = [], painting._paint_todo
    monkeypatch.setattr(
        painting, "_paint_todo", lambda *given, **named: painted.append(paint(*given, **named))
    )
    table.verticalScrollBar().setValue(50)
    QApplication.processEvents()
    assert 1 <= len(painted) <= 3
    assert is_painted_right(window)


def test_rows_that_were_not_read_yet_are_filled_in_after_a_jump(many, window, table, qtbot):
    bar = table.verticalScrollBar()
    for place in (bar.maximum(), bar.maximum() // 2, 0):
        bar.setValue(place)
        QApplication.processEvents()
        qtbot.waitUntil(lambda: all(map(table.todos.todo_at, table.rows_on_screen()[1:])))
        assert is_painted_right(window)


def test_dragging_the_graph_leaves_nothing_behind(many, window, view, scope, settle):
    for todo_id in range(2, 30):
        add_blocker(scope, todo_id, todo_id // 2)
    view.browser.show_as("graph")
    settle()
    canvas = view.browser.pane.canvas
    canvas.zoom_by(1 / canvas.zoom)
    for x, y in ((0, -37), (-55, 0), (21, 13)):
        before = canvas.rect_of(1)
        QApplication.processEvents()
        canvas.pan(QPointF(x, y))
        assert canvas.rect_of(1) == before.translated(x, y)
        assert is_painted_right(window)


def test_the_ages_in_the_list_move_on_with_time(add, window, view, context, settle, monkeypatch):
    add("Job")
    settle()
    assert is_painted_right(window)
    monkeypatch.setattr(painting, "ago", lambda _: "3d")
    context.live.ticked.emit()
    assert is_painted_right(window)
