"""Reading and rescuing the data on a disk that is full or read-only.

Such a disk refuses the files that SQLite and the locks make. So does a link that leads nowhere.
"""

import sys
from contextlib import contextmanager

import pytest

from solo_desktop.core.backing_up import back_up
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.exchange.exporting import export_project
from solo_desktop.store import backups
from solo_desktop.store.database import Store
from tests.support import Agent, refused

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Links need an administrator")


@contextmanager
def refusing(path):
    path.symlink_to(path.parent / "nowhere" / "at all")
    yield
    path.unlink()


@pytest.mark.parametrize("is_older_format", [False, True])
def test_it_is_read_backed_up_and_exported_and_then_written_once_the_disk_allows(
    closed, tmp_path, add_migration, is_older_format
):
    if is_older_format:
        add_migration("ALTER TABLE todos ADD COLUMN colour TEXT;")
    before = closed.database.read_bytes()
    with refusing(closed.path / "solo.db-shm"):
        store = Store(closed)
        scope, version = Scope(store, 1), store.version()
        assert get_todo(scope, 1).title == "precious"
        assert export_project(scope, tmp_path / "export").todos == 1
        copy = back_up(closed, tmp_path / "rescued.db")
        assert backups.fault_in(copy) is None and b"precious" in copy.read_bytes()
        with refused("storage", "Nothing was changed"):
            create_todo(scope, NewTodo("refused"))
        assert (closed.database.read_bytes(), store.version()) == (before, version)
    with store:
        assert get_todo(scope, create_todo(scope, NewTodo("later")).id).title == "later"
        assert store.version() != version


def test_a_reader_of_the_copy_sees_what_others_write_once_they_can(closed):
    with refusing(closed.path / "solo.db-shm"):
        reader = Store(closed)
        get_todo(Scope(reader, 1), 1)
    with reader, Store(closed) as writer:
        create_todo(Scope(writer, 1), NewTodo("news"))
        assert get_todo(Scope(reader, 1), 2).title == "news"


def test_an_agent_that_cannot_show_that_it_is_alive_reads_but_takes_no_lease(closed, folder):
    with Store(closed) as store:
        agent = Agent(store, "worker", folder=folder)
    with refusing(closed.path / "processes"):
        with agent.connection.call(writing=False) as scope:
            assert get_todo(scope, 1).title == "precious"
        with refused("storage"):
            agent.do(next_todo)
    assert agent.do(next_todo).lease.todo_id == 1
    agent.die()
