import pytest
from PySide6.QtWidgets import QApplication

from solo_desktop.core.backing_up import back_up
from solo_desktop.core.projects.registry import add_project, list_projects
from solo_desktop.store import backups
from solo_desktop.ui.places import Place
from tests.support import make_checkout
from tests.ui.driving import button, choose_path, click


@pytest.fixture
def page(show_view):
    return show_view("settings", section="data").pages["data"]


def confirm_restore():
    click(QApplication.activeModalWidget().buttons["Restore"])


def test_a_backup_is_restored_under_a_connected_agent_and_can_be_gone_back_on(
    page, join, store, settle
):
    ada = join("ada")
    assert page.path.text() == str(store.home.path)
    before = ada.new_todo("Before")
    click(button(page, "Back up now"))
    settle()
    after = ada.new_todo("After")

    def restore(reason):
        (path,) = (each.path for each in backups.existing(store.home) if each.reason == reason)
        click(page.backups.restore_buttons[path])
        confirm_restore()
        assert not page.backups.restore_buttons[path].isEnabled()
        settle()

    restore(backups.MANUAL)
    assert ada.ids() == [before] and "What it replaced is in" in page.backups.outcome.text()
    restore("before-restore")
    assert ada.ids() == [before, after]


def test_a_backup_goes_to_a_file_and_comes_back_from_it(page, join, tmp_path, settle):
    ada, file = join("ada"), tmp_path / "my backup.db"
    click(button(page, "Back up to a file…"))
    choose_path(file)
    settle()
    ada.new_todo()
    click(button(page, "Restore from a file…"))
    choose_path(file)
    confirm_restore()
    settle()
    assert ada.ids() == []


def test_a_file_that_is_no_backup_is_refused_in_words(page, join, tmp_path, settle):
    ada, file = join("ada"), tmp_path / "notes.db"
    todo_id = ada.new_todo()
    file.write_text("not a database", encoding="utf-8")
    click(button(page, "Restore from a file…"))
    choose_path(file)
    confirm_restore()
    settle()
    assert "cannot be restored" in page.backups.problem.text() and ada.ids() == [todo_id]
    assert button(page, "Back up now").isEnabled()


def test_a_restore_that_removes_the_shown_project_still_reports(
    open_window, person, store, tmp_path, settle
):
    earlier = back_up(store.home)
    blog = add_project(store, make_checkout(tmp_path / "blog"))
    window = open_window(Place("settings", section="data", project_id=blog.id))
    settle()
    click(window.navigator.view.pages["data"].backups.restore_buttons[earlier])
    confirm_restore()
    settle()
    assert [each.name for each in list_projects(store)] == [window.context.project.name] == ["shop"]
    assert window.toast.isVisible()


@pytest.mark.parametrize("text", ["Import…", "Export…"])
def test_import_and_export_start_here(page, text):
    click(button(page, text))
    dialog = QApplication.activeModalWidget()
    assert text.rstrip("…") in dialog.windowTitle()
    dialog.reject()
