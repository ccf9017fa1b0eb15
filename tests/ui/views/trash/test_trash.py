import pytest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from solo_desktop.core.backing_up import back_up
from solo_desktop.core.projects.registry import list_projects, remove_project
from solo_desktop.store import backups
from solo_desktop.ui.places import Place
from tests.ui.driving import button, click, press

SECRET = "sk-live-4242424242"


@pytest.fixture
def ada(join, person):
    return join("ada")


def titles(view):
    return [line.text for line in view.list.lines.rows]


def delete_pad(agent, name, content="text"):
    agent.scratchpad_delete(scratchpad_id=agent.new_pad(content, name), expected_revision=1)


def test_what_an_agent_deleted_is_restored_and_the_restore_undone(show_view, ada, settle):
    todo_id = ada.new_todo("Sign tokens")
    ada.todo_delete(todo_id=todo_id)
    delete_pad(ada, "Plan")
    view = show_view("trash")
    assert view.list.lines.rows[1].spoken() == f"#{todo_id} Sign tokens. Todo · deleted by ada"
    press("J", "Ctrl+A", "R")
    settle()
    assert ada.ids() == [todo_id] and ada.scratchpad_list()["total"] == 1
    assert view.empty.isVisible()
    press("Ctrl+Z")
    settle()
    assert sorted(titles(view)) == ["Plan", "Sign tokens"]


def test_restoring_never_makes_a_cycle(show_view, ada, settle):
    one = ada.new_todo("One")
    two = ada.new_todo("Two", blocker_ids=[one])
    three = ada.new_todo("Three", blocker_ids=[two], status="backlog")
    ada.todo_complete(todo_id=one)
    ada.todo_complete(todo_id=two)
    ada.todo_complete(todo_id=three)
    ada.todo_get(todo_id=two)
    ada.todo_delete(todo_id=two)
    ada.todo_dependency_add(todo_id=one, blocker_id=three)
    show_view("trash")
    press("J", "R")
    settle()
    restored = ada.todo_get(todo_id=two)
    assert (restored["blocker_ids"], restored["blocking_ids"]) == ([one], [])


def test_deleting_for_good_asks_and_takes_only_the_chosen(window, show_view, ada, settle):
    delete_pad(ada, "Stays")
    delete_pad(ada, "Goes")
    view = show_view("trash")
    press("J", "Del")
    dialog = QApplication.activeModalWidget()
    assert dialog.title.text() == "Delete “Goes” for good?"
    assert dialog.focusWidget() is dialog.buttons["Cancel"]
    click(dialog.buttons["Delete for good"])
    settle()
    assert titles(view) == ["Stays"]


@pytest.mark.parametrize("backups_too", [False, True])
def test_emptying_leaves_a_secret_only_in_backups_that_were_not_replaced(
    show_view, ada, store, settle, backups_too
):
    delete_pad(ada, "Keys", SECRET)
    back_up(store.home)
    view = show_view("trash")
    click(button(view, "Empty the trash…"))
    dialog = QApplication.activeModalWidget()
    delete_pad(ada, "Deleted meanwhile")
    if backups_too:
        dialog.backups_too.click()
    assert dialog.warning.isVisible() == backups_too
    click(dialog.buttons["Delete for good"])
    settle()
    assert titles(view) == ["Deleted meanwhile"] and ada.search(query=SECRET)["results"] == []
    assert all(
        SECRET.encode() not in each.read_bytes() for each in store.home.path.glob("solo.db*")
    )
    kept = [SECRET.encode() in each.path.read_bytes() for each in backups.existing(store.home)]
    assert kept and any(kept) != backups_too


def test_the_only_project_comes_back_from_the_trash(open_window, person, store, settle):
    remove_project(person)
    window = open_window(Place("trash"))
    settle()
    press("J", "R")
    settle()
    assert [project.name for project in list_projects(store)] == ["shop"]
    assert window.context.project_id == person.project_id


def test_a_backup_that_could_not_be_replaced_is_named(show_view, ada, store, settle, tmp_path):
    delete_pad(ada, "Keys", SECRET)
    elsewhere = back_up(store.home, tmp_path / "elsewhere.db")
    click(button(show_view("trash"), "Empty the trash…"))
    dialog = QApplication.activeModalWidget()
    dialog.backups_too.click()
    click(dialog.buttons["Delete for good"])
    settle()
    dialog = QApplication.activeModalWidget()
    assert dialog.findChild(QPlainTextEdit).toPlainText() == str(elsewhere)
    click(dialog.buttons["Close"])
