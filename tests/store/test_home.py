import sys

import platformdirs
import pytest

from solo_desktop.store.checkup import folder_warnings
from solo_desktop.store.database import Store
from solo_desktop.store.home import HOME_VARIABLE, Home, default_on_windows
from solo_desktop.store.moving import move_home


@pytest.mark.skipif(sys.platform == "win32", reason="Its usual place will not do")
@pytest.mark.parametrize("moved_by_xdg", [False, True])
def test_the_default_home_is_the_systems_usual_place(monkeypatch, tmp_path, moved_by_xdg):
    monkeypatch.delenv(HOME_VARIABLE)
    if moved_by_xdg:
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    usual = platformdirs.user_data_path("solo-desktop", appauthor=False)
    assert Home.default() == Home(usual, is_default=True)


def test_on_windows_a_new_install_keeps_its_data_outside_app_data(user_home):
    assert default_on_windows() == user_home / ".solo-desktop"
    assert folder_warnings(Home(default_on_windows())) == []


@pytest.mark.parametrize("inside", ["", "Packages/Claude_x/LocalCache/Local"])
def test_on_windows_an_earlier_folder_stays_in_use_until_it_is_moved(user_home, inside):
    local, outside = user_home / "AppData" / "Local", user_home / ".solo-desktop"
    (local / "solo-desktop" / "config-backups").mkdir(parents=True)
    (outside / "worktrees").mkdir(parents=True)
    earlier = Home(local / inside / "solo-desktop")
    Store(earlier).close()
    assert default_on_windows() == earlier.path
    (warning,) = folder_warnings(earlier)
    assert f'move-data "{outside}"' in warning

    moved = move_home(earlier, outside)

    assert default_on_windows() == earlier.after_moves().path == outside
    assert folder_warnings(moved) == [] and (outside / "worktrees").is_dir()
