from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import add_blocker
from solo_desktop.ui.views.todos.graph.layers import lay_out
from solo_desktop.ui.views.todos.graph.pane import MOST_TODOS
from solo_desktop.ui.views.todos.marks import node_marks
from tests.ui.driving import button, click

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def graph(view, settle):
    def graph():
        settle()
        click(button(view, "Graph"))
        settle()
        return view.browser.pane

    return graph


@given(st.permutations(range(1, 13)), st.sets(st.sampled_from([*combinations(range(12), 2)])))
def test_todos_stand_right_of_their_blockers_and_never_overlap(ids, pairs):
    edges = sorted((ids[later], ids[earlier]) for earlier, later in pairs)
    cells, routes = lay_out(ids, edges)
    assert set(cells) == set(ids) and set(routes) == set(edges)
    assert all(cells[todo][0] > cells[blocker][0] for todo, blocker in edges)
    for one, other in combinations(cells.values(), 2):
        assert one[0] != other[0] or abs(one[1] - other[1]) > 0.999
    for layer, line in (cell for route in routes.values() for cell in route[1:-1]):
        assert all(x != layer or abs(y - line) > 0.5 for x, y in cells.values())


def test_ready_and_claimed_todos_are_marked_and_a_click_opens(add, view, agent, graph, settle):
    add("Waits", blocker_ids=[add("Taken"), add("Free")])
    agent.do(next_todo, 1)
    canvas = graph().canvas
    marks = {i: [mark.text for mark in node_marks(todo)] for i, todo in canvas.todos.items()}
    assert marks == {1: ["claude"], 2: ["Ready"], 3: []}
    QTest.mouseClick(canvas, LEFT, pos=canvas.rect_of(3).center())
    settle()
    assert view.detail.todo_id == 3


def test_keys_walk_the_graph_and_zoom_it_and_a_drag_moves_it(add, view, graph, keys):
    add("Waits", blocker_ids=[add("First")])
    canvas = graph().canvas
    width = canvas.rect_of(1).width()
    keys("J", "Right", "-")
    assert view.selection.cursor == 2 and canvas.rect_of(1).width() < width
    keys("0")
    before = canvas.rect_of(1)
    QTest.mousePress(canvas, LEFT, pos=before.center())
    QTest.mouseMove(canvas, before.center() + QPoint(50, 90))
    QTest.mouseRelease(canvas, LEFT, pos=before.center() + QPoint(50, 90))
    assert canvas.rect_of(1) == before.translated(50, 90) and view.detail.todo_id is None


def test_the_todo_under_the_cursor_stays_put_when_an_agent_reshapes_the_graph(
    add, agent, graph, keys
):
    add("One"), add("Two"), add("Three")
    canvas = graph().canvas
    keys("J")
    before = canvas.rect_of(1)
    agent.do(add_blocker, 1, 2)
    agent.do(complete_todo, 3)
    keys()
    assert canvas.rect_of(1) == before and canvas.rect_of(2).right() < before.left()
    assert canvas.todos[3].status == "completed"


def test_a_large_graph_is_cut_says_so_and_still_finds_any_todo(add, scope, graph, show_view):
    with scope.write():
        for number in range(75):
            add(f"Waits {number}", blocker_ids=[add(f"First {number}")])
    pane = graph()
    assert len(pane.canvas.todos) == MOST_TODOS and 150 not in pane.canvas.todos
    assert pane.caption.text().startswith(f"Showing {MOST_TODOS} of 150 unfinished todos")
    show_view("todos", 150)
    assert 149 in pane.canvas.todos and pane.canvas.rect().contains(pane.canvas.rect_of(150))
