"""Subtasks, the manual order, groups, and what the view remembers."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.ui.places import Place
from tests.ui.driving import press, type_text

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def epic(add):
    add("Epic"), add("First", parent_id=1), add("Second", parent_id=1), add("Other")


@pytest.fixture
def order(table, settle):
    def order():
        settle()
        return table.todos.ids()

    return order


def drag(table, todo_id, to, key=None):
    QTest.mousePress(table.viewport(), LEFT, pos=table.rect_of(todo_id).center())
    QTest.mouseMove(table.viewport(), to)
    if key:
        press(key)
    QTest.mouseRelease(table.viewport(), LEFT, pos=to)


def top_of(table, todo_id):
    return QPoint(100, table.rect_of(todo_id).top() + 2)


def test_a_parent_shows_its_progress_and_folds_by_keys_and_by_mouse(
    epic, agent, view, keys, lines, order, click_todo
):
    agent.do(complete_todo, 2)
    assert lines()[1] == "#1 Epic, Open, 1 of 2 subtasks completed"
    assert lines()[3] == "#3 Second, Open, part of #1 Epic"
    keys("J", "Right", "J", "Left")
    assert (view.selection.cursor, order()) == (1, [1, 2, 3, 4])
    keys("Left")
    assert order() == [1, 4] and lines()[1].endswith("folded")
    click_todo(1, x=8)
    keys("J", "Shift+Z")
    assert (view.selection.cursor, view.detail.todo_id, order()) == (1, None, [1, 4])


def test_subtasks_are_added_from_the_open_todo_and_given_a_parent_by_picker(
    add, view, keys, pick, stored
):
    add("Epic"), add("Loose")
    keys("J", "Shift+C")
    for typed in ("Cart +Shop !high @me", "Pay"):
        type_text(typed)
        keys("Return")
    cart = stored(3)
    assert (cart.title, cart.tags, cart.priority, cart.assignee_ids) == (
        "Cart",
        ("shop",),
        "high",
        (0,),
    )
    assert view.detail.panel.page.subtasks.progress.text() == "0 of 2"
    keys("Escape", "Escape", "End", "Shift+P")
    pick("Epic")
    assert stored(1).child_ids == (2, 3, 4)
    keys("Shift+P")
    pick("No parent")
    assert stored(2).parent_id is None


def test_keys_order_todos_within_a_priority_and_agents_follow(
    epic, add, agent, window, keys, order
):
    add("Urgent", priority="high", assignee="me")
    keys("End", "Alt+Up")
    assert order() == [5, 4, 1, 2, 3]
    keys("Alt+Up")
    assert order() == [5, 4, 1, 2, 3]
    keys("Alt+Down", "K", "Alt+Up")
    assert order() == [5, 1, 3, 2, 4]
    keys("Ctrl+Z")
    assert order() == [5, 1, 2, 3, 4]
    keys("Alt+Up")
    assert [agent.do(next_todo).todo.id for _ in range(3)] == [3, 2, 4]


def test_a_drag_goes_to_the_nearest_place_among_siblings_and_esc_cancels(epic, view, table, order):
    assert order() == [1, 2, 3, 4]
    drag(table, 4, top_of(table, 1), key="Escape")
    assert order() == [1, 2, 3, 4]
    drag(table, 4, top_of(table, 2))
    assert order() == [4, 1, 2, 3]
    drag(table, 3, top_of(table, 4))
    assert order() == [4, 1, 3, 2] and view.detail.todo_id is None


def test_cards_are_ordered_within_their_column(epic, view, keys, stored):
    keys("V")
    table = view.browser.pane.columns["open"].table
    drag(table, 4, top_of(table, 1))
    keys()
    assert table.todos.ids() == [4, 1, 2, 3] and stored(4).status == "open"
    keys("J", "Alt+Down")
    assert table.todos.ids() == [1, 2, 3, 4]


def test_a_subtask_stands_between_its_parents_blocker_and_its_parent(add, view, keys):
    add("Part", parent_id=add("Epic", blocker_ids=[add("Before")]))
    keys("V", "V")
    cells = view.browser.pane.canvas.drawing.layout.cells
    assert sorted(cells, key=cells.get) == [1, 3, 2] and len({x for x, _ in cells.values()}) == 3


def test_a_snooze_is_typed_and_ends_by_itself(add, clock, keys, pick, lines):
    add("Later")
    keys("J", "Z")
    pick("45m")
    assert "Until" in lines()[1]
    clock.advance(46 * 60)
    assert lines()[1] == "#1 Later, Open"


def test_a_todo_is_dropped_and_can_be_done_after_all(epic, open_todo, keys, pick, stored):
    detail = open_todo(1)
    keys("S")
    pick("Duplicate")
    pick("Other")
    assert [stored(each).not_done for each in (1, 2)] == ["duplicate of #4", "not planned"]
    assert detail.page.summary.status.text() == "Duplicate of #4"
    keys("S")
    pick("Completed")
    assert (stored(1).status, stored(1).not_done) == ("completed", "")


def test_deleting_a_parent_takes_its_subtasks_and_one_undo_brings_all_back(epic, keys, order):
    keys("J", "Del")
    assert order() == [4]
    keys("Ctrl+Z")
    assert order() == [1, 2, 3, 4]


def test_the_cursor_walks_through_a_todo_that_is_in_two_groups(add, table, keys, pick, order):
    add("Both", tags=["a", "b"]), add("Only b", tags=["b"]), add("None")
    keys("Shift+G")
    pick("Tag")
    assert order() == [1, 1, 2, 3]
    rows = []
    for key in "JJJJKKK":
        keys(key)
        rows.append(table.cursor_row)
    assert rows == [1, 3, 4, 6, 4, 3, 1]


def test_an_agent_starting_a_family_moves_neither_the_cursor_nor_the_rows_in_view(
    add, scope, agent, view, table, keys
):
    with scope.write():
        for number in range(60):
            add(f"Todo {number}")
        far = add("Part", parent_id=add("Far below"))
    keys("J", "PgDown", "PgDown")
    cursor = view.selection.cursor
    before = table.rect_of(cursor)
    agent.do(next_todo, far)
    agent.do(update_todo, 1, parent_id=far)
    keys()
    assert table.todos.ids()[:3] == [far - 1, far, 1]
    assert (view.selection.cursor, table.rect_of(cursor)) == (cursor, before)


def test_filters_grouping_and_folds_survive_a_restart(
    add, scope, view, keys, pick, open_window, settle
):
    mine = {"tags": ["a, b"], "assignee": "me"}
    add("Part", parent_id=add("Epic", **mine), **mine), add("Other")
    keys("J", "Left")
    for key, choice in (("F", "a, b"), ("Shift+F", "You"), ("Shift+G", "Assignee")):
        keys(key)
        pick(choice)
    window = open_window(Place("todos", project_id=scope.project_id))
    settle()
    browser = window.navigator.view.browser
    assert [(g.label, g.size, g.ids) for g in browser.feed.snapshot.groups] == [("You", 2, [1])]
    buttons = browser.filters.filter_button, browser.filters.assignee_button, browser.grouping
    assert [each.text() for each in buttons] == ["a, b", "You", "By assignee"]
