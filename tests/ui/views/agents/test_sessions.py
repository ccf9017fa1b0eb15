from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from solo_desktop.core.context.block import context_block
from solo_desktop.core.leases.claiming import acquire_lease
from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.sessions.links import session_links
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.ui.views.agents.sections import EntryButton
from solo_desktop.ui.widgets.buttons import IconButton

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(show_view, agent):
    assert agent.session_id
    return show_view("agents")


def texts(section):
    return [entry.text for entry in section.entries]


def take_off(qtbot, section, label):
    buttons = section.findChildren(IconButton)
    qtbot.mouseClick(next(each for each in buttons if each.accessibleName() == label), LEFT)


def drop(widget, data):
    copy, plain = Qt.DropAction.CopyAction, Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(), copy, data, LEFT, plain))


def test_a_project_with_no_sessions_offers_to_connect(show_view):
    assert show_view("agents").empty.isVisible()


def test_a_row_says_where_a_session_works_and_what_it_holds_until_it_dies(
    view, agent, scope, settle
):
    todo = create_todo(scope, NewTodo("Sign tokens"))
    agent.do(acquire_lease, todo.id)
    settle()
    assert view.list.currentIndex().data() == f"claude, Running, test, main, #{todo.id}"
    agent.die()
    settle()
    assert view.list.currentIndex().data() == "claude, Ended, test, main"
    assert view.resume_button.isVisible()


def test_the_list_has_the_keys_from_the_first_visit(view):
    assert view.list.hasFocus()


def test_a_new_session_does_not_move_the_selection(view, connect, agent, settle):
    agent.die()
    assert connect("codex").session_id
    settle()
    assert [row.session.name for row in view.list.sessions.rows] == ["codex", "claude"]
    assert view.pane.title.text() == "claude"


def test_the_sidebar_shows_the_state_and_the_very_block_that_the_agent_gets(view, agent, settle):
    agent.do(write_note, "state", "Halfway")
    settle()
    sidebar, block = view.pane.sidebar, agent.do(context_block)
    assert sidebar.state_text.text == "Halfway"
    assert sidebar.block.toPlainText() == block
    assert sidebar.block_size.text().startswith(f"{len(block)} characters")


def test_todos_are_picked_or_created_and_stay_in_the_project_when_unassigned(
    qtbot, view, scope, agent, pick, settle
):
    todos, old = view.pane.sidebar.todos, create_todo(scope, NewTodo("Rotate keys"))
    for typed in ("rotate", "<b>Brand new</b>"):
        qtbot.mouseClick(todos.plus, LEFT)
        pick(typed)
    assert texts(todos) == ["#1 Rotate keys", "#2 <b>Brand new</b>"]
    take_off(qtbot, todos, "Unassign #1 Rotate keys")
    settle()
    assert get_todo(scope, old.id).assignees == ()
    assert (texts(todos), list_todos(scope).total) == (["#2 <b>Brand new</b>"], 2)


def test_scratchpads_are_picked_or_created_and_stay_in_the_project_when_detached(
    qtbot, view, scope, agent, pick, settle
):
    section = view.pane.sidebar.scratchpads
    create_scratchpad(scope, "Auth plan")
    for typed in ("auth", "Findings"):
        qtbot.keyClick(view.list, Qt.Key.Key_S)
        pick(typed)
    take_off(qtbot, section, "Detach Auth plan")
    settle()
    assert [pad.name for pad in attached_scratchpads(scope, agent.session_id)] == ["Findings"]
    assert list_scratchpads(scope).total == 2


def test_dropped_links_files_and_images_join_the_session(view, scope, agent, tmp_path, settle):
    (tmp_path / "spec.txt").touch()
    link, file, picture = QMimeData(), QMimeData(), QMimeData()
    link.setUrls([QUrl("https://example.com/482")])
    file.setUrls([QUrl.fromLocalFile(tmp_path / "spec.txt")])
    image = QImage(20, 10, QImage.Format.Format_RGB32)
    image.fill(0)
    picture.setImageData(image)
    for data in (link, file, picture):
        drop(view.pane.sidebar, data)
    settle()
    url, path, kept = (each.target for each in session_links(scope, agent.session_id))
    assert (url, Path(path)) == ("https://example.com/482", tmp_path / "spec.txt")
    assert QImage(kept).size() == image.size()
    assert [bool(entry.picture) for entry in view.pane.sidebar.links.entries] == [
        False,
        False,
        True,
    ]


def test_a_long_list_of_todos_gets_all_its_rows_in_order(qtbot, view, scope, agent):
    made = [create_todo(scope, NewTodo("One", assignee=agent.session_id)).id for _ in range(11)]

    def shown():
        rows = view.pane.sidebar.todos.findChildren(EntryButton)
        rows = sorted(filter(EntryButton.isVisible, rows), key=lambda row: row.parent().y())
        return [row.entry.value for row in rows]

    qtbot.waitUntil(lambda: shown() == made)


def test_a_session_is_renamed(qtbot, view, settle):
    qtbot.keyClick(view.list, Qt.Key.Key_F2)
    field = QApplication.activeModalWidget().findChild(QLineEdit)
    qtbot.keyClicks(field, "api")
    qtbot.mouseClick(field.window().buttons["Save"], LEFT)
    settle()
    assert view.pane.title.text() == "api"


def test_only_an_ended_session_can_be_cleared_away(qtbot, view, scope, agent, settle):
    qtbot.keyClick(view.list, Qt.Key.Key_Delete)
    agent.die()
    settle()
    assert len(list_sessions(scope)) == 1
    qtbot.keyClick(view.list, Qt.Key.Key_Delete)
    settle()
    assert view.empty.isVisible()


def test_an_ended_session_is_resumed_in_one_that_runs(
    qtbot, view, scope, agent, connect, pick, settle
):
    todo = create_todo(scope, NewTodo("Unfinished", assignee=agent.session_id))
    agent.die()
    heir = connect("heir").session_id
    settle()
    qtbot.mouseClick(view.resume_button, LEFT)
    pick("heir")
    assert get_todo(scope, todo.id).assignee_ids == (heir,)
    assert view.pane.title.text() == "heir"
