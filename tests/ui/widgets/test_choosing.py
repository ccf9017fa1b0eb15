import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.chips import Chip
from solo_desktop.ui.widgets.dialogs import ask_text, choose_folder, confirm
from solo_desktop.ui.widgets.inputs.fields import SearchField
from solo_desktop.ui.widgets.inputs.picker import Picker, PickerChoice
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.inputs.tag_editor import TagEditor
from solo_desktop.ui.widgets.layout import column

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def host(qtbot):
    widget = QWidget()
    widget.setLayout(column())
    widget.resize(600, 400)
    qtbot.addWidget(widget)
    widget.show()
    return widget


def test_a_picker_filters_and_picks_by_keyboard(qtbot, host):
    picked = []
    choices = [
        PickerChoice(n, text) for n, text in enumerate(["Old cookie", "Redis", "Cookie jar"])
    ]
    picker = Picker(host, "Find", choices, picked.append)
    picker.open()
    qtbot.keyClicks(picker.field, "cook")
    assert [choice.text for choice in picker.model.rows] == ["Cookie jar", "Old cookie"]
    qtbot.keyClick(picker.field, Qt.Key.Key_Down)
    qtbot.keyClick(picker.field, Qt.Key.Key_Return)
    assert picked == [0]
    assert QApplication.activePopupWidget() is None


def test_enter_waits_for_the_results_of_what_was_typed(qtbot, host):
    picked, answers = [], {}
    picker = Picker(host, "Find", answers.__setitem__, picked.append)
    picker.open()
    answers[""]([PickerChoice("recent", "Recent")])
    qtbot.keyClicks(picker.field, "ab")
    qtbot.keyClick(picker.field, Qt.Key.Key_Return)
    answers["a"]([PickerChoice("stale", "Stale")])
    answers["ab"]([PickerChoice("wanted", "Wanted")])
    assert picked == ["wanted"]


def test_the_tag_editor_asks_to_add_and_remove(qtbot, host):
    editor = TagEditor()
    host.layout().addWidget(editor)
    editor.set_tags(["auth"])
    qtbot.mouseClick(editor.add_button, LEFT)
    field = QApplication.activePopupWidget().field
    qtbot.keyClicks(field, "db")
    with qtbot.waitSignal(editor.added) as added:
        qtbot.keyClick(field, Qt.Key.Key_Return)
    with qtbot.waitSignal(editor.removed) as removed:
        qtbot.mouseClick(editor.findChild(Chip).findChild(IconButton), LEFT)
    assert (added.args, removed.args) == (["db"], ["auth"])


def test_a_segment_reports_only_the_persons_changes(qtbot, host):
    control, chosen = Segmented({"list": "List", "board": "Board"}), []
    host.layout().addWidget(control)
    control.chosen.connect(chosen.append)
    control.set_value("board")
    for key in ("board", "list"):
        qtbot.mouseClick(control.buttons[key], LEFT)
    assert chosen == ["list"]


def test_escape_clears_a_search_at_once(qtbot, host):
    field, searches = SearchField(), []
    host.layout().addWidget(field)
    field.searched.connect(searches.append)
    with qtbot.waitSignal(field.searched):
        qtbot.keyClicks(field, "key ")
    qtbot.keyClick(field, Qt.Key.Key_Escape)
    assert searches == ["key", ""]


def test_enter_does_not_agree_to_something_dangerous(qtbot, host):
    agreed = []
    dialog = confirm(host, "Empty?", "For good.", "Empty", lambda: agreed.append(1), danger=True)
    with qtbot.waitSignal(dialog.rejected):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert not agreed


def test_a_blank_answer_cannot_be_saved(qtbot, host):
    answers = []
    field = ask_text(host, "Rename", "Name", answers.append).findChild(QLineEdit)
    for typed in (" ", "shop"):
        qtbot.keyClicks(field, typed)
        qtbot.keyClick(field, Qt.Key.Key_Return)
    assert answers == ["shop"]


def test_the_typed_folder_is_chosen_when_qt_also_reports_its_parent(host, folder):
    chosen = []
    choose_folder(host, "Choose", chosen.append).filesSelected.emit(
        [str(folder.parent), str(folder)]
    )
    assert chosen == [folder]
