import pytest

from solo_desktop.core.scope import Scope
from solo_desktop.core.search.searching import search
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store import backups
from solo_desktop.store.checkup import verify_database
from solo_desktop.store.database import Store
from solo_desktop.store.restoring import restore
from tests.support import refused


def test_bytes_that_are_not_text_are_named_and_can_be_mended(closed):
    with Store(closed) as store:
        create_todo(Scope(store, 1), NewTodo("spoiled", body="keep hunter2 safe"))
    good = backups.make(closed, "daily")
    data = closed.database.read_bytes()
    closed.database.write_bytes(data.replace(b"keep hunter2", b"ke\xffp hunter2"))
    backups.make(closed, "daily")
    with Store(closed) as store:
        scope = Scope(store, 1)
        with refused("storage", "not UTF-8", "doctor") as caught:
            get_todo(scope, 2)
        assert "hunter2" not in caught.value.message
        assert caught.value.facts["backup"] == str(good)
        with refused("storage", "the body in row 2 of todos"):
            verify_database(closed)

        restore(closed, closed.database)

        assert get_todo(scope, 2).body == "ke\ufffdp hunter2 safe"
        assert search(scope, "hunter2").total == 1
        update_todo(scope, 2, body="rewritten")
        assert search(scope, "hunter2").total == 0
    verify_database(closed)


@pytest.mark.parametrize("value", ["x'ff'", "CAST(x'c3' AS TEXT)"])
def test_every_table_is_checked(person, store, value):
    create_todo(person, NewTodo("tagged", tags=("one",)))
    with store.write() as db:
        db.execute(f"UPDATE todo_tags SET tag = {value}")
    with refused("storage", "the tag in a row of todo_tags"):
        verify_database(store.home)
