import os
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from solo_desktop.core.todos.comments import find_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.line_comments import list_line_comments
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.review.diff.geometry import title_parts
from solo_desktop.workers.git import diffs
from tests.ui.driving import press, type_text
from tests.ui.views.review.reading import at_cursor, numbered, on_screen, point_at

LEFT = Qt.MouseButton.LeftButton
LONG = numbered(200)
EDITED = LONG.replace("line 50\n", "line fifty\n").replace("line 150\n", "")


def drag(view, start, end):
    viewport = view.page.diff.canvas.viewport()
    QTest.mousePress(viewport, LEFT, pos=start)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, pos=end)


def test_each_kind_of_file_says_what_happened_to_it(review_of, keys, monkeypatch):
    monkeypatch.setattr(diffs, "LARGE_BYTES", 100)
    before = {"crlf": "a\n", "moved": "same\n", "wide": "é\n"}
    after = {"b.txt": None, "crlf": "a\r\n", "empty": "", "moved": None, "new/moved": "same\n"}
    after |= {"wide": "é".encode("utf-16"), "big": "x" * 101, "logo": b"\0" * 12}
    view = review_of(before, after)
    view.window().resize(1280, 1400)
    keys("Home")
    assert on_screen(view) == [
        *("b.txt, Deleted", "Removed line 1: b"),
        *("big, New", "Very large file, 101 bytes. Click or press Enter to show it."),
        *("crlf, LF → CRLF", "Removed line 1: a", "Added line 1: a\r"),
        *("empty, New", "Empty file"),
        *("logo, New", "Binary file, 12 bytes"),
        *("new/moved", "No line has changed", "1 unchanged line"),
        *("wide, UTF-8 → UTF-16, No final newline", "No line has changed", "1 unchanged line"),
    ]
    keys("N", "N", "Return")
    assert f"Added line 1: {'x' * 101}" in on_screen(view)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_are_spelled_out_and_can_be_commented_on(review_of, keys, person):
    view = review_of({}, {"<b>a\nb\u202e": "x\n", os.fsdecode(b"caf\xe9"): "y\n"})
    assert [file.name for file in view.page.diff.files] == ["<b>a‹U+000A›b‹U+202E›", "caf‹0xE9›"]
    keys("]", "J", "C")
    type_text("Why?")
    keys("Ctrl+Return", "V")
    assert [(each.code, each.body) for each in list_line_comments(person, 1)] == [("y", "Why?")]
    assert [file.is_viewed for file in view.page.diff.files] == [False, True]


def test_keys_walk_the_changes_and_show_more_lines(review_of, keys):
    view = review_of({"a.py": LONG}, {"a.py": EDITED, "z.py": "z\n"})
    visited = []
    for key in "NNNPP":
        keys(key)
        visited.append(at_cursor(view))
    first, second = "Removed line 50: line 50", "Removed line 150: line 150"
    assert visited == [first, second, "Added line 1: z", second, first]
    file = view.page.diff.files[0]
    assert [gap.length for gap in file.text.gaps()] == [46, 93, 47]
    keys("M")
    assert ([gap.length for gap in file.text.gaps()], at_cursor(view)) == ([26, 53, 47], first)
    keys("S", "Shift+M", "S")
    assert file.text.gaps() == [] and at_cursor(view) == "Added line 50: line fifty"


def test_the_next_change_leads_to_a_changed_word_far_into_a_very_long_line(review_of, keys):
    view = review_of({"c": f"{'x' * 9000} old\n"}, {"c": f"{'x' * 9000} new\n"})
    keys("N", "N")
    assert at_cursor(view) == "Removed line 1:  old"


def test_changed_words_and_syntax_are_marked(review_of):
    view = review_of({"c.py": "return price(a)\n"}, {"c.py": "return cost(a)\n"})
    canvas = view.page.diff.canvas
    cells = [(row.spot, *cell) for row in canvas.placed_rows() for cell in canvas.cells(row.spot)]
    layouts = [canvas.layout_of(*cell) for cell in cells]
    assert [each.source[slice(*each.changed[0])] for each in layouts] == ["price", "cost"]
    assert [canvas.current_file.colors_of(piece)[0] for *_, piece in cells] == [
        (0, 6, "keyword")
    ] * 2


def test_copying_gives_the_files_own_text_from_one_side(review_of, keys):
    long_line = "\t😀\u200b" + "x" * 2500
    view = review_of({"c": "one two\nold\nend\n"}, {"c": f"one two\n{long_line}\nend\n"})
    clipboard = QGuiApplication.clipboard()
    keys("Ctrl+A", "Ctrl+C")
    assert clipboard.text() == f"one two\nold\n{long_line}\nend"
    keys("S", "Ctrl+A", "Ctrl+C")
    assert clipboard.text() == f"one two\n{long_line}\nend"
    drag(view, point_at(view, "one two", 4), point_at(view, "old", 2))
    keys("Ctrl+C")
    assert clipboard.text() == "two\nol"


def test_only_the_files_near_the_screen_are_read_until_a_search_needs_all(review_of, keys, settle):
    view = review_of({}, {f"f{n:02}": numbered(60, f"word{n}") for n in range(40)})
    files = view.page.diff.files
    assert not files[0].is_unread and files[20].is_unread
    keys("End")
    assert on_screen(view)[-1] == "Added line 60: word39 60" and files[20].is_unread
    keys("/")
    type_text("word20 17")
    settle()
    assert view.page.diff.find_bar.count.text() == "1 of 1"
    keys("Esc")
    assert at_cursor(view) == "Added line 17: word20 17"
    assert view.page.files.current_row() == 20


def test_the_scroll_bar_reaches_both_ends_of_wrapped_lines(review_of, settle):
    view = review_of({}, {"c": "start\n" + "word " * 4000 + "\nend\n"})
    bar = view.page.diff.canvas.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert on_screen(view)[-1] == "Added line 3: end"
    bar.setValue(0)
    assert on_screen(view)[:2] == ["c, New", "Added line 1: start"]


def test_a_viewed_mark_lasts_until_the_file_changes(own_work, show_view, open_window, settle, keys):
    work = own_work()
    work.worktree.write({"a.txt": "1\n", "b.txt": "2\n", "c.txt": "3\n"})
    view = show_view("review", work.id)
    canvas = view.page.diff.canvas
    QTest.mouseClick(
        canvas.viewport(), LEFT, pos=title_parts(canvas.pinned_title()).viewed.center()
    )
    keys("V")
    assert (at_cursor(view), view.page.viewed_count.text()) == (
        "c.txt, New, Not committed",
        "2 viewed",
    )
    work.worktree.write({"b.txt": "other\n"})
    view = open_window(Place("review", work.id, project_id=view.context.project_id)).navigator.view
    settle()
    assert [(f.is_viewed, f.is_folded) for f in view.page.diff.files] == [
        (True, True),
        (False, False),
        (False, False),
    ]


def test_line_comments_go_back_together_each_with_its_file_line_and_code(
    own_work, show_view, keys, settle, person
):
    work = own_work({"a.py": LONG})
    work.finish({"a.py": EDITED, "logo": b"\0"})
    view = show_view("review", work.id)
    drag(view, point_at(view, "line 48", -4), point_at(view, "line fifty", -4))
    type_text("Use digits")
    keys("Esc", "N", "C")
    type_text("Keep this")
    keys("Ctrl+Return", "]", "C")
    type_text("Too big")
    # The last one is still open.
    view.header.send_button.click()
    settle()
    keys("Ctrl+Return")
    request = find_comment(person, load_todo(person, work.id).returned_comment_id).body
    assert "a.py, line 48:\n```\nline 48\nline 49\nline fifty\n```\nUse digits" in request
    assert "a.py, removed line 150:\n```\nline 150\n```\nKeep this" in request
    assert "logo:\nToo big" in request
    assert list_line_comments(person, work.id) == [] and not view.page.diff.canvas.cards


def test_a_comment_is_edited_deleted_and_brought_back(review_of, keys, person):
    review_of({}, {"c": "x\n"})

    def bodies():
        return [each.body for each in list_line_comments(person, 1)]

    keys("J", "C")
    type_text("a")
    keys("Ctrl+Return", "Return")
    type_text("b")
    keys("Ctrl+Return")
    assert bodies() == ["ab"]
    keys("C", "Backspace", "Backspace", "Ctrl+Return")
    assert bodies() == []
    keys("Ctrl+Z")
    assert bodies() == ["ab"]


def test_an_open_comment_is_kept_on_leaving_and_shows_even_on_an_unchanged_or_vanished_line(
    own_work, show_view, keys
):
    work = own_work({"a.py": LONG})
    work.worktree.write({"a.py": EDITED})
    view = show_view("review", work.id)
    keys("Shift+M", "J", "C")
    type_text("On the first line")
    keys("Ctrl+Return", "N", "J", "C")
    type_text("On fifty")
    show_view("todos")
    work.worktree.write({"a.py": EDITED.replace("fifty", "50!")})
    show_view("review", work.id)
    cards = view.page.diff.canvas.cards
    assert {place.line: card.comment.body for place, (card,) in cards.items()} == {
        0: "On the first line",
        None: "On fifty",
    }
    assert all(card.isVisible() for (card,) in cards.values())


def test_the_editor_opens_the_worktrees_file_at_the_cursor(review_of, keys, monkeypatch, tmp_path):
    view, opened = review_of({"a.py": LONG}, {"a.py": EDITED}), []
    monkeypatch.setattr(view.context, "open_file", lambda *where: opened.append(where))
    keys("N", "N")
    press("E")
    assert opened == [(tmp_path.resolve() / "feature" / "a.py", 150)]
