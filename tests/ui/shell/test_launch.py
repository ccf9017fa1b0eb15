"""The real command, in processes of its own."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QSettings

from solo_desktop.core.projects.registry import add_project, list_projects
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.settings import change_settings
from solo_desktop.errors import SoloError
from solo_desktop.store import backups
from solo_desktop.store.database import Store
from solo_desktop.store.faults import explained
from solo_desktop.store.home import Home
from solo_desktop.ui.shell.instance import become_first
from solo_desktop.ui.shell.recovery import RecoveryDialog
from tests.support import make_checkout, refused
from tests.ui.driving import button, choose_path, click

COMMAND = [sys.executable, "-m", "solo_desktop"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs SIGTERM")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Others always have a display")


@contextmanager
def launched(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, *arguments], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def without_display(**more):
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in names} | more


def shown_view(folder):
    state = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)
    state.sync()
    return state.value("place/view")


@posix_only
def test_a_second_launch_hands_its_link_to_the_first_which_quits_cleanly(qtbot, person):
    change_settings(person.store, server=False)
    pad, folder = create_scratchpad(person, "Plan"), person.store.home.path
    with launched() as first:
        qtbot.waitUntil(lambda: shown_view(folder) == "todos", timeout=60_000)
        assert subprocess.run([*COMMAND, pad.url], timeout=60).returncode == 0
        qtbot.waitUntil(lambda: shown_view(folder) == "scratchpads", timeout=60_000)
        first.terminate()
        _, complaints = first.communicate(timeout=60)
    assert first.returncode == 0
    assert "Traceback" not in complaints


@posix_only
def test_a_signal_before_the_event_loop_runs_still_ends_the_window(store):
    change_settings(store, server=False)
    source = (
        "import signal; from solo_desktop.__main__ import main;"
        "from solo_desktop.ui.shell.navigator import Navigator;"
        "Navigator.start = lambda _: signal.raise_signal(signal.SIGTERM);"
        "raise SystemExit(main([]))"
    )
    assert subprocess.run([sys.executable, "-c", source], timeout=60).returncode == 0


def test_a_first_window_that_does_not_answer_is_reported(store):
    lock = become_first(store.home, "")
    with refused("in_use", "does not answer"):
        become_first(store.home, "", patience=0)
    lock.release()


@posix_only
def test_the_demo_leaves_nothing_behind(qtbot, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    with launched("demo", env=os.environ | {"TMPDIR": str(temporary)}) as demo:
        qtbot.waitUntil(lambda: any(temporary.glob("*/data/window.ini")), timeout=60_000)
        demo.terminate()
        _, complaints = demo.communicate(timeout=60)
    assert (demo.returncode, "Traceback" in complaints) == (0, False)
    assert list(temporary.glob("solo-demo-*")) == []
    assert not Home.default().path.exists()


@linux_only
def test_with_no_display_it_says_so_and_serves(store):
    change_settings(store, port=0)
    with launched(env=without_display()) as process:
        assert "no display" in process.stderr.readline()
        assert process.stdout.readline().startswith("http://127.0.0.1:")


@linux_only
def test_a_display_that_cannot_be_used_ends_in_advice():
    with launched(env=without_display(QT_QPA_PLATFORM="nothing")) as process:
        _, complaints = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "solo-desktop serve" in complaints


def test_a_damaged_database_is_explained_and_the_latest_backup_restores(qtbot, folder):
    home = Home.default()
    with Store(home) as store:
        add_project(store, folder)
    backups.make(home, backups.MANUAL)
    home.database.write_bytes(b"not a database" * 100)
    with pytest.raises(SoloError) as caught:
        Store(home)
    dialog = RecoveryDialog(home, caught.value)
    dialog.open()
    click(button(dialog, "Restore backup"))
    assert "settings could not be read" in dialog.outcome.text()
    with qtbot.waitSignal(dialog.accepted):
        click(button(dialog, "Start"))
    with Store(home) as store:
        assert [project.name for project in list_projects(store)] == ["shop"]


def test_what_is_left_of_a_database_that_lost_writes_can_be_kept(qtbot, folder, tmp_path):
    home = Home.default()
    with Store(home) as store:
        add_project(store, folder)
    earlier = home.database.read_bytes()
    with Store(home) as store:
        add_project(store, make_checkout(tmp_path / "lost"))
    home.database.write_bytes(earlier)
    with pytest.raises(SoloError) as caught:
        Store(home)
    dialog = RecoveryDialog(home, caught.value)
    dialog.open()
    with qtbot.waitSignal(dialog.accepted):
        click(button(dialog, "Keep what is left"))
    with Store(home) as store:
        assert [project.name for project in list_projects(store)] == ["shop"]


def test_a_disk_that_cannot_be_written_can_be_backed_up_from(qtbot, store, tmp_path):
    with pytest.raises(SoloError) as caught, explained(store.home):
        raise OSError(errno.EROFS, "Read-only file system")
    dialog = RecoveryDialog(store.home, caught.value)
    dialog.open()
    click(button(dialog, "Back up to a file…"))
    choose_path(tmp_path / "rescued.db")
    assert backups.fault_in(tmp_path / "rescued.db") is None
    assert dialog.outcome.isVisible()
    dialog.reject()


def test_no_backup_is_offered_for_a_file_from_a_newer_version(store):
    dialog = RecoveryDialog(store.home, SoloError("storage", "Update the app.", newer=True))
    assert list(dialog.buttons) == ["Quit", "Show folder", "Try again"]
