import os
import signal
import sys
import time

import pytest
from PySide6.QtCore import Qt

from solo_desktop.errors import SoloError
from solo_desktop.ui.terminal.keys import CONTROL
from solo_desktop.ui.terminal.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses sh")


@pytest.fixture
def run(qtbot, tmp_path):
    terminal = Terminal()
    terminal.resize(600, 300)
    terminal.show()

    def start(script, *arguments):
        terminal.start(["/bin/sh", "-c", script, "sh", *arguments], tmp_path, os.environ)
        return terminal

    yield start
    if terminal.program:
        terminal.program.wait_or_kill(time.monotonic())
    terminal.close()


def shows(qtbot, terminal, text):
    qtbot.waitUntil(lambda: text in terminal.text(), timeout=20_000)


def test_a_program_s_last_words_and_exit_code_arrive(qtbot, run):
    terminal = run('seq 2000; echo "$1 $TERM"; exit 3', "$(not run); 登录")
    with qtbot.waitSignal(terminal.ended, timeout=20_000) as ended:
        pass
    assert ended.args == [3]
    assert terminal.text().endswith("2000\n$(not run); 登录 xterm-256color")


def test_a_program_is_told_the_new_size(qtbot, run):
    terminal = run("trap 'stty size' WINCH; echo ready; while :; do sleep 0.05; done")
    shows(qtbot, terminal, "ready")
    terminal.resize(400, 200)
    shows(qtbot, terminal, f"{terminal.emulator.rows} {terminal.emulator.columns}")


def test_a_program_can_be_stopped_when_the_app_runs_under_nohup(qtbot, run):
    earlier = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        terminal = run("exec cat")
    finally:
        signal.signal(signal.SIGHUP, earlier)
    with qtbot.waitSignal(terminal.ended, timeout=20_000) as ended:
        terminal.program.stop()
    assert ended.args == [-signal.SIGHUP]


def test_endless_output_leaves_the_window_able_to_interrupt_it(qtbot, run):
    terminal = run("exec yes")
    qtbot.waitUntil(lambda: terminal.emulator.top > 1000, timeout=20_000)
    with qtbot.waitSignal(terminal.ended, timeout=20_000) as ended:
        qtbot.keyClick(terminal, Qt.Key.Key_C, CONTROL)
    assert ended.args == [-signal.SIGINT]


def test_a_paste_larger_than_the_pty_s_buffer_arrives_whole(qtbot, run):
    terminal = run("stty raw -echo; echo ready; head -c 300000 | wc -c")
    shows(qtbot, terminal, "ready")
    terminal.emulator.paste("x" * 300_000)
    shows(qtbot, terminal, "300000")


def test_the_end_is_seen_though_a_child_keeps_the_terminal_open(qtbot, run):
    terminal = run("trap '' HUP; cat </dev/tty & exit 0")
    qtbot.waitUntil(lambda: not terminal.is_running, timeout=20_000)
    assert terminal.program.exit_code == 0


def test_a_program_that_ignores_the_hang_up_is_killed(qtbot, run):
    terminal = run("trap '' HUP; echo ready; read line")
    shows(qtbot, terminal, "ready")
    terminal.program.stop()
    terminal.program.wait_or_kill(time.monotonic() + 0.05)
    assert terminal.program.exit_code == -signal.SIGKILL


def test_a_missing_folder_is_named(qtbot, tmp_path):
    terminal = Terminal()
    qtbot.addWidget(terminal)
    with pytest.raises(SoloError, match=r"Cannot start /bin/sh in .*gone"):
        terminal.start(["/bin/sh"], tmp_path / "gone", {})
