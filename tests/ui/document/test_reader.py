from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.ui import theme
from solo_desktop.ui.document.diff_view import diff_blocks
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.document.reading import page_view
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column
from tests.ui.document.reading import click, colors_in

LEFT = Qt.MouseButton.LeftButton
CTRL = Qt.KeyboardModifier.ControlModifier


def test_a_box_ticks_by_mouse_and_by_keys_and_only_its_character_changes(show):
    text = "```\n- [ ] code\n```\n\n> 1. [ ] first\n\n* [X] second\n"
    reader, ticked = show(text), []
    reader.ticked.connect(ticked.append)
    click(reader, 0)
    QTest.keyClick(reader, Qt.Key.Key_Left)
    QTest.keyClick(reader, Qt.Key.Key_Space)
    assert ticked == [text.replace("[ ] first", "[x] first"), text.replace("[X]", "[ ]")]


def test_a_todos_number_shows_its_live_status_and_opens_it(show, scope, settle, places):
    todo = create_todo(scope, NewTodo("Sign tokens"))
    reader, done = show(f"See #{todo.id} and #999."), theme.colors().success.rgb()
    assert [target.link.address for target in reader.visible_targets()] == [str(todo.id)]
    assert done not in colors_in(reader)
    complete_todo(scope, todo.id)
    settle()
    settle()
    assert done in colors_in(reader)
    click(reader, 0)
    assert [(place.view, place.record_id) for place in places] == [("todos", todo.id)]


def test_text_of_another_project_finds_its_todos_there(show, other_project, settle):
    reader = show(f"See #{create_todo(other_project, NewTodo('Theirs')).id}.")
    assert not list(reader.visible_targets())
    reader.set_project(other_project.project_id)
    reader.grab()
    settle()
    assert len(list(reader.visible_targets())) == 1


def test_code_is_coloured_by_its_language(show):
    reader = show("```py\nimport os  # why\n```")
    looks = reader.item(0).runs[0].layout.formats()
    assert looks[0].format.foreground().color() == theme.colors().syntax.keyword


def test_a_link_to_a_heading_scrolls_there(show):
    reader = show("[Go](#second-part)\n\n" + "words\n\n" * 30 + "## Second part\n" + "a\n\n" * 30)
    click(reader, 0)
    assert reader.blocks[reader.top_block].text == "Second part"


def test_dragging_selects_rendered_text_that_copies_plainly(show):
    reader = show("Some **bold** 😀\n\n- [x] done\n\n| a | b |\n|--|--|\n| 1 | 2 |")
    QTest.mousePress(reader.viewport(), LEFT, pos=QPoint(1, 5))
    QTest.mouseMove(reader.viewport(), QPoint(400, 280))
    QTest.mouseRelease(reader.viewport(), LEFT, pos=QPoint(400, 280))
    QTest.keyClick(reader, Qt.Key.Key_C, CTRL)
    assert QGuiApplication.clipboard().text() == "Some bold 😀\n\n- [x] done\n\na\tb\n1\t2"


def test_a_live_update_keeps_the_scroll_position_and_the_selection(show, qtbot):
    lines = [f"paragraph{n}\n\n" for n in range(600)]
    reader = show("".join(lines))
    reader.show_line(600)
    QTest.mouseDClick(reader.viewport(), LEFT, pos=QPoint(20, 45))
    assert reader.selected_text() == "paragraph301"
    reader.set_text("".join(["# New\n\ntop\n\n", *lines, "the end"]))
    qtbot.waitUntil(lambda: reader.is_read)
    assert reader.blocks[reader.top_block].text == "paragraph300"
    assert reader.selected_text() == "paragraph301"


def test_a_long_note_lays_out_only_what_is_seen_and_its_end_can_be_reached(show, monkeypatch):
    # In one slice, or the count of layouts would depend on the machine's speed.
    monkeypatch.setattr(page_view, "SLICE_SECONDS", 60)
    reader = show("".join(f"- [ ] task {n}\n" for n in range(2000)))
    QTest.keyClick(reader, Qt.Key.Key_End)
    *_, (index, top, item) = reader.items_between(0, reader.viewport().height())
    assert index == 1999
    assert top + item.height <= reader.viewport().height()
    assert len(reader._layouts) < 100


def test_a_fitted_reader_is_as_tall_as_its_text_at_any_width(qtbot, context):
    reader, area = MarkdownReader(context, fit=True), QScrollArea(widgetResizable=True)
    area.setWidget(Panel(column(reader, STRETCH)))
    qtbot.addWidget(area)
    reader.set_text("word " * 100)
    heights = []
    for width in (600, 250):
        area.resize(width, 200)
        area.show()
        qtbot.waitUntil(lambda: reader.height() == reader.item(0).height not in heights)
        heights.append(reader.height())
    assert heights[1] > 2 * heights[0]


def test_a_diff_marks_the_changed_words_and_leaves_out_what_is_far_from_them():
    old = "".join(f"line {n}\n" for n in range(20))
    blocks = diff_blocks(old, old.replace("line 19", "row 19 😀"))
    assert [block.kind for block in blocks] == ["skipped", *["same"] * 3, "removed", "added"]
    assert blocks[-1].marked == ((0, 3), (6, 9))
    assert diff_blocks(old, old) == []
