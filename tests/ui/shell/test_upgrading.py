import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer

from solo_desktop.store import schema
from solo_desktop.store.sqlite import connect
from solo_desktop.ui.exchange.progress import ProgressDialog
from solo_desktop.ui.shell.upgrading import open_store
from tests.store.migrating import add_python_step
from tests.support import refused


@pytest.fixture
def when_halfway_shows(qapp, store, monkeypatch):
    """The upgrade stays halfway until a dialog has shown that, and the given function has run."""
    shown, actions = threading.Event(), []

    def pause(db, progress):
        progress(1, 2)
        assert shown.wait(20)
        progress(2, 2)

    def look():
        for dialog in qapp.topLevelWidgets():
            if isinstance(dialog, ProgressDialog) and dialog.bar.value() == 1 and actions:
                actions.pop()(dialog)
                shown.set()

    add_python_step(monkeypatch, store.home, pause)
    timer = QTimer(interval=10, timeout=look)
    timer.start()
    yield actions.append
    timer.stop()


def test_a_long_upgrade_shows_its_progress_and_then_opens_the_store(store, when_halfway_shows):
    titles = []
    when_halfway_shows(lambda dialog: titles.append(dialog.windowTitle()))
    with open_store(store.home) as opened, opened.read() as db:
        assert schema.format_of(db) == schema.current_format()
    assert titles == ["Upgrading your data"]


def test_closing_the_dialog_leaves_the_old_format(store, when_halfway_shows):
    when_halfway_shows(ProgressDialog.reject)
    with refused("invalid", "Cancelled"):
        open_store(store.home)
    with closing(connect(store.home.database)) as db:
        assert schema.format_of(db) == schema.current_format() - 1
