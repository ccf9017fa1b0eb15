import pytest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.scratchpads.editing import append_to_scratchpad
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.views.activity import log_page
from tests.ui.driving import button, click, press, type_text


@pytest.fixture
def ada(join, person):
    return join("ada")


@pytest.fixture
def log(show_view, settle):
    view = show_view("activity")
    press("V")
    settle()
    return view.log


@pytest.fixture
def keys(window, settle):
    def keys(*sequence):
        for key in sequence:
            settle()
            # Offscreen, nothing gives the keys to a dialog, or back to the window after it.
            (QApplication.activeModalWidget() or window).activateWindow()
            settle()
            press(key)
        settle()

    return keys


def said(table):
    return [line.spoken() for line in table.lines.rows]


def test_it_lists_changes_as_they_come_and_filters_by_agent(log, ada, join, person, settle):
    ada.new_todo("One")
    join("bob").new_todo("Two")
    create_todo(person, NewTodo("Three"))
    settle()
    assert said(log.list) == ["You created #3 Three", "bob created #2 Two", "ada created #1 One"]
    press("A")
    settle()
    type_text("ada")
    press("Return")
    ada.todo_update(todo_id=1, priority="high")
    settle()
    assert said(log.list) == ["ada set #1 One to high priority", "ada created #1 One"]


def test_an_overwrite_shows_as_a_diff_and_is_undone_around_a_later_append(log, ada, person, keys):
    pad = ada.new_pad("keep\nprecious\n\nend\n")
    ada.scratchpad_update(scratchpad_id=pad, content="keep\noops\n\nend\n", expected_revision=1)
    append_to_scratchpad(person, pad, "mine\n")
    keys("J", "J")
    changed = [(b.kind, b.text) for b in log.panel.diff.blocks if b.kind in ("added", "removed")]
    assert changed == [("removed", "precious"), ("added", "oops")]
    keys("U")
    assert "oops" in ada.text_of(pad)
    keys("Return")
    assert ada.text_of(pad) == "keep\nprecious\n\nend\nmine\n"
    assert log.list.value.undone and not log.panel.undo_button.isEnabled()
    keys("Ctrl+Z")
    assert ada.text_of(pad) == "keep\noops\n\nend\nmine\n"


def test_a_session_is_undone_after_a_preview_of_what_is_kept_and_why(
    show_view, ada, join, person, settle
):
    mine = create_todo(person, NewTodo("Mine")).id
    ada.todo_update(todo_id=mine, priority="low")
    junk, useful = ada.new_todo("Junk"), ada.new_todo("Useful")
    bob = join("bob")
    bob.todo_comment_create(todo_id=useful, body="On it")
    view = show_view("activity", 1)

    click(button(view, "Undo the whole session…"))
    settle()

    dialog = QApplication.activeModalWidget()
    assert said(dialog.list) == [
        "Will be kept. 1",
        f"ada created #{useful} Useful. bob worked on it since.",
        "Will be undone. 2",
        f"ada created #{junk} Junk",
        f"ada set #{mine} Mine to low priority",
    ]
    assert dialog.caution.isVisible() and junk in bob.ids()
    late = ada.new_todo("After the preview")
    click(button(dialog, "Undo 2 changes"))
    settle()
    assert bob.ids(priority="medium") == bob.ids() == [mine, useful, late]


def test_an_undo_that_would_make_a_cycle_is_kept_and_says_so(log, ada, keys):
    one, two = ada.new_todo("One"), ada.new_todo("Two")
    ada.todo_dependency_add(todo_id=one, blocker_id=two)
    ada.todo_dependency_remove(todo_id=one, blocker_id=two)
    ada.todo_dependency_add(todo_id=two, blocker_id=one)
    keys("J", "J", "U")
    dialog = QApplication.activeModalWidget()
    assert "would make a cycle" in said(dialog.list)[1]
    assert not dialog.undo_button.isVisible()
    keys("Return", "Esc")
    assert not ada.todo_get(todo_id=one)["blocker_ids"]


def test_an_open_change_holds_the_list_still(log, ada, person, keys):
    add_comment(person, ada.new_todo("One"), "Why?")
    keys("J")
    assert log.panel.comment.reader.text == "Why?"
    ada.new_todo("Two")
    keys()
    assert len(log.list.lines.rows) == 2 and log.list.current_row() == 0
    click(log.newer_button)
    keys()
    assert said(log.list)[0] == "ada created #2 Two" and not log.newer_button.isVisible()


def test_scrolling_reaches_every_change_and_keeps_few_in_memory(
    monkeypatch, show_view, person, settle
):
    monkeypatch.setattr(log_page, "PAGE", 40)
    monkeypatch.setattr(log_page, "MOST_ROWS", 120)
    with person.write():
        for number in range(230):
            create_todo(person, NewTodo(f"Job {number}"))
    view = show_view("activity")
    press("V")
    table, seen = view.log.list, set()
    for _ in range(30):
        settle()
        top, bottom = table.rowAt(0), table.rowAt(table.viewport().height() - 1)
        seen |= {line.value.todo_id for line in table.lines.rows[top : bottom + 1]}
        bar = table.verticalScrollBar()
        bar.setValue(bar.value() + bar.pageStep() - 40)
    assert seen == set(range(1, 231))
    assert len(table.lines.rows) == 120 and view.log.newer_button.isVisible()
