"""An MCP client on one side, and the person's clicks and keys on the other."""

import sys
from pathlib import Path

import pytest
from mcp import StdioServerParameters
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from solo_desktop.core.drafts import draft_keys
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.projects.registry import get_project, update_project
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import add_blocker
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.questions import answer, ask
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.needs_you.answer_panel import AnswerPanel
from tests.server.clients import McpAgent, decoded
from tests.support import COMMIT
from tests.ui.driving import button, click, focused, press, type_text


@pytest.fixture
def ada(join, person):
    return join("ada")


@pytest.fixture
def view(show_view):
    return show_view("needs_you")


@pytest.fixture
def keys(settle):
    def keys(*sequence):
        for key in sequence:
            settle()
            press(key)
        settle()

    return keys


def listed(view):
    return [(item.reason, item.about.title) for item in view.list.items.rows]


def claim(agent, title="Sign tokens", **options):
    return agent.todo_next(todo_id=agent.new_todo(title), **options)["todo"]["id"]


def submit_for_review(agent, person, body=""):
    update_project(person, review=True)
    todo_id = agent.todo_next(todo_id=agent.new_todo("Sign tokens", body=body))["todo"]["id"]
    assert agent.todo_complete(todo_id=todo_id, comment="14 tests pass")["awaiting_review"]
    return todo_id


def test_a_number_key_answers_a_process_that_waits(view, portal, store, folder, keys, qtbot):
    command = ["-m", "solo_desktop", "mcp", "--project", str(folder)]
    environment = {"SOLO_DESKTOP_HOME": str(store.home.path)}
    server = StdioServerParameters(command=sys.executable, args=command, env=environment)
    agent = McpAgent(portal, server)
    try:
        work = claim(agent)
        options = {"options": ["SQLite", "Postgres"], "todo_id": work, "wait_seconds": 50}
        waiting = agent.start("todo_ask", question="Which database?", **options)
        qtbot.waitUntil(lambda: view.detail.panel is not None, timeout=20_000)
        assert f"It holds up #{work} Sign tokens" in view.detail.situation.text()
        keys("2")
        assert decoded(waiting.result())["answer"] == "Postgres"
        assert not agent.todo_get(todo_id=work)["is_blocked"]
    finally:
        agent.close()
    assert view.empty.isVisible()


def test_a_typed_answer_reaches_the_next_agent_in_its_brief(view, ada, join, keys):
    ada.todo_ask(question="Which?", options=["a", "b"], todo_id=ada.new_todo())
    keys("R")
    type_text("neither 1 nor 2: ask ops")
    keys("Ctrl+Return")
    assert "neither 1 nor 2: ask ops" in join("bob").todo_next()["brief"]


def test_a_clicked_option_takes_the_typed_words_along(view, ada, keys, settle):
    ada.todo_ask(question="Which?", options=["<b>a</b> & co", "b"])
    keys("R")
    type_text("for now")
    option = view.detail.panel.options[0]
    assert option.label.text() == "<b>a</b> & co"
    QTest.mouseClick(view.window().windowHandle(), Qt.LeftButton, pos=_centre(option.label))
    settle()
    assert ada.whoami()["messages"][0]["body"] == "<b>a</b> & co\n\nfor now"


def _centre(widget):
    return widget.mapTo(widget.window(), widget.rect().center())


def test_the_whole_list_is_cleared_by_keyboard_across_projects(
    window, show_view, ada, join, person, other_project, clock, keys
):
    blog = get_project(person.store, other_project.project_id)
    join("cy", at=Path(blog.path)).todo_ask(question="Publish?", options=["Yes", "No"])
    reviewed = submit_for_review(ada, person)
    stalled = claim(ada, "Long build", ttl_seconds=60)
    gone = join("bob")
    abandoned = claim(gone, "Port the PDF")
    gone.store.close()
    own = create_todo(person, NewTodo("Write the docs", assignee="user")).id
    clock.advance(120)
    view = show_view("needs_you")
    reasons = ["question", "review", "stalled", "abandoned", "assigned"]
    assert [reason for reason, _ in listed(view)] == reasons
    assert [item.agent for item in view.list.items.rows] == ["cy", "ada", "ada", "bob", ""]
    assert len(window.sidebar.overview.needs) == 5

    keys("1", "A", "W", "U", "D")

    assert view.empty.isVisible() and not window.sidebar.overview.needs
    assert get_todo(person, reviewed).status == get_todo(person, own).status == "completed"
    assert get_todo(person, stalled).lease.holder == "ada"
    assert get_todo(person, abandoned).is_ready and not get_todo(person, abandoned).assignees


def test_a_review_shows_the_comment_the_unticked_boxes_and_where_the_work_is(
    view, ada, join, person, folder, settle
):
    todo_id = submit_for_review(ada, person, "- [x] It signs\n- [ ] Old tokens get a 401\n")
    ada.new_todo("Middleware", blocker_ids=[todo_id])
    bob = join("bob")
    assert bob.todo_next()["todo"] is None
    settle()
    panel = view.detail.panel
    assert (panel.closing.author.text(), panel.closing.reader.text) == ("ada", "14 tests pass")
    assert panel.warnings.text() == "Acceptance: 1 of 2 not ticked"
    assert "[ ] Old tokens get a 401" in view.detail.notes.text
    shown = [label.text() for label in panel.changes.work.values.values()]
    assert shown == [str(folder), "main", COMMIT[:12]]

    click(button(panel, "Approve"))
    settle()

    brief = bob.todo_next()["brief"]
    assert all(fact in brief for fact in (*shown, "14 tests pass"))


def test_work_is_sent_back_only_with_a_comment_which_opens_the_next_brief(
    view, ada, join, person, keys
):
    todo_id = submit_for_review(ada, person)
    keys("R", "Ctrl+Return")
    assert get_todo(person, todo_id).in_review and not view.detail.panel.reply.button.isEnabled()
    type_text("Add the 401 path")
    keys("Ctrl+Return")
    brief = ada.todo_next()["brief"]
    assert brief.index("Add the 401 path") < 100


def test_approving_blocked_work_asks_first(view, ada, person, keys, settle):
    todo_id = submit_for_review(ada, person)
    blocker = ada.new_todo()
    add_blocker(person, todo_id, blocker)
    keys("A")
    dialog = QApplication.activeModalWidget()
    assert get_todo(person, todo_id).in_review
    click(dialog.buttons["Approve"])
    settle()
    assert get_todo(person, todo_id).status == "completed"


def test_a_comment_rides_once_on_a_stalled_holders_next_reply(view, ada, clock, keys):
    claim(ada, ttl_seconds=60)
    clock.advance(120)
    keys("R")
    type_text("Use RS256")
    keys("Ctrl+Return")
    card = view.detail.panel.latest
    assert card.note.text().endswith("Not seen yet")
    assert [each["body"] for each in ada.note_list()["messages"]] == ["Use RS256"]
    assert "messages" not in ada.note_list()


def test_a_completion_is_refused_once_over_an_unseen_comment_which_then_shows_as_seen(
    show_view, ada, keys, qtbot
):
    todo_id = claim(ada)
    todos = show_view("todos", todo_id)
    keys("N")
    type_text("Use RS256")
    keys("Ctrl+Return")
    qtbot.waitUntil(lambda: "Sent to ada, not seen yet" in words_in(todos))
    refusal = ada.refused("unread", "todo_complete", todo_id=todo_id)
    assert [each["body"] for each in refusal["messages"]] == ["Use RS256"]
    keys()
    assert "Seen by ada · now" in words_in(todos)
    assert "messages" not in ada.todo_complete(todo_id=todo_id)


def words_in(view):
    return [label.text() for label in view.findChildren(QLabel) if label.isVisible()]


def test_review_is_turned_on_in_settings_and_approved_in_the_todo(show_view, ada, settle):
    click(show_view("settings", section="workers").pages["workers"].controls["review"])
    settle()
    todo_id = claim(ada)
    ada.todo_update(todo_id=todo_id, status="completed")
    todo = ada.todo_get(todo_id=todo_id)
    assert (todo["status"], todo["locked_by"]) == ("in_progress", None)
    click(button(show_view("todos", todo_id), "Approve"))
    settle()
    assert ada.todo_get(todo_id=todo_id)["status"] == "completed"


def test_an_unsent_reply_survives_a_restart_and_a_sent_one_does_not(view, open_window, ada, keys):
    ada.todo_ask(question="Which?")
    keys("R")
    type_text("half a thought")
    open_window(Place("needs_you"))
    keys("R", "Ctrl+Return")
    assert ada.whoami()["messages"][0]["body"] == "half a thought"
    assert draft_keys(ada.store.home) == []


def test_where_no_worker_can_start_the_todos_own_folder_is_offered(
    window, view, other_project, keys
):
    todo = create_todo(other_project, NewTodo("Write", assignee="user"))
    asked = []
    window.services.navigation_asked.disconnect()
    window.services.navigation_asked.connect(asked.append)
    keys("Shift+S")
    assert asked == []
    click(button(QApplication.activeModalWidget(), "Start in the project's folder"))
    assert asked == [Place("agents", todo.id, project_id=other_project.project_id, intent="start")]


def test_an_agent_that_was_let_go_learns_it_at_its_next_renewal(view, ada, person, clock, keys):
    todo_id = claim(ada, ttl_seconds=60)
    clock.advance(120)
    keys("B")
    assert get_todo(person, todo_id).status == "backlog"
    ada.refused("invalid", "todo_lease_renew", todo_id=todo_id)


def test_a_withdrawn_question_does_not_pass_the_key_on_to_the_next(view, ada, keys):
    first = ada.todo_ask(question="Keep it?", options=["Yes"])["question_id"]
    ada.todo_ask(question="Drop the database?", options=["Yes"])
    keys()
    ada.todo_delete(todo_id=first)
    keys("1")
    assert listed(view) == [("question", "Drop the database?")] and view.gone.isVisible()
    keys("J", "1")
    assert listed(view) == []


def test_a_held_key_answers_one_question(view, ada, keys, settle):
    for question in ("One?", "Two?"):
        ada.todo_ask(question=question, options=["Yes"])
    keys("1")
    repeat = QKeyEvent(QEvent.KeyPress, Qt.Key_1, Qt.NoModifier, "1", autorep=True)
    QApplication.sendEvent(focused(), repeat)
    settle()
    assert listed(view) == [("question", "Two?")]


def test_arrivals_leave_the_selection_the_focus_and_the_typing_alone(view, ada, person, keys):
    submit_for_review(ada, person)
    keys("R")
    type_text("half a tho")
    ada.todo_ask(question="More pressing?")
    keys()
    type_text("ught")
    assert view.list.current_row() == 1
    keys("Esc", "K")
    assert view.detail.panel.reply.text == ""
    keys("J")
    assert view.detail.panel.reply.text == "half a thought"


def test_a_reply_stays_open_when_its_agent_wakes_up_in_the_middle_of_it(view, ada, clock, keys):
    todo_id = claim(ada, ttl_seconds=60)
    ada.new_todo("Mine", assignee="user")
    clock.advance(120)
    keys("R")
    type_text("stop, ")
    ada.todo_lease_renew(todo_id=todo_id)
    keys()
    type_text("just do b")
    keys("Ctrl+Return")
    assert ada.whoami()["messages"][0]["body"] == "stop, just do b"
    assert listed(view) == [("assigned", "Mine")] and view.list.current_row() == 0


def test_a_panel_in_the_todo_outstays_its_question_only_while_it_is_typed_in(
    show_view, ada, person, keys
):
    question = ada.todo_ask(question="Which?")["question_id"]
    panel = show_view("todos", question).findChild(AnswerPanel)
    keys("Y")
    answer(person, question, "From the command line")
    keys()
    assert focused() is panel.reply.editor
    keys("Esc")
    assert not panel.isVisible()


def test_the_first_arrival_takes_no_focus_from_elsewhere(view, window, ada, keys):
    keys("Tab")
    focus = focused()
    assert not view.isAncestorOf(focus)
    ada.todo_ask(question="Which?")
    keys()
    assert focused() is focus and view.list.current_row() == 0


def test_undo_takes_an_answer_back_before_the_agent_reads_it(view, ada, keys):
    ada.todo_ask(question="Which?", options=["a", "b"])
    keys("1", "Ctrl+Z", "2")
    assert [each["body"] for each in ada.whoami()["messages"]] == ["b"]


def test_an_answer_that_cannot_be_stored_stays_in_the_box(view, window, ada, keys):
    ada.todo_ask(question="Which?")
    keys("R")
    view.detail.panel.reply.editor.edit_to("x" * 70_000)
    keys("Ctrl+Return")
    assert len(view.detail.panel.reply.text) == 70_000 and window.toast.isVisible()


def test_enter_opens_the_todo_in_its_own_project(window, view, other_project, keys):
    todo = create_todo(other_project, NewTodo("Write", assignee="user"))
    keys("Return")
    assert window.navigator.place == Place("todos", todo.id, project_id=other_project.project_id)


def test_it_is_empty_before_the_first_project(open_window, settle):
    window = open_window(Place("needs_you"))
    settle()
    assert window.navigator.view.empty.isVisible()


def test_the_toast_of_one_decision_leaves_the_keys_for_the_next_in_view(
    agent, window, show_view, settle
):
    for question in ("Which store?", "Which port?"):
        agent.do(ask, question, ["This", "That"])
    hints = show_view("needs_you").hints
    press("1")
    settle()
    assert window.toast.isVisible()
    foot = window.toast.mapTo(window, window.toast.rect().bottomLeft())
    assert foot.y() < hints.mapTo(window, hints.rect().topLeft()).y()


def test_a_bypass_is_undone_or_dismissed_by_key(view, ada, person, keys):
    reviewed = submit_for_review(ada, person)
    waiting = [ada.new_todo(title, blocker_ids=[reviewed]) for title in ("Deploy", "Announce")]
    for todo_id in waiting:
        ada.todo_dependency_remove(id=todo_id, blocker_id=reviewed)
    keys("J")
    assert listed(view)[1] == ("bypass", "ada freed #2 Deploy from #1")
    keys("Z", "Return")
    # With no window manager, closing a dialog leaves no window active.
    view.window().activateWindow()
    keys("X")
    assert [get_todo(person, each).is_blocked for each in waiting] == [True, False]
    assert listed(view) == [("review", "Sign tokens")]


def test_abandoned_work_shows_where_it_is(view, person, connect, folder, settle):
    agent = connect("ada")
    agent.do(next_todo, create_todo(person, NewTodo("Parse")).id)
    agent.do(write_note, "state", "Halfway")
    agent.die()
    settle()
    box = view.detail.panel.unfinished
    assert box.isVisible() and box.work.values["branch"].text() == "main"
    assert box.state.isVisible()


def test_an_option_is_shown_without_backticks_and_sent_with_them(view, ada, keys):
    asked = ada.todo_ask(question="Which?", options=["Keep `HS256`", "Drop it"])
    keys()
    assert view.detail.panel.options[0].label.text() == "Keep HS256"
    keys("1")
    assert "Keep `HS256`" in str(ada.todo_get(todo_id=asked["question_id"]))
