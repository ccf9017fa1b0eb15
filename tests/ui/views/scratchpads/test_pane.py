from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QAbstractItemModelTester, QTest

from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.editing import (
    append_to_scratchpad,
    create_scratchpad,
    update_scratchpad,
)
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.removing import delete_scratchpad, restore_scratchpad
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.scratchpads import actions
from tests.ui.driving import choose_from_menu, choose_path, click, press, type_text

LEFT = Qt.MouseButton.LeftButton


def type_after(pane, words, text):
    click(pane.tabs.buttons["edit"])
    at = pane.editor.text().index(words) + len(words)
    pane.editor.select(at, at)
    type_text(text)


def test_ticking_a_box_saves_it_beside_an_agents_append(pane, plan, agent, scope, settle):
    agent.do(append_to_scratchpad, plan.id, "More.")
    box = next(pane.reader.visible_targets()).rects[0]
    QTest.mouseClick(pane.reader.viewport(), LEFT, pos=box.center().toPoint())
    settle()
    content = get_scratchpad(scope, plan.id).content
    assert content.startswith(plan.content.replace("[ ] Sign", "[x] Sign"))
    assert "More." in content
    assert pane.reader.text == content


def test_a_long_note_left_half_read_is_read_on_when_it_shows_again(qtbot, pane, scope, show_view):
    pane.take(create_scratchpad(scope, "Long", "- item\n" * 8000))
    show_view("trash")
    assert not pane.reader.is_read
    show_view("scratchpads")
    qtbot.waitUntil(lambda: pane.reader.is_read, timeout=60_000)


def test_an_agents_append_shows_while_the_person_types_on(pane, plan, agent, scope, settle):
    type_after(pane, "Ship it", " by")
    agent.do(append_to_scratchpad, plan.id, "- [ ] Audit", section="Plan")
    settle()
    assert "Audit" in pane.editor.text()
    type_text(" Friday")
    press("Ctrl+S")
    settle()
    assert "Ship it by Friday.\n" in get_scratchpad(scope, plan.id).content


def test_a_draft_over_a_replaced_text_is_marked_in_the_list_and_survives_a_restart(
    view, plan, agent, scope, settle, open_window
):
    other = create_scratchpad(scope, "Other")
    type_after(view.pane, "Ship it", " today")
    agent.do(update_scratchpad, plan.id, content="All new.", expected_revision=1)
    settle()
    assert view.pane.drafting.bar.title.text() == "Revision conflict"
    view.context.open_scratchpad(other.id)
    settle()
    assert view.table.with_drafts == {plan.id}
    assert view.pane.drafting.bar.isHidden()
    pane = open_window(
        Place("scratchpads", plan.id, project_id=scope.project_id)
    ).navigator.view.pane
    settle()
    assert "Ship it today" in pane.reader.text
    assert pane.drafting.bar.isVisible()
    assert get_scratchpad(scope, plan.id).content == "All new."


def test_the_last_keys_before_quitting_are_saved(pane, plan, scope, open_window):
    type_after(pane, "Ship it", "!")
    open_window(Place("projects"))
    assert "Ship it!" in get_scratchpad(scope, plan.id).content


def test_a_draft_of_a_deleted_scratchpad_stays_and_is_saved_on_its_return(
    pane, plan, agent, scope, settle
):
    type_after(pane, "Ship it", "!")
    agent.do(delete_scratchpad, plan.id, expected_revision=1)
    settle()
    assert pane.drafting.bar.title.text() == "Deleted or moved"
    restore_scratchpad(scope, plan.id)
    settle()
    assert pane.drafting.bar.isHidden()
    assert "Ship it!" in get_scratchpad(scope, plan.id).content


def test_a_scratchpad_deleted_during_a_pause_in_typing_stays_under_the_cursor(
    pane, plan, agent, settle
):
    type_after(pane, "Ship it", "")
    agent.do(delete_scratchpad, plan.id, expected_revision=1)
    settle()
    type_text(" once")
    press("Ctrl+S")
    settle()
    assert "Ship it once" in pane.editor.text()
    assert pane.drafting.bar.title.text() == "Deleted or moved"


def test_a_link_opens_an_archived_scratchpad_at_the_right_one_of_two_sections(
    view, scope, settle, qtbot
):
    pad = create_scratchpad(scope, "Runs", ("## Result\n" + "line\n\n" * 400) * 2)
    update_scratchpad(scope, pad.id, archived=True)
    view.context.open_scratchpad(pad.id, "Result", occurrence=2)
    settle()
    qtbot.waitUntil(lambda: view.pane.reader.is_read)
    assert view.pane.reader.top_line() == 801
    assert view.pane.outline.reached == 1
    assert view.browser.rows[view.table.current_row()].id == pad.id
    press("E")
    assert view.pane.editor.top_line() == 801


def test_the_outline_and_its_picker_go_to_a_section(pane, settle):
    QAbstractItemModelTester(pane.outline.model(), pane)
    press("E")
    row = pane.outline.visualRect(pane.outline.model().index(2))
    QTest.mouseClick(pane.outline.viewport(), LEFT, pos=row.center())
    assert pane.editor.cursor_line() == "## Risks"
    press("Ctrl+G")
    type_text("pla")
    press("Return")
    assert pane.editor.cursor_line() == "## Plan"


def test_found_text_becomes_a_todo_that_its_section_shows(pane, plan, scope, settle, qtbot):
    press("Ctrl+F")
    type_text("rotate keys")
    assert pane.find_bar.count.text() == "1 of 1"
    press("Escape", "Ctrl+T")
    settle()
    qtbot.waitUntil(pane.todos_button.isVisible)
    todo = get_todo(scope, *pane.outline.outline.todo_ids)
    assert todo.title == "Rotate keys"
    assert [(link.scratchpad_id, link.section) for link in todo.links] == [(plan.id, "Plan")]
    spoken = pane.outline.model().index(1).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == "Plan, 1 todo"


def test_in_the_editor_the_cursors_line_becomes_a_todo_without_its_markers(pane, scope, settle):
    type_after(pane, "Sign tokens", " **now**")
    press("Ctrl+T")
    settle()
    assert get_todo(scope, 1).title == "Sign tokens now"


def test_history_undoes_an_agents_overwrite(pane, plan, agent, scope, settle):
    agent.do(update_scratchpad, plan.id, content="oops", expected_revision=1)
    press("H")
    settle()
    assert pane.history.selected.summary.startswith("replaced the text")
    press("Down")
    click(pane.history.restore_button)
    settle()
    assert get_scratchpad(scope, plan.id).content == pane.editor.text() == plan.content


def test_tags_attachments_and_copies_by_keyboard(window, pane, plan, agent, scope, settle):
    press("T")
    type_text("Urgent")
    press("Return")
    window.commands.run(actions.ATTACH)
    settle()
    press("Return")
    settle()
    assert pane.tags.tags == ["auth", "urgent"]
    assert [row.id for row in attached_scratchpads(scope, agent.session_id)] == [plan.id]
    for keys, copied in (("Ctrl+Shift+C", plan.content), ("Ctrl+Shift+L", plan.url)):
        QTest.keySequence(window, keys)
        assert QGuiApplication.clipboard().text() == copied


def test_an_export_holds_what_was_just_typed_and_can_replace_cleared_text(
    pane, plan, tmp_path, settle
):
    type_after(pane, "Ship it", "!")
    typed, file = pane.editor.text(), tmp_path / "out.md"
    for entry, path, text in (
        ("Export to a file…", tmp_path / "out", typed),
        ("Clear the text", None, ""),
        ("Replace from a file…", file, typed),
    ):
        click(pane.more_button)
        choose_from_menu(entry)
        if path:
            choose_path(path)
        settle()
        assert pane.editor.text() == text
    assert file.read_text(encoding="utf-8") == typed


def test_moving_takes_the_scratchpad_to_the_other_project(other_project, view, plan, settle):
    press("M", "Return")
    settle()
    assert get_scratchpad(other_project, plan.id).name == "Auth plan"
    assert view.pane.pad is None


def test_a_narrow_window_drops_the_outline_and_keeps_the_bars_buttons_in_sight(
    window, pane, plan, agent, settle
):
    assert pane.outline.isVisible()
    window.resize(900, 600)
    type_after(pane, "Ship it", "!")
    agent.do(update_scratchpad, plan.id, name="长" * 500, content="new", expected_revision=1)
    settle()
    assert (window.width(), pane.outline.isVisible()) == (900, False)
    for widget in (*pane.drafting.bar.buttons.values(), pane.more_button):
        assert widget.visibleRegion().boundingRect() == widget.rect()


def test_keys_that_edit_text_never_act_on_the_scratchpad(pane, plan, scope, settle):
    type_after(pane, "Ship it", " cap")
    press("Ctrl+Backspace", "Del", "Ctrl+S")
    settle()
    assert get_scratchpad(scope, plan.id).content == plan.content.replace("Ship it.", "Ship it ")
