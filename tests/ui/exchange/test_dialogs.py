import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.ui.exchange.exporting import start_export
from solo_desktop.ui.exchange.importing import start_import
from tests.exchange.sample_files import BACKLOG, write
from tests.ui.driving import choose_path


@pytest.fixture
def click(qtbot, settle):
    def click(dialog, text):
        (button,) = (each for each in dialog.findChildren(QPushButton) if each.text() == text)
        assert button.isVisible()
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        settle()

    return click


@pytest.fixture
def importing(window, settle):
    def importing(path=None):
        dialog = start_import(window.context, window, path)
        settle()
        return dialog

    return importing


def test_a_chosen_folder_is_previewed_then_imported_and_can_be_undone(
    window, scope, importing, click, settle
):
    dialog = importing()
    assert not dialog.buttons["Import"].isEnabled()
    click(dialog, "Choose folder…")
    choose_path(BACKLOG)
    settle()
    assert dialog.message.text().startswith("This adds 9 todos, 3 scratchpads, 3 comments")
    assert len(dialog.preview.model.rows) == 12
    click(dialog, "Skipped 2")
    assert dialog.preview.model.rows[0].detail == "It is archived."
    assert list_todos(scope).total == 0
    click(dialog, "Import")
    assert (list_todos(scope).total, list_scratchpads(scope).total) == (9, 3)
    click(window, "Undo")
    assert (list_todos(scope).total, list_scratchpads(scope).total) == (0, 0)


def test_a_checklist_can_be_imported_as_todos(scope, importing, click, settle, tmp_path):
    assert not importing(BACKLOG).as_todos.isVisible()
    dialog = importing(write(tmp_path / "TODO.md", "- [ ] One\n- [x] Two\n"))
    assert dialog.message.text() == "This adds 1 scratchpad from Markdown."
    assert dialog.as_todos.isVisible() and dialog.as_todos.text() == "Make todos of its 2 tasks"
    dialog.as_todos.click()
    settle()
    click(dialog, "Import")
    assert (list_todos(scope).total, list_scratchpads(scope).total) == (2, 1)


def test_a_second_import_has_nothing_to_offer(importing, qtbot, settle):
    qtbot.keyClick(importing(BACKLOG), Qt.Key.Key_Return)
    settle()
    dialog = importing(BACKLOG)
    assert "already has 12 of its records" in dialog.message.text()
    assert not dialog.buttons["Import"].isEnabled()


def test_a_broken_file_is_explained_in_the_dialog(importing, tmp_path):
    dialog = importing(write(tmp_path / "issues.jsonl", "\n<b>"))
    assert dialog.problem.isVisible()
    assert "Line 2, column 1 is not valid JSON, near '<b>'" in dialog.problem.text()
    assert not dialog.buttons["Import"].isEnabled()


def test_cancelling_a_running_import_leaves_nothing(context, scope, importing, qtbot, settle):
    dialog, go_on = importing(BACKLOG), threading.Event()
    context.write(go_on.wait)
    try:
        qtbot.mouseClick(dialog.buttons["Import"], Qt.MouseButton.LeftButton)
        assert dialog.bar.isVisible()
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    finally:
        go_on.set()
    settle()
    assert list_todos(scope).total == list_scratchpads(scope).total == 0


def test_an_export_remembers_its_folder_and_asks_before_it_overwrites(
    window, scope, click, qtbot, user_home
):
    create_scratchpad(scope, "Plan", "ours")
    dialog = start_export(window.context, window)
    qtbot.keyClick(dialog.folder, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(dialog.folder, "~/out")
    click(dialog, "Export")
    assert dialog.message.text() == "Exported 1 scratchpad."
    click(dialog, "Close")
    edited = write(user_home / "out/scratchpads/0001-Plan.md", "edited")
    dialog = start_export(window.context, window)
    click(dialog, "Export")
    assert ("did not write" in dialog.problem.text(), edited.read_bytes()) == (True, b"edited")
    click(dialog, "Overwrite")
    assert edited.read_bytes() == b"ours"


@pytest.mark.parametrize("start", [start_import, start_export])
def test_with_no_project_there_is_only_an_explanation(open_window, start):
    window = open_window()
    assert list(start(window.context, window).buttons) == ["Close"]
