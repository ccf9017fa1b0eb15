from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest

from solo_desktop.core.scratchpads.editing import append_to_scratchpad, create_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad, list_scratchpads
from solo_desktop.core.scratchpads.model import TEMPLATES
from solo_desktop.core.scratchpads.notes import read_note, write_note
from solo_desktop.core.scratchpads.removing import delete_scratchpad
from solo_desktop.ui.views.scratchpads import actions
from solo_desktop.ui.views.scratchpads.table import archive_button
from tests.ui.driving import button, choose_from_menu, click, press, type_text

LEFT = Qt.MouseButton.LeftButton


def names(view):
    return [row.name for row in view.browser.rows]


def tabs(view):
    return [each.text() for each in view.browser.tabs.buttons.values()]


def test_from_nothing_a_new_scratchpad_is_named_and_written_by_keys_alone(show_view, settle, scope):
    view = show_view("scratchpads")
    assert view.empty.state.title.text() == "No scratchpads yet"
    press("C")
    settle()
    type_text("Release")
    press("Return")
    type_text("- tag it")
    press("Return")
    type_text("announce")
    press("Ctrl+S", "Escape", "Escape")
    settle()
    assert names(view) == ["Release"]
    assert get_scratchpad(scope, view.pane.pad.id).content == "- tag it\n- announce"
    assert view.pane.mode == "read"
    assert view.table.hasFocus()


def test_a_template_opens_ready_to_be_named(view, settle):
    assert actions.NEW_FROM.keys() == TEMPLATES.keys()
    click(view.template_button)
    choose_from_menu("Plan template")
    settle()
    assert view.pane.editor.text() == TEMPLATES["plan"]
    assert view.pane.title.textCursor().selectedText() == "Untitled"


def test_a_new_note_under_a_key_in_use_opens_that_note_untouched(
    view, window, agent, settle, scope
):
    agent.do(write_note, "findings/db", "x" * 720)
    window.commands.run(actions.NEW_NOTE)
    settle()
    type_text("Findings/DB")
    press("Return")
    settle()
    assert view.pane.editor.text() == read_note(scope, "findings/db").content == "x" * 720
    assert "Working note · 180 tokens" in view.pane.facts.text()
    assert view.table.rows.index(0).data().startswith("findings/db, working note, claude")


def test_search_and_tags_narrow_the_list_and_no_match_offers_the_way_back(view, scope, settle):
    create_scratchpad(scope, "修复登录问题", "refreshToken", tags=["bug"])
    press("/")
    type_text("token")
    press("Return")
    settle()
    assert len(names(view)) == 2
    press("F")
    settle()
    type_text("auth")
    press("Return")
    settle()
    assert (names(view), tabs(view)) == (["Auth plan"], ["Active 1", "Archived 0"])
    view.browser.search.setText("nowhere")
    QTest.keyClick(view.browser.search, Qt.Key.Key_Return)
    settle()
    assert view.empty.state.title.text() == "No scratchpads match"
    click(button(view, "Clear the search and tags"))
    settle()
    assert (len(names(view)), view.browser.search.text()) == (2, "")


def test_archiving_on_the_row_goes_on_to_the_next_and_the_other_tab_restores(view, scope, settle):
    create_scratchpad(scope, "Other")
    settle()
    place = archive_button(view.table.visualRect(view.table.rows.index(1))).center()
    QTest.mouseClick(view.table.viewport(), LEFT, pos=place)
    settle()
    assert (tabs(view), view.pane.pad.name) == (["Active 1", "Archived 1"], "Other")
    click(view.browser.tabs.buttons["archived"])
    settle()
    click(view.pane.more_button)
    choose_from_menu("Restore")
    settle()
    assert tabs(view) == ["Active 2", "Archived 0"]
    assert view.empty.state.title.text() == "Nothing is archived"


def test_a_key_right_after_moving_acts_on_the_scratchpad_moved_to(view, scope, settle):
    create_scratchpad(scope, "Other")
    settle()
    QTest.keyClicks(view.table, "kp")
    settle()
    assert [row.name for row in view.browser.rows if row.pinned] == ["Other"]


def test_deleting_the_last_one_can_be_undone(view, settle):
    press("Del")
    settle()
    assert view.empty.state.title.text() == "No scratchpads yet"
    press("Ctrl+Z")
    settle()
    assert view.pane.pad.name == "Auth plan"


def test_agents_writes_reorder_the_list_but_never_the_selection_or_scroll(
    view, agent, settle, scope
):
    QAbstractItemModelTester(view.table.rows, view)
    with scope.write():
        pads = [create_scratchpad(scope, f"Pad {n}") for n in range(40)]
    settle()
    view.table.verticalScrollBar().setValue(200)
    agent.do(append_to_scratchpad, pads[0].id, "news")
    settle()
    assert view.browser.rows[0].name == "Pad 0"
    assert view.browser.rows[0].editor == "claude"
    assert view.browser.rows[view.table.current_row()].name == view.pane.pad.name == "Auth plan"
    assert view.table.verticalScrollBar().value() == 200


def test_when_an_agent_deletes_the_open_one_no_other_takes_its_place(view, plan, agent, settle):
    agent.do(create_scratchpad, "Other")
    agent.do(delete_scratchpad, plan.id, expected_revision=1)
    settle()
    assert view.empty.state.title.text() == "That scratchpad is gone"
    press("J")
    settle()
    assert view.pane.pad.name == "Other"


def test_dropped_files_are_imported_and_a_bad_one_is_named(view, tmp_path, qapp, settle, scope):
    (tmp_path / "good.md").write_bytes(b"\xef\xbb\xbf# Dropped\r\ntext")
    (tmp_path / "bad.md").write_bytes(b"caf\xe9")
    data, said = QMimeData(), []
    view.context.services.toast_asked.connect(lambda text, *_: said.append(text))
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("good.md", "bad.md")])
    drag = QPointF(600, 400), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    qapp.sendEvent(view, QDragEnterEvent(*drag))
    qapp.sendEvent(view, QDropEvent(*drag))
    settle()
    assert view.pane.editor.text() == "# Dropped\ntext"
    assert list_scratchpads(scope).total == 2
    assert any(text.startswith("“bad.md” was not imported. Line 1") for text in said)
