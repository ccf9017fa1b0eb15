"""Acknowledged writes never vanish unnoticed, and nothing else is taken for such a loss."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from solo_desktop.core.backing_up import back_up
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.store.checkup import verify_database
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore
from solo_desktop.store.sqlite import log_of
from tests.support import refused

LAST_ID = 21


@pytest.fixture
def crashed(closed):
    """As a killed writer leaves it: 20 acknowledged todos are in the log alone."""
    with Store(closed) as store:
        for number in range(20):
            create_todo(Scope(store, 1), NewTodo(f"todo {number}"))
        files = shutil.copytree(closed.path, closed.path.with_name("as it was"))
    for name in ("solo.db", "solo.db-wal"):
        (closed.path / name).write_bytes((files / name).read_bytes())
    return closed


def contents(home):
    return [path.read_bytes() for path in (home.database, log_of(home.database)) if path.exists()]


def spoil(path, at):
    with path.open("r+b") as file:
        file.seek(at, os.SEEK_END if at < 0 else os.SEEK_SET)
        file.write(b"\xde\xad\xbe\xef")


def cut(path, share):
    os.truncate(path, int(path.stat().st_size * share))


def count_and_next_id(home):
    with Store(home) as store:
        scope = Scope(store, 1)
        return list_todos(scope).total, create_todo(scope, NewTodo("next")).id


DAMAGE = {
    "an empty file": lambda home: cut(home.database, 0),
    "half a file": lambda home: cut(home.database, 0.5),
    "the log's header": lambda home: spoil(log_of(home.database), 16),
    "the log's first commit": lambda home: spoil(log_of(home.database), 200),
    "the log's last commit": lambda home: spoil(log_of(home.database), -200),
    "half a log": lambda home: cut(log_of(home.database), 0.5),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_left_as_it_is_and_no_id_is_used_twice(crashed, damage):
    DAMAGE[damage](crashed)
    before = contents(crashed)
    for _ in range(2):
        with refused("storage", "damaged", "solo-desktop restore") as caught:
            Store(crashed)
    assert contents(crashed) == before
    kept = restore(crashed, crashed.path / caught.value.facts["backup"]).replaced
    assert [kept.read_bytes(), log_of(kept).read_bytes()] == before
    assert count_and_next_id(crashed)[1] > LAST_ID


def test_a_deleted_log_is_noticed_and_what_is_left_can_be_kept(crashed):
    log_of(crashed.database).unlink()
    with refused("storage", "latest 20 changes are lost", f'restore "{crashed.database}"'):
        Store(crashed)
    restore(crashed, crashed.database)
    count, next_id = count_and_next_id(crashed)
    assert count == 1 and next_id > LAST_ID


def test_a_cut_file_is_noticed_though_every_page_that_is_read_is_there(closed):
    with Store(closed) as store:
        create_todo(Scope(store, 1), NewTodo("long", body="word " * 13_000))
    with Store(closed) as store:
        with store.write() as db:
            db.execute("UPDATE projects SET name = 'renamed'")
        log = log_of(closed.database).read_bytes()
    log_of(closed.database).write_bytes(log)
    cut(closed.database, 0.9)
    with refused("storage", "cut short"):
        Store(closed)


def test_a_running_process_writes_nothing_to_a_file_that_was_cut_under_it(closed):
    with Store(closed) as store:
        create_todo(Scope(store, 1), NewTodo("before"))
        cut(closed.database, 0.5)
        for _ in range(2):
            with refused("storage", "damaged"):
                create_todo(Scope(store, 1), NewTodo("after"))


@pytest.mark.parametrize("at", [16, 200])
@pytest.mark.parametrize("is_copy", [False, True])
def test_a_broken_log_is_noticed_in_a_copy_and_after_a_version_with_no_watermark(
    crashed, tmp_path, is_copy, at
):
    home = Home(shutil.copytree(crashed.path, tmp_path / "copy")) if is_copy else crashed
    if not is_copy:
        home.watermark.unlink()
    spoil(log_of(home.database), at)
    with refused("storage", "changes are lost"):
        Store(home)


@pytest.mark.parametrize("watermark", [b"", b"\0" * 200, b'00000000 [1, {"events": 999}]\n'])
def test_a_loss_of_power_in_mid_commit_is_no_damage(crashed, watermark):
    spoil(log_of(crashed.database), -200)
    crashed.watermark.write_bytes(watermark)
    assert count_and_next_id(crashed) == (LAST_ID - 1, LAST_ID)


def test_a_crash_alone_loses_nothing_in_place_or_in_a_moved_folder(crashed, tmp_path):
    moved = Home(crashed.path.rename(tmp_path / "moved"))
    assert count_and_next_id(moved) == (LAST_ID, LAST_ID + 1)


def test_a_copy_made_while_agents_wrote_opens_and_uses_none_of_their_ids(closed, tmp_path):
    copy = Home(shutil.copytree(closed.path, tmp_path / "copy"))
    _, latest = count_and_next_id(closed)
    shutil.copyfile(closed.watermark, copy.watermark)
    assert count_and_next_id(copy) == (1, latest + 1)


def test_a_backup_copied_over_the_file_by_hand_opens_and_uses_no_id_again(closed):
    backup = back_up(closed)
    _, latest = count_and_next_id(closed)
    shutil.copyfile(backup, closed.database)
    assert count_and_next_id(closed) == (1, latest + 1)
    with Store(closed) as store, store.read() as db:
        assert db.value("PRAGMA journal_mode") == "wal"


def test_writes_and_compaction_by_a_program_that_keeps_no_watermark_are_no_damage(closed):
    with Store(closed) as store:
        scope = Scope(store, 1)
        with store.write() as db:
            db.execute("INSERT INTO settings VALUES ('filler', zeroblob(500000))")
        store.compact()
        list_todos(scope)
        with closing(sqlite3.connect(closed.database)) as other:
            other.executescript(
                "DELETE FROM settings; UPDATE sqlite_sequence SET seq = seq + 5; VACUUM;"
                "PRAGMA wal_checkpoint(TRUNCATE)"
            )
        assert create_todo(scope, NewTodo("next")).id == 7
    verify_database(closed)
