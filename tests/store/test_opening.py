from contextlib import closing

import pytest

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store import backups, schema
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import connect
from tests.support import refused


@pytest.mark.parametrize("content", [b"", b"not a database " * 100])
def test_a_damaged_file_is_left_alone_and_the_latest_good_backup_offered(closed, content):
    good = backups.make(closed, "daily")
    backups.make(closed, "daily").write_bytes(b"spoiled too")
    closed.database.write_bytes(content)
    with refused("storage", "damaged", "solo-desktop restore") as caught:
        Store(closed)
    assert caught.value.facts.items() >= {"damaged": True, "backup": str(good)}.items()
    assert closed.database.read_bytes() == content


def test_damage_deep_in_the_file_is_named_when_it_is_met(closed):
    data = closed.database.read_bytes()
    at = data.index(b"precious") // 4096 * 4096
    closed.database.write_bytes(data[:at] + b"\xff" * 4096 + data[at + 4096 :])
    with Store(closed) as store, refused("storage", "damaged"):
        get_todo(Scope(store, 1), 1)


def test_a_lost_file_is_not_silently_made_anew(closed):
    closed.database.unlink()
    with refused("storage", "missing"):
        Store(closed)
    assert not closed.database.exists()


def test_a_file_from_a_newer_version_is_refused_untouched(closed):
    with closing(connect(closed.database)) as db:
        db.execute("PRAGMA user_version = 999")
    before = closed.database.read_bytes()
    with refused("storage", "newer", "upgrade"):
        Store(closed)
    assert closed.database.read_bytes() == before


def test_an_upgrade_is_preceded_by_a_backup(closed, add_migration):
    add_migration("ALTER TABLE todos ADD COLUMN colour TEXT DEFAULT 'blue';")
    with Store(closed) as store, store.read() as db:
        assert db.rows("SELECT title, colour FROM todos") == [("precious", "blue")]
    assert backups.existing(closed)[0].reason == "before-upgrade"


@pytest.mark.parametrize("sql", ["DELETE FROM todos; DROP TABLE nowhere;", "DELETE FROM projects;"])
def test_a_failing_migration_leaves_the_old_file_usable(closed, add_migration, sql):
    add_migration(sql)
    with refused("storage", "unchanged"):
        Store(closed)
    schema.MIGRATIONS.pop()
    with Store(closed) as store:
        assert get_todo(Scope(store, 1), 1).title == "precious"


def test_a_process_that_outlives_an_upgrade_asks_for_a_restart_and_writes_nothing(person, store):
    with closing(connect(store.home.database)) as db:
        db.execute(f"PRAGMA user_version = {schema.current_format() + 1}")
        with refused("storage", "Restart"):
            create_todo(person, NewTodo("too late"))
        assert db.value("SELECT count(*) FROM todos") == 0


def test_a_migration_can_rebuild_a_table_without_losing_what_refers_to_it(closed, add_migration):
    add_migration(
        "CREATE TABLE new (id INTEGER PRIMARY KEY, name TEXT); "
        "INSERT INTO new SELECT id, name FROM projects; "
        "DROP TABLE projects; ALTER TABLE new RENAME TO projects;"
    )
    with Store(closed) as store:
        assert get_todo(Scope(store, 1), 1).title == "precious"
