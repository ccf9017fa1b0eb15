import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtTest import QTest

from solo_desktop.ui.document.editing import folding, mirror
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.document.finding import FindBar

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
ODD = "\ufeffa\u00a0b\u2028c\u2029d\ufdd0e😀登录\t \n\n"


@pytest.fixture
def editor(qtbot):
    widget = SourceEditor()
    qtbot.addWidget(widget)
    widget.resize(500, 300)
    with qtbot.waitActive(widget):
        widget.show()
    yield widget
    QGuiApplication.clipboard().clear()


def put(editor, marked):
    """`‸` marks the cursor, or both ends of a selection."""
    text = marked.replace("‸", "")
    editor.load(text)
    editor.select(marked.index("‸"), marked.rindex("‸") - marked.count("‸") + 1)


def marked(editor):
    text, (first, last) = editor.text(), editor.selection()
    return f"{text[:first]}‸{text[first:last]}{'‸' * (first != last)}{text[last:]}"


def test_characters_that_qt_would_alter_survive_typing_copying_and_undo(editor):
    put(editor, f"{ODD}‸")
    QTest.keyClicks(editor, "x")
    assert editor.text() == f"{ODD}x"
    editor.select(1, len(ODD))
    QTest.keyClick(editor, Key.Key_C, CTRL)
    assert QGuiApplication.clipboard().text() == ODD[1:]
    QTest.keyClick(editor, Key.Key_Delete)
    QTest.keyClick(editor, Key.Key_Z, CTRL)
    assert editor.text() == f"{ODD}x"


@pytest.mark.parametrize(
    ("before", "key", "modifier", "after"),
    [
        ("- a‸", Key.Key_Return, None, "- a\n- ‸"),
        ("  9) a‸", Key.Key_Return, None, "  9) a\n  10) ‸"),
        ("> - [x] a‸b", Key.Key_Return, None, "> - [x] a\n> - [ ] ‸b"),
        ("- a\n- ‸", Key.Key_Return, None, "- a\n‸"),
        ("1. a\n   - ‸", Key.Key_Return, None, "1. a\n- ‸"),
        ("> a‸", Key.Key_Return, None, "> a\n> ‸"),
        ("```\n  - a‸", Key.Key_Return, None, "```\n  - a\n  ‸"),
        ("- a‸", Key.Key_Return, SHIFT, "- a\n‸"),
        ("1. a\n2. b‸", Key.Key_Tab, None, "1. a\n   2. b‸"),
        ("- a\n  - b‸", Key.Key_Backtab, SHIFT, "- a\n- b‸"),
        ("a ‸b‸", Key.Key_B, CTRL, "a **‸b‸**"),
        ("a **‸b‸**", Key.Key_B, CTRL, "a ‸b‸"),
        ("a‸", Key.Key_L, CTRL, "- [ ] a‸"),
        ("- [ ] a‸", Key.Key_Return, CTRL, "- [x] a‸"),
    ],
)
def test_keys_follow_markdown(editor, before, key, modifier, after):
    put(editor, before)
    QTest.keyClick(editor, key, modifier or Qt.KeyboardModifier.NoModifier)
    assert marked(editor) == after


def test_pasting_gives_plain_line_ends_and_makes_a_link_of_selected_words(editor):
    put(editor, "‸docs‸")
    for pasted in ("https://example.com", "\r\na\rb"):
        QGuiApplication.clipboard().setText(pasted)
        QTest.keyClick(editor, Key.Key_V, CTRL)
    assert editor.text() == "[docs](https://example.com)\na\nb"


def test_an_input_method_writes_only_what_it_commits(editor, qapp):
    put(editor, "😀‸!")
    qapp.sendEvent(editor, QInputMethodEvent("deng", []))
    assert editor.text() == "😀!"
    commit = QInputMethodEvent()
    commit.setCommitString("登")
    qapp.sendEvent(editor, commit)
    assert marked(editor) == "😀登‸!"


def test_outside_changes_on_both_sides_leave_selection_and_scroll_with_their_text(editor):
    lines = [f"line {n} 😀\n" for n in range(200)]
    editor.load("".join(lines))
    editor.show_line(100)
    start = editor.text().index("line 103")
    editor.select(start, start + 8)
    editor.take_outside("".join(["new\n", "top\n", *lines[:150], "changed\n", *lines[151:]]))
    assert editor.selected_text() == "line 103"
    assert editor.firstVisibleBlock().text() == "line 100 😀"


def test_undo_takes_back_the_persons_typing_but_never_an_agents_write(editor):
    put(editor, "one‸\ntwo\n")
    QTest.keyClicks(editor, " more words")
    editor.take_outside(f"zero\n{editor.text()}three\n")
    QTest.keyClick(editor, Key.Key_Z, CTRL)
    assert marked(editor) == "zero\none more ‸\ntwo\nthree\n"
    for _ in range(5):
        QTest.keyClick(editor, Key.Key_Z, CTRL)
    assert editor.text() == "zero\none\ntwo\nthree\n"
    QTest.keyClick(editor, Key.Key_Z, CTRL | SHIFT)
    assert editor.text() == "zero\none \ntwo\nthree\n"


def test_a_very_long_line_is_folded_for_qt_but_edits_as_one_line(editor):
    line = "x" * 5000
    put(editor, f"{line[:1000]}‸{line[1000:]}")
    assert editor.blockCount() == 5
    QTest.keyClick(editor, Key.Key_Delete)
    QTest.keyClick(editor, Key.Key_Backspace)
    QTest.keyClicks(editor, "y")
    assert editor.text() == f"{line[:999]}y{line[1001:]}"


def test_keys_pressed_while_a_long_note_still_loads_act_on_all_of_it(editor):
    text = "line\n" * 5000
    editor.load(text)
    assert not editor.is_loaded
    editor.take_outside(f"{text}last")
    QTest.keyClick(editor, Key.Key_End, CTRL)
    QTest.keyClicks(editor, "!")
    assert editor.text() == f"{text}last!"
    QTest.keyClick(editor, Key.Key_A, CTRL)
    QTest.keyClicks(editor, "z")
    assert editor.text() == editor.toPlainText() == "z"


texts = st.text("ab \n😀\u2029", max_size=40)
steps = st.one_of(
    texts,
    st.tuples(st.integers(0, 40), st.integers(0, 40)),
    st.sampled_from([Key.Key_X, Key.Key_Backspace, Key.Key_Delete, Key.Key_Return, Key.Key_Z]),
)


@settings(max_examples=60)
@given(texts, st.lists(steps, max_size=12))
def test_what_is_shown_is_always_the_text(editor, monkeypatch, text, script):
    monkeypatch.setattr(mirror, "_CHARACTERS_AT_ONCE", 8)
    editor.load(text)
    for step in script:
        if isinstance(step, str):
            editor.take_outside(step)
            assert editor.text() == step
        elif isinstance(step, tuple):
            editor.select(*(min(at, len(editor.text())) for at in step))
        else:
            QTest.keyClick(editor, step, CTRL if step == Key.Key_Z else Qt.KeyboardModifier(0))
    editor.catch_up(to_the_end=True)
    assert editor.toPlainText() == folding.shown(editor.text())


def test_find_steps_through_matches_in_any_case_and_goes_round(editor, qtbot):
    put(editor, "‸a.b A.B axb")
    bar = FindBar(editor)
    qtbot.addWidget(bar)
    bar.start(editor)
    QTest.keyClicks(bar.field, "a.b")
    seen = [bar.count.text()]
    for _ in range(2):
        QTest.keyClick(bar.field, Key.Key_Return)
        seen.append(f"{bar.count.text()} {editor.selected_text()}")
    assert seen == ["1 of 2", "2 of 2 A.B", "1 of 2 a.b"]


def test_a_fitted_editor_grows_with_its_text_up_to_its_limit(qtbot):
    editor = SourceEditor(fit=True)
    editor.most_lines = 4
    qtbot.addWidget(editor)
    editor.show()
    one_line = editor.height()
    editor.load("a\nb\nc")
    qtbot.waitUntil(lambda: editor.height() > 2 * one_line)
    assert editor.verticalScrollBar().maximum() == 0
    editor.load("a\n" * 30)
    qtbot.waitUntil(editor.verticalScrollBar().isVisible)
    assert editor.height() <= 4 * one_line


def test_typing_at_the_end_stays_clear_of_the_bottom_edge(editor):
    editor.load("line\n" * 100)
    QTest.keyClick(editor, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    for _ in range(3):
        QTest.keyClicks(editor, "more")
        QTest.keyClick(editor, Qt.Key.Key_Return)
        assert 0 < editor.cursorRect().bottom() < editor.viewport().height() - 60


def test_selecting_all_does_not_scroll(editor):
    editor.load("line\n" * 100)
    editor.keyPressEvent(QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_A, CTRL, "\x01"))
    assert (editor.selected_text(), editor.top_line()) == (editor.text(), 0)
