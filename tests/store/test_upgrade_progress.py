import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store import backups, database, schema, upgrade_progress
from solo_desktop.store.database import Store
from solo_desktop.store.progress import unwatched
from solo_desktop.store.restoring import restore
from solo_desktop.store.sqlite import connect
from tests.store.migrating import add_python_step
from tests.support import refused


@pytest.fixture
def home(person, store):
    create_todo(person, NewTodo("precious"))
    store.close()
    return store.home


def shout(db, progress):
    db.execute("UPDATE todos SET title = upper(title)")
    for done in (1, 50, 55, 100):
        progress(done, 100)


def title(store):
    with store:
        return get_todo(Scope(store, 1), 1).title


def test_a_python_step_reports_each_tenth_on_stderr(home, monkeypatch, capsys):
    add_python_step(monkeypatch, home, shout)
    assert title(Store(home)) == "PRECIOUS"
    lines = [f"Upgrading the database: {percent}%" for percent in (0, 50, 100)]
    assert capsys.readouterr().err.splitlines() == lines


def test_a_small_file_is_upgraded_without_a_word(home, monkeypatch, capsys):
    add_python_step(monkeypatch, home, shout)
    monkeypatch.setattr(upgrade_progress, "LARGE_BYTES", 10**9)
    assert (title(Store(home)), capsys.readouterr().err) == ("PRECIOUS", "")


def test_a_python_step_that_fails_takes_back_the_whole_upgrade(home, monkeypatch):
    def fail(db, progress):
        shout(db, progress)
        db.execute("DROP TABLE nowhere")

    add_python_step(monkeypatch, home, fail)
    with refused("storage", "unchanged"):
        Store(home)
    with closing(connect(home.database)) as db:
        assert schema.format_of(db) == schema.current_format() - 1
        assert db.value("SELECT title FROM todos") == "precious"
        assert not db.value("SELECT 1 FROM sqlite_master WHERE name = 'added'")


def test_a_restored_backup_of_an_older_format_gets_the_python_step(home, monkeypatch):
    old = backups.make(home, backups.MANUAL)
    add_python_step(monkeypatch, home, shout)
    with Store(home) as store, store.write() as db:
        db.execute("UPDATE todos SET title = 'later'")
    restore(home, old)
    assert title(Store(home)) == "PRECIOUS"


@pytest.fixture
def upgrading(home, monkeypatch):
    """Another opener stays halfway through its upgrade, until the event is set."""
    halfway, go_on = threading.Event(), threading.Event()

    def pause(db, progress):
        progress(1, 2)
        halfway.set()
        assert go_on.wait(20)
        db.execute("UPDATE todos SET title = title || '!'")

    add_python_step(monkeypatch, home, pause)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(Store, home)
        assert halfway.wait(20)
        yield go_on
        go_on.set()
        assert title(first.result()) == "precious!"


def test_a_second_opener_follows_the_upgrade_for_longer_than_a_writer_would_wait(
    home, upgrading, monkeypatch
):
    seen = []

    def follow(done, total):
        seen.append((done, total))
        if len(seen) == 5:
            upgrading.set()

    monkeypatch.setattr(database, "_OPENING_PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(database, "WRITE_PATIENCE_SECONDS", 0.1)
    assert title(Store(home, upgrade_progress=follow)) == "precious!"
    assert seen[:5] == [(1, 2)] * 5


def test_an_upgrade_that_stands_still_is_no_longer_followed(home, upgrading, monkeypatch):
    assert upgrade_progress.follow(home, unwatched)
    monkeypatch.setattr(upgrade_progress, "STALLED_SECONDS", -1)
    assert not upgrade_progress.follow(home, unwatched)
