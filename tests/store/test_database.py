import sqlite3
import stat
import sys
import threading

import pytest

from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.store.database import Store, write_lock
from solo_desktop.store.locks import FileLock, is_held
from tests.support import refused


def titles(scope):
    return [todo.title for todo in list_todos(scope).items]


def test_commits_are_synced_to_a_write_ahead_log(store):
    with store.read() as db:
        pragmas = [db.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    assert pragmas == ["wal", 2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_any_file(person, store):
    create_todo(person, NewTodo("private"))
    store.close()
    paths = [store.home.path, *store.home.path.rglob("*")]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_a_failed_write_leaves_nothing(person):
    with pytest.raises(ZeroDivisionError), person.write():
        create_todo(person, NewTodo("half done"))
        raise ZeroDivisionError
    assert titles(person) == []


def test_a_failed_inner_write_leaves_the_outer_one_whole(person):
    with person.write():
        create_todo(person, NewTodo("kept"))
        with refused("not_found"):
            create_todo(person, NewTodo("dropped", blocker_ids=[99]))
    assert titles(person) == ["kept"]


def test_a_reader_neither_waits_for_a_writer_nor_sees_its_unfinished_work(person):
    seen = []
    with person.write():
        create_todo(person, NewTodo("unfinished"))
        reader = threading.Thread(target=lambda: seen.append(titles(person)))
        reader.start()
        reader.join()
    assert seen == [[]]


def test_waiting_for_the_write_lock_ends_in_a_clear_error(person, store):
    store.write_patience = 0.02
    with write_lock(store.home), refused("storage", "Nothing was changed"):
        create_todo(person, NewTodo("late"))
    assert create_todo(person, NewTodo("in time")).id == 1


def test_the_version_changes_with_any_commit_and_only_then(person, store):
    before = store.version()
    assert store.version() == before
    with Store(store.home) as other:
        create_todo(person._replace(store=other), NewTodo("from elsewhere"))
    assert store.version() != before


def test_a_full_disk_is_a_storage_error_and_reading_goes_on(person, store):
    create_todo(person, NewTodo("before"))
    with store.read() as db:
        db.value("PRAGMA max_page_count = 1")
    with refused("storage", "disk is full"):
        create_scratchpad(person, "big", "word " * 50_000)
    assert titles(person) == ["before"]


def test_a_read_only_database_is_a_storage_error_and_agents_can_still_read(person, connect):
    create_todo(person, NewTodo("before"))
    agent = connect("late")
    with agent.store.read() as db:
        db.execute("PRAGMA query_only = ON")
    with refused("storage", "read-only"):
        agent.do(create_todo, NewTodo("after"))
    with agent.connection.call(writing=False) as scope:
        assert titles(scope) == ["before"]


def test_our_own_sql_faults_are_not_dressed_up_as_the_disks(store):
    with pytest.raises(sqlite3.OperationalError), store.read() as db:
        db.execute("SELECT nothing FROM nowhere")


def test_a_lock_excludes_others_until_it_is_released_and_probes_take_nothing(tmp_path):
    path = tmp_path / "lock"
    with FileLock(path) as first, FileLock(path) as second:
        assert not is_held(path)
        assert first.acquire()
        assert is_held(path)
        assert not second.acquire()
        first.release()
        assert not is_held(path)
        assert second.acquire()
