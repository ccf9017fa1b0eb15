from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.todos.comments import add_comment, list_comments
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.editing import add_blocker, update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import answer_of, ask
from solo_desktop.core.todos.removing import delete_todo
from solo_desktop.ui.document.history import HistoryPanel
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.todos.detail.entries import CommentEntry
from solo_desktop.ui.views.todos.detail.properties import short_url
from tests.support import COMMIT
from tests.ui.driving import button, choose_from_menu, click, focused, press, type_text


def rewrite(agent, todo_id, **fields):
    revision = agent.do(get_todo, todo_id).revision
    agent.do(update_todo, todo_id, expected_revision=revision, **fields)


def cards(detail, qtbot):
    qtbot.waitUntil(lambda: detail.page.timeline.is_complete)
    return [each for each in detail.page.timeline.widgets.values() if type(each) is CommentEntry]


def test_title_and_notes_save_themselves(add, view, click_todo, keys, stored, qtbot):
    click_todo(add("Old"))
    keys("R")
    type_text("New title")
    keys("Return", "E")
    type_text("Some **notes**")
    qtbot.waitUntil(lambda: view.detail.panel.caption.text() == "#1 · Saved")
    assert (stored(1).title, stored(1).body) == ("New title", "Some **notes**")
    keys("Escape")
    notes = view.detail.panel.page.notes
    assert notes.reader.isVisible() and notes.reader.text == "Some **notes**"


def test_moving_to_another_todo_saves_the_one_before(add, view, keys, stored):
    add("One"), add("Two")
    keys("J", "E")
    type_text("typed")
    press("Escape", "J")
    assert (stored(1).body, stored(2).body) == ("typed", "")
    assert view.detail.panel.page.notes.reader.text == ""


def test_draft_cursor_and_focus_stay_while_an_agent_sets_the_priority(
    add, view, agent, open_todo, keys, stored, qtbot
):
    detail = open_todo(add("Job", body="Start end"))
    keys("E", "Left", "Left", "Left")
    type_text("mid")
    agent.do(update_todo, 1, priority="high")
    agent.do(add_comment, 1, "On it")
    keys()
    assert focused() is detail.page.notes.editor
    type_text("dle ")
    qtbot.waitUntil(lambda: not detail.drafting.is_dirty)
    assert (stored(1).body, stored(1).priority) == ("Start middle end", "high")
    assert detail.page.summary.priority.text() == "High"


def test_overlapping_edits_keep_the_draft_under_the_conflict_bar(
    add, agent, open_todo, keys, stored, qtbot
):
    detail = open_todo(add("Job", body="Line"))
    keys("E")
    type_text(" of mine")
    rewrite(agent, 1, body="Their line")
    qtbot.waitUntil(detail.drafting.bar.isVisible)
    assert (detail.page.notes.editor.text(), stored(1).body) == ("Line of mine", "Their line")
    retry = button(detail.drafting.bar, "Retry save")
    qtbot.waitUntil(lambda: retry.visibleRegion().boundingRect() == retry.rect())
    click(retry)
    assert stored(1).body == "Line of mine"


def test_a_box_in_the_notes_is_ticked_by_a_click(add, open_todo, stored, qtbot):
    reader = open_todo(add("Job", body="- [ ] Tests pass")).page.notes.reader
    qtbot.waitUntil(lambda: any(reader.visible_targets()))
    point = next(reader.visible_targets()).rects[0].center().toPoint()
    QTest.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=point)
    qtbot.waitUntil(lambda: stored(1).body == "- [x] Tests pass")


def test_every_field_is_set_by_mouse(add, open_todo, pick, stored):
    add("First"), add("Last")
    page = open_todo(add("Job")).page
    fields, summary = page.properties, page.summary
    click(fields.unfold_button)
    for widget, choice in (
        (summary.status, "backlog"),
        (summary.priority, "low"),
        (summary.assignees, "you"),
        (fields.tags.add_button, "db"),
        (fields.review, "approve"),
        (fields.blockers.add_button, "first"),
        (fields.blocked.add_button, "last"),
        (fields.links.add_button, "https://github.com/acme/shop/pull/482"),
    ):
        click(widget)
        pick(choice)
    todo = stored(3)
    assert (todo.status, todo.priority, todo.tags, todo.review) == ("backlog", "low", ("db",), True)
    assert (todo.assignee_ids, todo.blocker_ids, todo.blocking_ids) == ((0,), (1,), (2,))
    assert summary.status.text() == "Backlog, blocked"
    assert button(fields.links, "shop#482")
    for part in (fields.blockers, fields.blocked, fields.links):
        (line,) = part.lines.values()
        click(line.remove_button)
    todo = stored(3)
    assert todo.blocker_ids == todo.blocking_ids == todo.links == ()


def test_an_address_is_shortened_without_hiding_its_host():
    assert short_url("https://example.org/acme/shop/pull/482/") == "example.org/acme/shop/pull/482"


def test_a_blocker_and_a_section_open_by_a_click(add, scope, view, window, open_todo, settle):
    create_scratchpad(scope, "Plan", "## Goal\n## Risks\n")
    add("First", scratchpad_id=1, section="Risks")
    detail = open_todo(add("Job", blocker_ids=[1]))
    click(button(detail, "#1 First"))
    settle()
    click(button(detail, "Plan › Risks"))
    assert window.navigator.place == Place("scratchpads", 1, "Risks", scope.project_id)


def test_long_lists_and_timelines_come_a_page_at_a_time(add, scope, open_todo, settle, qtbot):
    with scope.write():
        job = add("Job", blocker_ids=[add(f"Step {number}") for number in range(9)])
        for number in range(30):
            add_comment(scope, job, f"Note {number}")
    detail = open_todo(job)
    assert [card.entry.body for card in cards(detail, qtbot)] == [
        f"Note {n}" for n in range(10, 30)
    ]
    click(detail.page.timeline.earlier_button)
    click(button(detail, "3 more"))
    settle()
    assert len(cards(detail, qtbot)) == 30 and len(detail.page.properties.blockers.lines) == 9
    assert detail.page.timeline.earlier_button.isHidden()


def test_an_agents_changes_leave_the_focus_and_the_scroll_position_alone(
    add, agent, open_todo, settle, qtbot
):
    add("First"), add("Second")
    detail = open_todo(add("Job", body="Line\n\n" * 60, blocker_ids=[2]))
    blocker, bar = button(detail, "#2 Second"), detail.page.verticalScrollBar()
    blocker.setFocus()
    qtbot.waitUntil(lambda: bar.maximum() > 40)
    bar.setValue(40)
    rewrite(agent, 2, title="Renamed")
    agent.do(add_blocker, 3, 1)
    agent.do(add_comment, 3, "News")
    settle()
    assert len(cards(detail, qtbot)) == 1
    assert focused() is blocker and blocker.text() == "#2 Renamed" and bar.value() == 40


def test_a_comment_to_the_holder_shows_as_sent_and_then_as_seen(add, agent, open_todo, keys, qtbot):
    add("Job")
    agent.do(next_todo)
    detail = open_todo(1)
    keys("N")
    type_text("Use RS256")
    keys("Ctrl+Return")
    (card,) = cards(detail, qtbot)
    assert card.receipt.text() == "Sent to claude, not seen yet"
    assert detail.comment_box.editor.text() == ""
    agent.do(get_todo, 1)
    assert agent.messages()
    keys()
    assert card.receipt.text().startswith("Seen by claude")


def test_a_comment_is_edited_and_deleted(add, scope, open_todo, keys, qtbot):
    add_comment(scope, add("Job"), "Typo")
    (card,) = cards(open_todo(1), qtbot)
    click(card.menu_button)
    choose_from_menu("Edit")
    type_text(" mended")
    keys("Ctrl+Return")
    assert card.reader.text == list_comments(scope, 1).items[0].body == "Typo mended"
    click(card.menu_button)
    choose_from_menu("Delete comment")
    keys()
    assert list_comments(scope, 1).items == []


def test_a_comments_edit_that_is_left_behind_is_saved(add, scope, open_todo, qtbot):
    add_comment(scope, add("Job"), "Typo")
    add("Other")
    (card,) = cards(open_todo(1), qtbot)
    click(card.menu_button)
    choose_from_menu("Edit")
    type_text(" mended")
    open_todo(2)
    assert list_comments(scope, 1).items[0].body == "Typo mended"


def test_an_unsent_comment_stays_with_its_todo_through_a_restart(
    add, scope, view, open_window, keys
):
    add("One"), add("Two")
    keys("J", "N")
    type_text("Half a thought")
    keys("Escape", "J")
    assert view.detail.panel.comment_box.editor.text() == ""
    again = open_window(Place("todos", 1, project_id=scope.project_id))
    keys()
    assert again.navigator.view.detail.panel.comment_box.editor.text() == "Half a thought"


def test_a_comment_that_is_refused_comes_back_to_its_box(add, window, open_todo, keys):
    detail, text = open_todo(add("Job")), "word " * 14_000 + "end"
    QApplication.clipboard().setText(text)
    keys("N", "Ctrl+V", "Ctrl+Return")
    assert "65,536" in window.toast.label.text() and detail.comment_box.editor.text() == text


def test_a_question_is_answered_in_the_detail_view(scope, agent, open_todo, keys, stored):
    open_todo(agent.do(ask, "Which store?", ["Redis", "SQLite"]).id)
    keys("2")
    assert answer_of(scope, stored(1)) == "SQLite"


def test_work_is_approved_and_then_shows_where_it_is(add, agent, open_todo, pick, stored):
    detail = open_todo(add("Job"))
    click(button(detail, "More properties"))
    click(detail.page.properties.review)
    pick("approve")
    agent.do(complete_todo, 1, comment="All green")
    assert stored(1).in_review
    assert detail.page.summary.status.text() == "In progress, in review"
    click(button(detail, "Approve"))
    assert stored(1).status == "completed" and detail.page.decision is None
    work = detail.page.work
    assert work.isVisible()
    assert (work.values["branch"].text(), work.values["commit"].text()) == ("main", COMMIT[:12])


def test_history_restores_what_an_agent_overwrote(add, agent, view, keys, stored):
    add("Job", body="Mine")
    rewrite(agent, 1, body="Theirs")
    keys("J", "H")
    panel = QApplication.activeModalWidget().findChild(HistoryPanel)
    point = QPoint(40, panel.table.visualRect(panel.table.model().index(1, 0)).center().y())
    QTest.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=point)
    keys()
    click(panel.restore_button)
    assert stored(1).body == "Mine"


def test_a_todo_deleted_under_the_person_keeps_its_text_on_screen(add, agent, open_todo, keys):
    detail = open_todo(add("Job"))
    keys("E")
    type_text("Do not lose this")
    agent.do(get_todo, 1)
    agent.do(delete_todo, 1)
    keys()
    assert focused() is detail.page.notes.editor
    keys("Ctrl+2", "Ctrl+1")
    assert detail.drafting.bar.isVisible() and detail.gone.isHidden()
    assert detail.page.notes.editor.text() == "Do not lose this"


def test_a_question_withdrawn_during_its_answer_stays_until_the_typing_ends(agent, open_todo, keys):
    detail = open_todo(agent.do(ask, "Which store?").id)
    keys("Y")
    type_text("Redis")
    agent.do(delete_todo, 1)
    keys()
    type_text(" or none")
    assert detail.gone.isVisible() and detail.page.decision.reply.text == "Redis or none"
    keys("Esc")
    assert detail.page.decision is None


def test_a_link_to_a_missing_todo_says_so(add, open_todo):
    open_todo(add("Job"))
    detail = open_todo(99)
    assert detail.gone.isVisible() and detail.page.isHidden()


def test_notes_come_early_empty_properties_are_folded_and_the_title_stays(add, open_todo, keys):
    detail = open_todo(add("A long job", body="Step.\n\n" * 80, tags=["auth"]))
    page, properties = detail.page, detail.page.properties
    assert page.notes.y() < 140 and properties.tags.isVisible()
    assert not properties.links.isVisible() and detail.small_title.text() == ""
    page.scroll_to_end()
    assert detail.small_title.text() == "A long job"
    click(button(detail, "More properties"))
    assert properties.links.isVisible()
    assert properties.review.text() == "No review (the project’s setting)"
