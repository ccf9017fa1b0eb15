import pytest
from PySide6.QtWidgets import QApplication

from solo_desktop.ui.places import Place
from tests.ui.driving import button, choose_from_menu, click, press


@pytest.fixture
def ada(join, person):
    return join("ada")


def lines(view):
    return [line.text for line in view.catch_up.list.lines.rows]


def test_it_opens_on_what_agents_did_and_copies_it_as_a_report(show_view, ada, join, settle):
    done = ada.new_todo("Sign tokens")
    ada.todo_complete(todo_id=done, comment="14 tests pass")
    ada.todo_ask(question="Which database?")
    bob = join("bob")
    bob.todo_next(todo_id=bob.new_todo("Port the PDF"))
    bob.store.close()
    ada.new_todo("Middleware")
    ada.new_pad("## Goal\n", "Auth plan")

    view = show_view("activity")

    assert view.catch_up.period_button.text() == "Since you last looked"
    assert lines(view) == [
        *("Completed", "Sign tokens", "Asked", "Which database?", "Stalled", "Port the PDF"),
        *("Created", "Middleware", "Scratchpads changed", "Auth plan"),
    ]
    assert view.catch_up.list.lines.rows[1].note == "14 tests pass"
    click(button(view, "Copy as Markdown"))
    report = QApplication.clipboard().text()
    assert f"## Completed (1)\n\n- #{done} Sign tokens (ada, worktree " in report
    assert "  > 14 tests pass\n" in report and "(bob, abandoned)" in report


def test_leaving_marks_it_as_read_even_over_a_restart(show_view, open_window, ada, settle):
    ada.new_todo("Seen")
    show_view("activity")
    window = open_window()
    ada.new_todo("New")
    window.navigator.go(Place("activity"))
    settle()
    assert lines(window.navigator.view) == ["Created", "New"]


def test_going_to_look_at_an_entry_keeps_the_report(window, show_view, ada, settle):
    todo_id = ada.new_todo("Look at me")
    view = show_view("activity")
    press("J", "Return")
    settle()
    assert window.navigator.place.record_id == todo_id
    show_view("activity")
    assert lines(view) == ["Created", "Look at me"]


def test_what_came_while_the_person_was_away_is_not_marked_as_read(
    window, show_view, ada, qtbot, settle
):
    ada.new_todo("Seen")
    view = show_view("activity")
    window.showMinimized()
    window.services.live.set_person_present(False)
    ada.new_todo("Overnight")
    settle()
    view.refresh()
    settle()
    show_view("todos")
    assert lines(show_view("activity")) == ["Created", "Overnight"]


def test_what_was_marked_as_read_is_still_in_the_last_day(show_view, ada, settle):
    ada.new_todo("Sign tokens")
    view = show_view("activity")
    press("E")
    settle()
    assert view.catch_up.empty.isVisible()
    click(view.catch_up.period_button)
    choose_from_menu("Last 24 hours")
    settle()
    assert lines(view) == ["Created", "Sign tokens"]


def test_it_follows_agents_while_it_shows(show_view, ada, qtbot):
    view = show_view("activity")
    for title in ("One", "Two"):
        ada.new_todo(title)
        qtbot.waitUntil(lambda title=title: title in lines(view))


def test_a_deleted_record_opens_in_the_trash(window, show_view, ada, settle):
    for title in ("First", "Second"):
        ada.todo_delete(todo_id=ada.new_todo(title))
    show_view("activity")
    press("J", "J", "Return")
    settle()
    assert window.navigator.view.list.value.title == "First"
