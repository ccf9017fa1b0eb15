from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.todos.listing import todo_ids
from solo_desktop.core.todos.model import Link
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.ui.actions import BoundAction
from solo_desktop.ui.views.todos import actions, selection
from tests.ui.driving import button, choose_from_menu, click, type_text

Held = Qt.KeyboardModifier


def test_every_action_of_the_view_has_a_handler(view, keys):
    keys("V", "V")
    assert {bound.record for bound in view.findChildren(BoundAction)} == set(actions.ACTIONS)


def test_keys_set_each_field_and_a_second_pick_takes_a_member_off(
    add, view, agent, keys, pick, stored
):
    add("Job")
    assert agent.session_id
    keys("J")
    for key, choice in (("S", "back"), ("P", "high"), ("T", "db, API"), ("A", "cla"), ("A", "you")):
        keys(key)
        pick(choice)
    todo = stored(1)
    assert (todo.status, todo.priority, todo.tags) == ("backlog", "high", ("db", "api"))
    assert {each.name for each in todo.assignees} == {"claude", "You"}
    for key, choice in (("T", "db"), ("A", "claude")):
        keys(key)
        pick(choice)
    assert (stored(1).tags, stored(1).assignee_ids) == (("api",), (0,))


def test_many_todos_change_together_and_undo_together(add, view, window, keys, pick, stored):
    ids = [add(title) for title in "ABCD"]
    keys("J", "X", "J", "Shift+J")
    assert list(view.selection.selected) == [1, 2, 3]
    click(button(view.browser.top, "Priority"))
    pick("high")
    assert [stored(each).priority for each in ids] == ["high", "high", "high", "medium"]
    assert window.toast.label.text() == "Set 3 todos to high priority"
    click(window.toast.button)
    assert {stored(each).priority for each in ids} == {"medium"}
    keys("Escape")
    assert not view.selection.selected and view.browser.quick_add.isVisible()


def test_clicks_with_control_and_shift_select_without_opening(add, view, click_todo):
    for title in "ABCDE":
        add(title)
    click_todo(1, Held.ControlModifier)
    click_todo(3, Held.ControlModifier)
    click_todo(5, Held.ShiftModifier)
    assert list(view.selection.selected) == [1, 3, 4, 5] and view.detail.todo_id is None


def test_select_all_says_when_it_stops_short(add, view, window, keys, monkeypatch):
    monkeypatch.setattr(selection, "MOST_AT_ONCE", 2)
    add("A"), add("B"), add("C")
    keys("Ctrl+A")
    assert list(view.selection.selected) == [1, 2] and "At most" in window.toast.label.text()


def test_a_change_to_many_passes_over_one_that_was_deleted(add, view, scope, keys, stored):
    add("A"), add("B")
    keys("Ctrl+A")
    delete_todo(scope, 1)
    keys("D")
    assert stored(2).status == "completed" and not view.selection.selected


def test_completing_moves_the_cursor_on(add, view, keys, stored):
    add("A"), add("B"), add("C")
    keys("J", "D", "D")
    assert [stored(each).status for each in (1, 2, 3)] == ["completed", "completed", "open"]
    assert view.selection.cursor == 3


def test_completing_a_blocked_todo_asks_first(add, view, window, keys, stored):
    add("Waits", blocker_ids=[add("First")])
    keys("End", "D")
    click(button(QApplication.activeModalWidget(), "Cancel"))
    assert stored(2).status == "open"
    window.present()
    keys("D")
    click(button(QApplication.activeModalWidget(), "Complete anyway"))
    assert stored(2).status == "completed"


def test_completing_a_todo_together_with_its_blocker_does_not_ask(add, view, keys, stored):
    add("Waits", blocker_ids=[add("First")])
    keys("Ctrl+A", "D")
    assert stored(1).status == stored(2).status == "completed"


def test_delete_offers_undo_and_is_refused_while_others_wait(add, scope, view, window, keys):
    add("Waits", blocker_ids=[add("First")])
    keys("J", "Del")
    assert "#2 waits on it" in window.toast.label.text()
    keys("J", "Del")
    assert todo_ids(scope) == [1] and view.selection.cursor == 1
    click(window.toast.button)
    keys()
    assert todo_ids(scope) == [1, 2]


def test_blockers_are_found_by_words_or_number_and_a_cycle_is_refused_in_words(
    add, view, window, keys, pick, stored
):
    add("Deploy"), add("Build the image"), add("Announce")
    keys("J", "W")
    pick("image")
    keys("B")
    pick("#3")
    assert (stored(1).blocker_ids, stored(1).blocking_ids) == ((2,), (3,))
    keys("Home", "W")
    pick("announce")
    assert "#2 → #3 → #1 → #2" in window.toast.label.text() and not stored(2).blocker_ids


def test_links_go_to_an_address_or_to_a_section(add, scope, view, window, keys, pick, stored):
    add("Job")
    create_scratchpad(scope, "Plan", "## Goal\nship\n## Risks\nnone\n")
    keys("J", "L")
    pick("https://example.org/1 The report")
    keys("L")
    pick("plan")
    pick("risks")
    expected = (Link("https://example.org/1", "The report"), Link("", "", 1, "Risks"))
    assert stored(1).links == expected
    keys("L")
    pick("file:///etc/hosts")
    assert stored(1).links == expected and "http" in window.toast.label.text()


def test_a_todo_moves_to_another_project(add, view, other_project, keys, pick):
    add("Job")
    keys("J", "Return", "M")
    pick("blog")
    assert todo_ids(other_project) == [1] and view.detail.todo_id is None


def test_the_context_menu_copies_the_todo_under_the_pointer(add, table, keys):
    add("One"), add("Two", body="Its notes")
    for entry, expected in (("Copy as Markdown", "Its notes"), ("Copy link", "project/1/todo/2")):
        keys()
        point = table.rect_of(2).center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, table.mapToGlobal(point))
        QApplication.sendEvent(table.viewport(), event)
        choose_from_menu(entry)
        keys()
        assert expected in QApplication.clipboard().text()


def test_quick_add_says_what_its_marks_will_do_and_does_it(view, keys, stored):
    keys("C")
    type_text("Fix `chmod +x` +ci !low")
    assert view.browser.quick_add.marks.text() == "Tagged ci · Low priority"
    keys("Return")
    assert (stored(1).title, stored(1).tags, stored(1).priority) == (
        "Fix `chmod +x`",
        ("ci",),
        "low",
    )
