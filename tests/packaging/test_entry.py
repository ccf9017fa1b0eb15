import os

import pytest

import entry
import user_path

FOLDER = r"C:\Users\Zoë\AppData\Local\Programs\Solo Desktop"


@pytest.mark.parametrize("users_own", [None, "/home/me/lib"])
def test_children_get_the_users_library_path_and_not_the_bundles(monkeypatch, users_own):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/opt/solo-desktop/_internal")
    monkeypatch.setenv("_PYI_ARCHIVE_FILE", "/opt/solo-desktop/solo-desktop")
    monkeypatch.delenv("LD_LIBRARY_PATH_ORIG", raising=False)
    if users_own:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", users_own)
    entry.restore_environment("linux")
    assert os.environ.get("LD_LIBRARY_PATH") == users_own
    assert not {"LD_LIBRARY_PATH_ORIG", "_PYI_ARCHIVE_FILE"} & os.environ.keys()


def test_qt_is_loaded_only_for_commands_that_open_the_window():
    assert all(map(entry.opens_window, [[], ["demo"], ["solo-desktop://project/1"]]))
    assert not any(map(entry.opens_window, [["mcp"], ["context"], ["--version"]]))


@pytest.mark.parametrize("path", ["", r"C:\a", r"%USERPROFILE%\bin;;C:\b;", FOLDER + " 2"])
def test_uninstalling_leaves_path_exactly_as_it_was(path):
    installed = user_path.including(path, FOLDER)
    assert installed.split(";")[-1] == FOLDER
    assert user_path.without(installed, FOLDER) == path


@pytest.mark.parametrize("spelling", [FOLDER, FOLDER.upper() + "\\", f'"{FOLDER}"'])
def test_an_upgrade_does_not_add_the_folder_twice(spelling):
    path = rf"{spelling};C:\a"
    assert user_path.including(path, FOLDER) == path
