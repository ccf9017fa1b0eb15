import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QInputMethodEvent, QWheelEvent

from solo_desktop.ui.terminal.emulator import Emulator
from solo_desktop.ui.terminal.keys import CONTROL
from solo_desktop.ui.terminal.scrollback import MOST_ROWS
from solo_desktop.ui.terminal.selection import CellRange, text_in
from solo_desktop.ui.terminal.terminal import Terminal

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton
PLAIN, SHIFT = Modifier.NoModifier, Modifier.ShiftModifier


@pytest.fixture
def terminal(qtbot):
    widget = Terminal()
    qtbot.addWidget(widget)
    widget.resize(500, 200)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    widget.setFocus()
    return widget


@pytest.fixture
def sent(terminal):
    data = bytearray()
    terminal.sent.connect(data.extend)
    return data


def feed(terminal, text):
    terminal.feed(text.encode())
    terminal.grab()


def at(terminal, y, column):
    return terminal.grid.area(y, column).topLeft() + QPoint(1, 1)


def drag(qtbot, terminal, start, end, modifier=PLAIN):
    qtbot.mousePress(terminal.viewport(), LEFT, modifier, at(terminal, *start))
    qtbot.mouseMove(terminal.viewport(), at(terminal, *end))
    qtbot.mouseRelease(terminal.viewport(), LEFT, modifier, at(terminal, *end))


def turn_wheel(terminal):
    point = QPointF(at(terminal, 0, 0))
    event = QWheelEvent(
        point,
        point,
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QGuiApplication.sendEvent(terminal.viewport(), event)


def test_true_colour_lands_on_the_cell_after_wide_and_combining_characters(terminal):
    feed(terminal, "登录e\u0301\x1b[48;2;12;200;99m \x1b[0m")
    image = terminal.viewport().grab().toImage()
    assert image.pixelColor(at(terminal, 0, 5)) == QColor(12, 200, 99)
    assert image.pixelColor(at(terminal, 0, 4)) != QColor(12, 200, 99)


def test_leaving_the_alternate_screen_brings_the_shell_back(terminal):
    feed(terminal, "shell\r\n\x1b[?1049h\x1b[Heditor")
    assert terminal.text() == "editor"
    feed(terminal, "\x1b[?1049l")
    assert terminal.text() == "shell"


def test_output_does_not_move_a_person_who_has_scrolled_back(qtbot, terminal):
    bar = terminal.verticalScrollBar()
    feed(terminal, "line\r\n" * 100)
    qtbot.keyClick(terminal, Key.Key_PageUp, SHIFT)
    position = bar.value()
    feed(terminal, "more\r\n" * 100)
    assert bar.value() == position < bar.maximum()
    qtbot.keyClick(terminal, "a")
    assert bar.value() == bar.maximum()


def test_the_scrollback_keeps_only_the_newest_rows(terminal):
    feed(terminal, "".join(f"{n}\r\n" for n in range(MOST_ROWS + 100)))
    lines = terminal.text().split("\n")
    assert len(lines) == MOST_ROWS + terminal.emulator.rows - 1
    assert lines[-1] == str(MOST_ROWS + 99)


@given(
    st.lists(st.text("ab登", min_size=1, max_size=60), min_size=1, max_size=12),
    st.lists(st.tuples(st.integers(10, 50), st.integers(2, 12)), min_size=1, max_size=3),
)
def test_resizing_loses_no_text(lines, sizes):
    emulator = Emulator(print, print, print)
    emulator.feed("\r\n".join([*lines, "$"]).encode())
    for size in sizes:
        emulator.resize(*size)
    everything = CellRange((emulator.first, 0), (emulator.top + emulator.rows, 0))
    assert text_in(emulator, everything).replace(" ", "").split() == [*lines, "$"]


def test_a_reset_recovers_from_binary_output(terminal):
    terminal.feed(b"\x1b[5i" + random.Random(1).randbytes(20_000))
    feed(terminal, "\x18\x1b\\\x1bcback")
    assert terminal.text().endswith("back")


def test_a_program_cannot_resize_the_screen(terminal):
    feed(terminal, "\x1b[8;100;300t")
    assert len(terminal.emulator.row(terminal.emulator.top).characters) == terminal.emulator.columns


@pytest.mark.parametrize(
    ("mode", "key", "modifier", "expected"),
    [
        ("", Key.Key_C, CONTROL, b"\x03"),
        ("", Key.Key_Return, PLAIN, b"\r"),
        ("", Key.Key_Backspace, PLAIN, b"\x7f"),
        ("", Key.Key_Space, CONTROL, b"\x00"),
        ("", Key.Key_Left, CONTROL, b"\x1b[1;5D"),
        ("", Key.Key_F5, PLAIN, b"\x1b[15~"),
        ("", Key.Key_Shift, PLAIN, b""),
        ("\x1b[?1h", Key.Key_Up, PLAIN, b"\x1bOA"),
        ("\x1b[>1u", Key.Key_Return, SHIFT, b"\x1b[13;2u"),
    ],
)
def test_keys_are_sent_as_the_program_asked(qtbot, terminal, sent, mode, key, modifier, expected):
    feed(terminal, mode)
    qtbot.keyClick(terminal, key, modifier)
    assert sent == expected


def test_an_input_method_sends_only_what_it_commits(terminal, sent):
    QGuiApplication.sendEvent(terminal, QInputMethodEvent("deng", []))
    terminal.grab()
    commit = QInputMethodEvent()
    commit.setCommitString("登")
    QGuiApplication.sendEvent(terminal, commit)
    assert sent == "登".encode()


def test_pasted_text_is_bracketed_and_cannot_close_the_brackets(qtbot, terminal, sent):
    feed(terminal, "\x1b[?2004h")
    QGuiApplication.clipboard().setText("one\r\ntwo\x1b[201~\n")
    qtbot.keyClick(terminal, Key.Key_Insert, SHIFT)
    assert sent == b"\x1b[200~one\rtwo[201~\r\x1b[201~"


def test_a_selection_is_copied_with_wrapped_lines_whole(qtbot, terminal):
    long = "x" * (terminal.emulator.columns + 5)
    feed(terminal, f"a 登录\r\n{long}\r\nend")
    drag(qtbot, terminal, (0, 2), (3, 2))
    qtbot.keyClick(terminal, Key.Key_Insert, Modifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == f"登录\n{long}\nen"


def test_a_double_click_selects_a_path_and_a_third_click_the_line(qtbot, terminal):
    feed(terminal, "see src/登录.py now")
    qtbot.mouseDClick(terminal.viewport(), LEFT, PLAIN, at(terminal, 0, 5))
    assert terminal.selected_text == "src/登录.py"
    qtbot.mouseClick(terminal.viewport(), LEFT, PLAIN, at(terminal, 0, 5))
    assert terminal.selected_text == "see src/登录.py now"


def test_a_program_that_asks_gets_the_mouse_unless_shift_is_held(qtbot, terminal, sent):
    feed(terminal, "text\x1b[?1000h\x1b[?1006h")
    drag(qtbot, terminal, (0, 0), (0, 4), SHIFT)
    assert (terminal.selected_text, sent) == ("text", b"")
    qtbot.mouseClick(terminal.viewport(), LEFT, PLAIN, at(terminal, 1, 2))
    assert (terminal.selected_text, sent) == ("", b"\x1b[<0;3;2M\x1b[<0;3;2m")


def test_the_wheel_moves_through_a_pager(terminal, sent):
    feed(terminal, "\x1b[?1049h")
    turn_wheel(terminal)
    assert sent == b"\x1b[A" * 3


def test_control_click_follows_a_link(qtbot, terminal):
    feed(terminal, "(see https://example.com/a?b=1).")
    with qtbot.waitSignal(terminal.link_clicked) as clicked:
        qtbot.mouseClick(terminal.viewport(), LEFT, Modifier.ControlModifier, at(terminal, 0, 9))
    assert clicked.args == ["https://example.com/a?b=1"]


def test_a_program_may_copy_only_while_in_use_and_never_reads_the_clipboard(terminal, sent):
    QGuiApplication.clipboard().setText("secret")
    feed(terminal, "\x1b]52;c;?\x07")
    assert sent == b"\x1b]52;c;\x07"
    feed(terminal, "\x1b]52;c;b25l\x07")
    assert QGuiApplication.clipboard().text() == terminal.selected_text == "one"
    terminal.clearFocus()
    feed(terminal, "\x1b]52;c;dHdv\x07")
    assert QGuiApplication.clipboard().text() == "one"


def test_a_program_that_asks_is_told_the_theme_s_ground(terminal, sent, themed):
    themed.choose("dark")
    feed(terminal, "\x1b]11;?\x07")
    assert b"rgb:1616/1818/1d1d" in sent
