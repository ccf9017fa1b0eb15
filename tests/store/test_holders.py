"""A process that sits on a lock is named, and holds up no reader."""

import sys

import pytest

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store import backups
from solo_desktop.store.database import Store
from tests.support import refused

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs SIGSTOP")
# As every version takes it. The holder says nothing about itself.
TAKE_LOCK = "import fcntl; lock = open(sys.argv[-1]); fcntl.flock(lock, fcntl.LOCK_EX)"
OPEN_LOCK = "lock = open(sys.argv[-1])"


def test_a_writer_is_told_which_process_holds_the_lock_and_that_it_is_stopped(
    person, store, start_holder
):
    store.write_patience = 0.21
    holder = start_holder(TAKE_LOCK, "solo-desktop", "mcp", store.home.write_lock, stopped=True)
    start_holder(OPEN_LOCK, store.home.write_lock)
    with refused("storage", f"process {holder.pid} (solo-desktop mcp, ", "stopped") as caught:
        create_todo(person, NewTodo("late"))
    assert [each["pid"] for each in caught.value.facts["holders"]] == [holder.pid]
    assert Tokens(store.home).for_project(1)


def test_a_running_holder_is_named_without_its_arguments(person, store, start_holder):
    store.write_patience = 0.21
    holder = start_holder(TAKE_LOCK, "solo-desktop", "todo", "hunter2", store.home.write_lock)
    with refused("storage", f"process {holder.pid} (solo-desktop todo, ", "running") as caught:
        create_todo(person, NewTodo("late"))
    assert "hunter2" not in caught.value.message


def test_another_program_in_a_transaction_is_named(person, store, start_holder):
    code = "import sqlite3; db = sqlite3.connect(sys.argv[-1]); db.execute('BEGIN IMMEDIATE')"
    store.close()
    holder = start_holder(code, store.home.database)
    with store.read() as db:
        db.execute("PRAGMA busy_timeout = 0")
    with refused("storage", "Another program", f"process {holder.pid} "):
        create_todo(person, NewTodo("late"))


def test_an_upgrade_that_a_stopped_process_prevents_holds_up_no_read(
    closed, add_migration, start_holder
):
    holder = start_holder(TAKE_LOCK, closed.write_lock, stopped=True)
    add_migration("ALTER TABLE todos ADD COLUMN colour TEXT DEFAULT 'blue';")
    with Store(closed) as store:
        scope, store.write_patience = Scope(store, 1), 0.21
        assert get_todo(scope, 1).title == "precious"
        with refused("storage", f"process {holder.pid} "):
            create_todo(scope, NewTodo("too early"))
        holder.kill()
        holder.wait()
        create_todo(scope, NewTodo("upgraded"))
        with store.read() as db:
            assert db.column("SELECT colour FROM todos") == ["blue", "blue"]
    assert "before-upgrade" in [backup.reason for backup in backups.existing(closed)]
