"""A restore turns off none of the person's guards."""

import pytest

from solo_desktop.core.backing_up import back_up
from solo_desktop.core.projects.registry import (
    add_project,
    list_projects,
    remove_project,
    update_project,
)
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import change_settings, load_settings
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import set_review
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store import carrying
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore
from tests.support import make_checkout


def reviews(store):
    return {project.path: project.review for project in list_projects(store)}


@pytest.mark.parametrize("review", [True, False])
def test_a_projects_review_switch_stays_as_it_is(person, store, connect, review):
    update_project(person, review=not review)
    todo = create_todo(person, NewTodo("work"))
    backup = back_up(store.home)
    update_project(person, review=review)
    restore(store.home, backup)
    connect("worker").do(complete_todo, todo.id)
    assert get_todo(person, todo.id).in_review == review


def test_a_todos_own_review_switch_stays_as_it_is(person, store):
    asked, exempt = (create_todo(person, NewTodo(title)).id for title in ("asked", "exempt"))
    set_review(person, exempt, review=False)
    backup = back_up(store.home)
    set_review(person, asked, review=True)
    set_review(person, exempt, review=None)
    restore(store.home, backup)
    assert [get_todo(person, each).review for each in (asked, exempt)] == [True, None]


def test_review_stays_on_for_a_project_that_is_newer_or_has_moved(person, store, tmp_path):
    backup = back_up(store.home)
    moved, newer, plain = (make_checkout(tmp_path / name) for name in ("moved", "newer", "plain"))
    update_project(person, path=moved, review=True)
    update_project(person.at(add_project(store, newer).id), review=True)
    add_project(store, plain)
    restore(store.home, backup)
    assert reviews(store) == {str(moved): True, str(newer): True}


def test_settings_follow_a_folder_that_was_removed_and_added_again(
    person, store, folder, monkeypatch
):
    monkeypatch.setattr(carrying, "KEPT_TABLES", (*carrying.KEPT_TABLES, "checks"))
    with store.write() as db:
        db.execute("CREATE TABLE checks (project_id INTEGER PRIMARY KEY, command TEXT)")
    backup = back_up(store.home)
    remove_project(person)
    again = person.at(add_project(store, folder).id)
    update_project(again, review=True)
    with store.write() as db:
        db.insert("checks", project_id=again.project_id, command="pytest")
    restore(store.home, backup)
    assert reviews(store) == {str(folder): True}
    with store.read() as db:
        assert db.rows("SELECT * FROM checks") == [(person.project_id, "pytest")]


def test_another_machines_project_with_the_same_id_keeps_its_own_switch(person, store, tmp_path):
    theirs = make_checkout(tmp_path / "theirs")
    with Store(Home(tmp_path / "elsewhere")) as other:
        update_project(Scope(other, add_project(other, theirs).id), review=True)
    restore(store.home, back_up(other.home))
    assert reviews(store) == {str(theirs): True}


def test_with_an_unreadable_database_the_latest_backups_settings_apply_and_that_is_said(
    person, store, folder
):
    older = back_up(store.home)
    update_project(person, review=True)
    change_settings(store, server=False)
    back_up(store.home)
    store.close()
    store.home.database.write_bytes(b"garbage" * 1000)
    assert "review switch" in restore(store.home, older).warning
    assert reviews(store) == {str(folder): True} and not load_settings(store).server
