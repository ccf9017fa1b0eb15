import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.sessions.lifecycle import clear_sessions
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import set_review, update_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.questions import ask
from solo_desktop.ui.views.todos import row_pictures
from tests.ui.driving import button, click, focused, press, type_text

LEFT = Qt.MouseButton.LeftButton


def titles(scope):
    return [(row.title, row.status) for row in list_todos(scope, sort="created-asc").items]


def paste(text):
    QApplication.clipboard().setText(text)
    press("Ctrl+V")


def test_the_first_todo_is_added_from_the_empty_state(view, lines):
    assert view.browser.empty.title.text() == "No todos yet"
    click(button(view.browser.empty, "Add a todo"))
    type_text("Ship it")
    press("Return")
    assert lines() == ["Open, 1 todo, expanded", "#1 Ship it, Open"]
    assert view.browser.empty.isHidden()
    assert focused() is view.browser.quick_add.field and focused().text() == ""


def test_pasted_lines_become_one_todo_each_and_one_undo_takes_them_back(view, scope, keys):
    keys("C")
    paste("- [ ] First\r\n\r\n* [x] Second\n3. Third\n-1 is no marker\n")
    keys("Escape")
    assert titles(scope) == [
        ("First", "open"),
        ("Second", "completed"),
        ("Third", "open"),
        ("-1 is no marker", "open"),
    ]
    keys("Ctrl+Z")
    assert titles(scope) == []


def test_one_pasted_line_waits_for_enter(view, scope, keys):
    keys("C")
    paste("Only this\n")
    keys()
    assert (focused().text(), titles(scope)) == ("Only this", [])


def test_a_title_that_is_refused_stays_in_the_field(view, window, scope, keys):
    keys("C")
    paste("x" * 501)
    keys("Return")
    assert "500" in window.toast.label.text()
    assert (focused().text(), titles(scope)) == ("x" * 501, [])


def test_groups_put_todos_that_can_start_first_and_completed_starts_collapsed(add, lines, table):
    add("Key", status="in_progress")
    add("Waits", priority="high", blocker_ids=[1])
    add("Free", tags=["auth"], assignee="user")
    add("Later", status="backlog", priority="low")
    add("Done", status="completed")
    assert lines() == [
        "In progress, 1 todo, expanded",
        "#1 Key, In progress",
        "Open, 2 todos, expanded",
        "#3 Free, Open, assigned to You, tagged auth",
        "#2 Waits, Open, Blocked by #1, high priority",
        "Backlog, 1 todo, expanded",
        "#4 Later, Backlog, low priority",
        "Completed, 1 todo, collapsed",
    ]
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.todos.index(7)).center())
    assert lines()[-1] == "#5 Done, Completed"


def test_a_group_collapses_by_keys_and_its_plus_adds_to_it(add, scope, lines, table, keys, pick):
    add("Later", status="backlog")
    keys("G")
    pick("backlog")
    assert lines() == ["Backlog, 1 todo, collapsed"]
    QTest.mouseClick(table.viewport(), LEFT, pos=QPoint(table.viewport().width() - 24, 18))
    type_text("Much later")
    keys("Return")
    assert titles(scope)[-1] == ("Much later", "backlog")


def test_rows_show_the_holder_and_then_that_it_stalled_and_is_gone(add, agent, clock, lines):
    add("Job")
    agent.do(next_todo)
    assert "claimed by claude" in lines()[1]
    clock.advance(3600)
    assert "claude stalled" in lines()[1]
    agent.die()
    assert "Abandoned by claude" in lines()[1]


def test_rows_flag_a_review_and_a_question(add, scope, agent, lines):
    set_review(scope, add("Job"), True)
    agent.do(complete_todo, 1)
    agent.do(ask, "Which one?")
    assert "In review" in lines()[1] and "Question" in lines()[3]


def test_the_status_icon_changes_the_status_without_opening(add, view, click_todo, pick, stored):
    click_todo(add("Job"), x=24)
    pick("progress")
    assert stored(1).status == "in_progress" and view.detail.todo_id is None


def test_j_and_k_skip_headings_and_enter_and_escape_open_and_close(add, view, keys):
    add("One", status="in_progress"), add("Two"), add("Three")
    keys("J", "J", "Down", "J", "K", "Return")
    assert view.detail.todo_id == 2
    keys("K")
    assert view.detail.panel.page.title.text() == "One"
    keys("Escape")
    assert (
        view.detail.todo_id is None and view.detail.panel.isHidden() and view.selection.cursor == 1
    )


def test_search_tells_no_match_from_nothing_yet(add, view, lines, keys):
    add("Rate-limit the login"), add("修复登录问题")
    keys("/")
    paste("登录")
    keys("Return")
    assert lines()[1:] == ["#2 修复登录问题, Open"]
    keys("/")
    type_text("#1")
    keys("Return")
    assert lines()[1:] == ["#1 Rate-limit the login, Open"]
    keys("/")
    type_text("nothing")
    keys("Return")
    assert view.browser.empty.title.text() == "No todo matches"
    click(button(view.browser.empty, "Clear search and filters"))
    assert len(lines()) == 3


def test_filters_combine_and_come_off_again(add, view, agent, keys, pick):
    add("Plain")
    add("Tagged", tags=["db"], priority="high")
    add("Waits", tags=["db"], blocker_ids=[1], assignee=agent.session_id)

    def after(key, choice):
        keys(key)
        pick(choice)
        return sorted(view.browser.pane.shown_ids())

    assert after("F", "db") == [2, 3]
    assert after("F", "blocked") == [3]
    assert after("F", "ready") == [2]
    assert after("F", "no filter") == [1, 2, 3]
    assert after("F", "high") == [2]
    assert after("F", "high") == [1, 2, 3]
    assert after("Shift+F", "claude") == [3]
    assert view.browser.filters.assignee_button.text() == "claude"
    assert after("Shift+F", "you") == []


def test_the_assignee_filter_comes_off_when_its_session_is_cleared_away(
    add, scope, view, agent, keys, pick
):
    add("Job")
    assert agent.session_id
    keys("Shift+F")
    pick("claude")
    agent.die()
    clear_sessions(scope)
    add("Another")
    keys()
    assert view.browser.filters.assignee_button.text() == "Everyone"
    assert view.browser.pane.shown_ids() == [1, 2]


def test_enter_in_the_search_box_goes_to_the_first_match(add, view, keys):
    add("One"), add("Two")
    keys("J", "/")
    type_text("two")
    keys("Return", "Return")
    assert view.detail.todo_id == 2


def test_a_new_todo_takes_on_the_filter(add, view, keys, pick, stored):
    add("Tagged", tags=["db"])
    keys("F")
    pick("db")
    keys("C")
    type_text("Index it")
    keys("Return")
    assert stored(2).tags == ("db",) and view.selection.cursor == 2


def test_opening_a_ready_todo_keeps_it_under_the_ready_filter(add, view, keys, pick, stored):
    add("Job")
    keys("F")
    pick("ready")
    keys("J", "Return")
    assert stored(1).lease.by_person and view.browser.pane.shown_ids() == [1]


def test_an_agents_writes_move_neither_cursor_selection_focus_nor_scroll(
    add, scope, view, table, agent, keys, settle
):
    with scope.write():
        for number in range(300):
            add(f"Job {number}")
    settle()
    table.verticalScrollBar().setValue(150 * 36 + 7)
    keys("J", "J", "X", "J", "J")
    cursor, selected = view.selection.cursor, list(view.selection.selected)
    top_id, place = table.todos.id_at(table.rows_on_screen()[0]), table.rect_of(cursor)
    for _ in range(5):
        agent.do(create_todo, NewTodo("Urgent", priority="high"))
    agent.do(next_todo)
    agent.do(complete_todo, 3)
    agent.do(update_todo, top_id, priority="low")
    settle()
    assert (view.selection.cursor, list(view.selection.selected)) == (cursor, selected)
    assert table.rect_of(cursor) == place and focused() is table


def test_keys_never_act_on_the_todo_that_took_the_place_of_one_an_agent_completed(
    add, view, agent, keys, stored
):
    add("One"), add("Two"), add("Three")
    keys("J", "J")
    agent.do(complete_todo, 2)
    keys("Del")
    assert [stored(each).deleted for each in (1, 2, 3)] == [False] * 3
    keys("J")
    assert view.selection.cursor == 3


def test_only_rows_near_the_screen_are_read(add, scope, view, table, keys):
    with scope.write():
        for number in range(500):
            add(f"Job {number}")
    keys("End")
    assert view.selection.cursor == 500
    assert table.todos.describe(500) == "#500 Job 499, Open"
    assert len(view.browser.feed.snapshot.rows) < 200


def test_the_model_passes_qts_tester_as_it_grows_and_shrinks(
    add, agent, table, keys, qtmodeltester
):
    qtmodeltester.check(table.model())
    add("One"), add("Two", status="backlog")
    keys("J")
    assert table.model().rowCount() == 4
    agent.do(complete_todo, 1)
    agent.do(complete_todo, 2)
    keys()
    assert table.model().rowCount() == 1
    qtmodeltester.check(table.model())


def test_the_view_is_imported_without_the_detail_view_the_board_or_the_graph():
    code = "import sys, solo_desktop.ui.views.todos.view; print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    late = (
        "ui.views.todos.detail.panel",
        "ui.views.todos.board",
        "ui.views.todos.graph",
        "ui.document",
        "markdown_it",
    )
    assert "ui.views.todos.view" in ran.stdout
    assert [name for name in late if name in ran.stdout] == []


def test_a_todo_that_another_program_deletes_leaves_the_list(add, scope, lines):
    add("Stays"), add("Goes")
    assert len(lines()) == 3
    with scope.write() as db:
        db.execute("DELETE FROM todos WHERE title = 'Goes'")
    assert lines() == ["Open, 1 todo, expanded", "#1 Stays, Open"]


@pytest.mark.parametrize("layout", ["list", "board"])
def test_a_row_shows_each_change_of_its_todo_the_selection_and_the_theme(
    view, add, scope, settle, layout
):
    def picture():
        settle()
        return view.browser.pane.grab().toImage()

    view.browser.show_as(layout)
    todo_id = add("Ship it")
    seen = [picture()]
    for change in (
        lambda: update_todo(scope, todo_id, title="Shipped"),
        lambda: view.selection.move_to(todo_id),
        lambda: view.selection.add([todo_id]),
        lambda: change_settings(scope.store, theme="dark"),
        lambda: change_settings(scope.store, text_size=130),
    ):
        change()
        seen.append(picture())
        row_pictures._picture.cache_clear()
        assert seen[-1] == picture() and seen[-1] not in seen[:-1]
