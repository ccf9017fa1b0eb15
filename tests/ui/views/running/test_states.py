"""An agent's true state, in each place that shows it."""

import pytest
from PySide6.QtCore import Qt

from solo_desktop.core.inbox.needs_you import needs_you
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.sessions.permissions import ToolUse, ask_permission, stop_waiting
from solo_desktop.core.sessions.resuming import session_scope
from solo_desktop.core.sessions.states import state_of
from solo_desktop.core.todos.comments import latest_comments
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.work.jobs import session_id_of
from solo_desktop.workers.running import runner
from tests.ui.driving import type_text
from tests.workers.shop import needs_sh

pytestmark = needs_sh


def spoken(table, holding):
    """What a screen reader says of the row that holds these words."""
    model, role = table.model(), Qt.ItemDataRole.AccessibleTextRole
    rows = (model.index(row, 0).data(role) for row in range(model.rowCount()))
    return next((row for row in rows if holding in row), "")


def test_a_workers_state_shows_on_its_row_and_in_the_open_todo(start, report, show_view):
    view = show_view("todos", start())
    table, claim = view.browser.pane.table, view.detail.panel.page.summary.claim
    for activity, label in (
        ("working", "Working"),
        ("needs_input", "Needs input"),
        ("idle", "Idle"),
    ):
        report(1, activity)
        assert spoken(table, "#1") == f"#1 Work, In progress, {label}"
        assert claim.holder.look.text == label


def test_two_workers_that_change_one_file_are_both_marked(start, show_view, until, monkeypatch):
    monkeypatch.setattr(runner, "SURVEY_SECONDS", 0.1)
    start("echo first > b.txt; touch mine", "First")
    view = show_view("todos", start("echo second > b.txt", "Second"))
    table, notes = view.browser.pane.table, view.detail.panel.page.agent_notes
    until(lambda: notes.overlaps.lines and "Same files as #2" in spoken(table, "#1 First"))
    assert "Same files as #1" in spoken(table, "#2 Second")
    assert notes.overlaps.lines[1].value.look.text == "#1 has also changed b.txt"
    assert "+1, −1, 2 files, Same files as #2" in spoken(show_view("running").list, "#1 First")


def test_the_overview_covers_every_project_and_leads_to_a_terminal_with_find(
    shop, start, hosted, other_project, tmp_path, connect, show_view, keys, until
):
    start("echo needle; echo needle", "Sign")
    create_todo(other_project, NewTodo("Elsewhere"))
    connect("ada", folder=tmp_path / "blog").do(next_todo)
    view = show_view("running")
    assert view.count.text() == "2" and "ada" in spoken(view.list, "Elsewhere")
    view.list.select_row([each.todo.title for each in view.list.agents.rows].index("Sign"))
    keys("Return")
    pane = hosted.navigator.view.pane
    until(lambda: pane.terminal.text().count("needle") == 2)
    keys("Ctrl+Shift+F")
    type_text("needle")
    until(lambda: pane.find_bar.count.text().endswith(" of 2"))
    show_view("running")
    keys("Shift+X")
    assert shop.todo(1).stage == "stopped"


def test_a_permission_is_answered_from_needs_you_but_not_by_a_key_that_came_too_soon(
    shop, start, show_view, keys, until
):
    session_id = session_id_of(shop.person, shop.job(start()))
    panel = show_view("needs_you").detail.prompt
    for key, is_allowed in (("Y", True), ("N", False)):
        panel.reading.setInterval(60_000)
        use = ToolUse("Bash", "rm -r <b>build</b>")
        asker = session_scope(shop.person, session_id)
        request_id = ask_permission(asker, use, waits=True, hides_prompt=False)
        until(panel.isVisible)
        assert panel.subject.toPlainText() == use.subject
        keys(key)
        assert state_of(shop.person, session_id).activity == "needs_permission"
        panel.reading.stop()
        keys(key)
        assert stop_waiting(shop.person.store, request_id) is is_allowed


def test_an_idle_worker_shows_its_last_words_and_a_reply_wakes_it(
    shop, start, report, show_view, keys
):
    report(start(), "idle", last_words="Which colour?")
    view = show_view("needs_you")
    assert view.detail.situation.text().startswith("custom worker ended its turn")
    assert view.detail.panel.cause.text == "Which colour?"
    keys("R")
    type_text("Ochre")
    keys("Ctrl+Return")
    assert latest_comments(shop.person, 1, 1)[0].body == "Ochre"
    assert state_of(shop.person, session_id_of(shop.person, shop.job(1))).is_waking


def test_a_stuck_worker_shows_the_cause_and_is_tried_again(shop, hosted, show_view, keys, until):
    shop.add("[ $start = 4 ] && finish; echo No such model; exit 1", "Tried again")
    shop.run()
    view = show_view("needs_you")
    assert "No such model" in view.detail.panel.cause.text
    keys("G")
    until(lambda: shop.todo(1).status == "completed")


@pytest.mark.parametrize(
    ("sent", "words"), [(r"\a", "Its terminal rang the bell."), (r"\033]9;Pick one\a", "Pick one")]
)
def test_a_program_with_no_hooks_calls_with_its_terminal_until_the_person_types_there(
    shop, start, show_view, keys, until, sent, words
):
    start(f"printf '{sent}'")
    view = show_view("needs_you")
    until(lambda: view.detail.prompt.words.text() == words)
    keys("T", "X")
    assert needs_you(shop.person.store) == []
