import os
import sys
import time

import pytest

from solo_desktop.core.backing_up import back_up
from solo_desktop.core.history.activity import latest_cursor
from solo_desktop.core.history.versions import list_revisions
from solo_desktop.core.history.watching import Watcher
from solo_desktop.core.leases.claiming import renew_lease
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.settings import change_settings, load_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store import backups
from solo_desktop.store.backups import DAY
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore
from tests.support import refused


def titles(scope):
    return [todo.title for todo in list_todos(scope).items]


def age(path, seconds, now=None):
    then = (now or time.time()) - seconds
    os.utime(path, (then, then))


def test_a_write_makes_a_backup_once_a_day_and_a_read_makes_none(person, store):
    def run(action):
        with Store(store.home) as fresh:
            action(person._replace(store=fresh))
        return len(backups.existing(store.home))

    store.close()
    assert run(lambda scope: create_todo(scope, NewTodo("the same day"))) == 1
    age(backups.existing(store.home)[0].path, DAY + 1)
    assert run(titles) == 1
    assert run(lambda scope: create_todo(scope, NewTodo("the next day"))) == 2


def test_two_years_of_daily_backups_thin_to_a_few_that_span_one(tmp_path):
    home, start = Home(tmp_path / "home"), time.time()
    manual = home.folder("backups") / "solo-0Z-manual.db"
    manual.touch()
    for day in range(730):
        now = start + day * DAY
        (made := home.folder("backups") / f"solo-{day}Z-daily.db").touch()
        age(made, 0, now)
        backups.thin(home)
    ages = [round((now - b.made_at) / DAY) for b in backups.existing(home) if b.path != manual]
    assert ages[:7] == list(range(7))
    assert len(ages) < 30
    assert 330 < ages[-1] <= 370
    assert manual.exists()


@pytest.mark.parametrize("days_wrong", [400, -400])
def test_a_backup_made_by_a_wrong_clock_deletes_few_and_does_not_stay_the_latest(
    person, store, monkeypatch, days_wrong
):
    store.close()
    home, now = store.home, time.time()
    backups.existing(home)[0].path.unlink()
    for days in (*range(2, 9), *range(15, 50, 7), 90, 150, 210, 270):
        (old := home.folder("backups") / f"solo-{days}Z-daily.db").touch()
        age(old, days * DAY)
    with monkeypatch.context() as wrong:
        wrong.setattr(time, "time", lambda: now + days_wrong * DAY)
        age(backups.make(home, backups.DAILY), 0)
        backups.thin(home)
    assert len(backups.existing(home)) >= 16
    assert backups.is_due(home, now)
    latest = backups.make(home, backups.DAILY)
    assert backups.latest_good(home) == latest


def test_a_backup_overwrites_neither_a_file_unasked_nor_the_database(person, store, tmp_path):
    target = back_up(store.home, tmp_path / "new folder" / "copy.db")
    assert backups.fault_in(target) is None
    with refused("conflict", "exists"):
        back_up(store.home, target)
    with refused("invalid"):
        back_up(store.home, store.home.database, overwrite=True)


def test_a_restore_under_a_connected_agent_takes_no_number_backwards(person, store, connect):
    agent = connect("worker")
    pad = create_scratchpad(person, "plan", "old")
    create_todo(person, NewTodo("early"))
    lease = agent.do(next_todo).lease
    backup = back_up(store.home)
    later = create_todo(person, NewTodo("late"))
    update_scratchpad(person, pad.id, content="new")
    change_settings(store, notes=False)
    watcher, cursor = Watcher(store), latest_cursor(person)

    restore(store.home, backup)

    assert watcher.poll().everything
    assert titles(person) == ["early"]
    assert latest_cursor(person) > cursor
    assert agent.do(create_todo, NewTodo("after")).id > later.id
    restored = get_scratchpad(person, pad.id)
    assert (restored.content, restored.revision) == ("old", 3)
    assert list_revisions(person, "scratchpad", pad.id).items[0].revision == 3
    with refused("conflict"):
        agent.do(update_scratchpad, pad.id, content="stale", expected_revision=2)
    assert get_todo(person, lease.todo_id).lease is None
    with refused("claimed"):
        agent.do(renew_lease, lease.todo_id, lease.token)
    assert not load_settings(store).notes


def test_what_a_restore_replaced_can_be_restored_in_turn(person, store):
    empty = back_up(store.home)
    pad = create_scratchpad(person, "plan", "one")
    first = back_up(store.home)
    update_scratchpad(person, pad.id, content="two")
    replaced = restore(store.home, empty).replaced
    restore(store.home, first)
    assert (get_scratchpad(person, pad.id).content, get_scratchpad(person, pad.id).revision) == (
        "one",
        3,
    )
    restore(store.home, replaced)
    assert (get_scratchpad(person, pad.id).content, get_scratchpad(person, pad.id).revision) == (
        "two",
        4,
    )


def test_an_agent_whose_session_is_not_in_the_backup_carries_on(person, store, connect):
    backup = back_up(store.home)
    agent = connect("worker")
    agent.do(create_todo, NewTodo("lost"))
    restore(store.home, backup)
    assert agent.do(create_todo, NewTodo("found")).author == "worker"


def test_a_write_that_waited_for_a_restore_goes_through(person, store, connect, monkeypatch):
    backup = back_up(store.home)
    agent = connect("worker")
    agent.do(create_todo, NewTodo("lost"))

    def restore_first():
        monkeypatch.delattr(agent.store, "write")
        restore(store.home, backup)
        return agent.store.write()

    monkeypatch.setattr(agent.store, "write", restore_first)
    agent.do(create_todo, NewTodo("found"))
    assert titles(person) == ["found"]


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda _: b"", bytes.upper])
def test_a_spoiled_backup_is_refused_and_nothing_changes(person, store, spoil):
    backup = back_up(store.home)
    backup.write_bytes(spoil(backup.read_bytes()))
    create_todo(person, NewTodo("still here"))
    with refused("invalid", "cannot be restored"):
        restore(store.home, backup)
    assert titles(person) == ["still here"]


def test_a_damaged_database_is_kept_aside_and_its_ids_are_not_used_again(person, store):
    create_todo(person, NewTodo("saved"))
    backup = back_up(store.home)
    lost = create_todo(person, NewTodo("lost"))
    store.close()
    store.home.database.write_bytes(b"garbage" * 1000)
    assert restore(store.home, backup).replaced.read_bytes() == b"garbage" * 1000
    with Store(store.home) as mended:
        scope = Scope(mended, person.project_id)
        assert titles(scope) == ["saved"]
        assert create_todo(scope, NewTodo("new")).id > lost.id


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete an open file")
def test_a_running_process_never_writes_to_a_deleted_file_and_follows_a_restore(person, store):
    backup = back_up(store.home)
    store.home.database.unlink()
    with refused("storage", "missing"):
        create_todo(person, NewTodo("into the void"))
    restore(store.home, backup)
    create_todo(person, NewTodo("on disk"))
    with Store(store.home) as other:
        assert titles(person._replace(store=other)) == ["on disk"]
