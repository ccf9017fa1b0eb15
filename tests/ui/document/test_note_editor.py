import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest

from solo_desktop.core.images.showing import shown_image
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui.document.note_editor import NoteEditor
from solo_desktop.ui.document.pictures.dropping import ImageDrop
from solo_desktop.ui.widgets.layout import Panel, column
from tests.support import image_bytes

Key = Qt.Key


@pytest.fixture
def editor(qtbot, context):
    editor = NoteEditor(context, fit=True)
    panel = Panel(column(editor))
    qtbot.addWidget(panel)
    panel.resize(500, 400)
    with qtbot.waitExposed(panel):
        panel.show()
    yield editor
    QGuiApplication.clipboard().clear()


@pytest.fixture
def offered(editor, settle, scope):
    """Type, and give what is then offered."""
    create_scratchpad(scope, "Old research")
    create_scratchpad(scope, "Research", "# Goal\n## Risks\n")
    create_todo(scope, NewTodo("Sign tokens"))

    def offered(keys):
        QTest.keyClicks(editor, keys)
        settle()
        choices = editor.completion_list
        return [each.text for each in choices.table.choices.rows] if choices.isVisible() else []

    return offered


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    parts = (QPointF(5, 5), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton)
    enter = QDragEnterEvent(*parts, Qt.KeyboardModifier.NoModifier)
    QGuiApplication.sendEvent(widget.viewport(), enter)
    if enter.isAccepted():
        event = QDropEvent(*parts, Qt.KeyboardModifier.NoModifier)
        QGuiApplication.sendEvent(widget.viewport(), event)


def image_in(scope, markdown):
    return shown_image(scope, markdown.strip().partition("](")[2].removesuffix(")"))


def test_scratchpads_sections_and_todos_are_completed(editor, offered):
    assert offered("[[res") == ["Research", "Old research"]
    QTest.keyClick(editor, Key.Key_Down)
    QTest.keyClick(editor, Key.Key_Return)
    assert offered(" [[Research#") == ["Goal", "Risks"]
    assert offered("ri") == ["Risks"]
    QTest.keyClick(editor, Key.Key_Tab)
    assert offered(" #sign") == ["Sign tokens"]
    QTest.keyClick(editor, Key.Key_Return)
    assert editor.text() == "[[Old research]] [[Research#Risks]] #1"


@pytest.mark.parametrize("typed", ["#", "## ", "`[[", "if [[ ", "repo#", "[[Research]]"])
def test_nothing_is_offered_where_no_link_is_meant(offered, typed):
    assert offered(typed) == []


def test_escape_and_enter_after_a_whole_number_leave_the_text_alone(editor, offered):
    left = []
    editor.left.connect(lambda: left.append(True))
    assert offered("see #1") == ["Sign tokens"]
    QTest.keyClick(editor, Key.Key_Return)
    assert offered("[[")
    QTest.keyClick(editor, Key.Key_Escape)
    assert (editor.text(), offered(""), left) == ("see #1\n[[", [], [])


def test_a_pasted_image_is_stored_and_one_undo_takes_it_out(editor, scope, settle):
    QGuiApplication.clipboard().setImage(QImage.fromData(image_bytes()))
    editor.paste()
    settle()
    assert QImage.fromData(image_in(scope, editor.text())).pixelColor(0, 0).name() == "#ff00ff"
    editor.undo()
    assert editor.text() == ""


def test_copied_text_wins_over_a_picture_of_it(editor, settle):
    data = QMimeData()
    data.setText("a\tb")
    data.setImageData(QImage.fromData(image_bytes()))
    editor.insertFromMimeData(data)
    settle()
    assert editor.text() == "a\tb"


def test_an_image_dropped_on_the_reader_goes_at_the_end(editor, show, scope, settle, tmp_path):
    reader, shot, notes = show("text"), tmp_path / "bug [1].jpg", tmp_path / "notes.md"
    shot.write_bytes(image_bytes(kind="jpeg"))
    notes.touch()
    ImageDrop(reader, editor)
    editor.load("text")
    drop(reader, notes)
    drop(editor, notes)
    drop(reader, shot)
    settle()
    assert editor.text().startswith("text\n\n![bug 1](")
    assert image_in(scope, editor.text()) == shot.read_bytes()


def test_a_slow_image_never_lands_in_the_next_text(editor, context, scope, settle, tmp_path):
    (tmp_path / "shot.png").write_bytes(image_bytes())
    gate = threading.Event()
    context.write(lambda: gate.wait(20))
    drop(editor, tmp_path / "shot.png")
    editor.load("another note")
    gate.set()
    settle()
    assert editor.text() == "another note"
    assert image_in(scope, QGuiApplication.clipboard().text()) == image_bytes()
