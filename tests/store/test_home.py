import platformdirs
import pytest

from solo_desktop.store.home import HOME_VARIABLE, Home


@pytest.mark.parametrize("moved_by_xdg", [False, True])
def test_the_default_home_is_the_systems_usual_place(monkeypatch, tmp_path, moved_by_xdg):
    monkeypatch.delenv(HOME_VARIABLE)
    if moved_by_xdg:
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    usual = platformdirs.user_data_path("solo-desktop", appauthor=False)
    assert Home.default() == Home(usual, is_default=True)
