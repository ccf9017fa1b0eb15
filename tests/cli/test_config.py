import pytest

from solo_desktop.core.settings import Settings, load_settings


def test_a_setting_is_changed_for_every_process(solo, store):
    assert solo("config", "set", "across-projects", "on").out == "true\n"
    assert load_settings(store).across_projects is True
    assert solo("config", "get", "across_projects", "--json").json == {"across_projects": True}


def test_all_settings_are_listed(solo):
    assert solo("config", "get", "--json").json == Settings()._asdict()
    lines = solo("config", "get").out.splitlines()
    assert [line.split()[0] for line in lines] == list(Settings._fields)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["set", "port", "x"], "from 0 to 65535"), (["get", "colour"], "The settings are: server")],
)
def test_a_wrong_key_or_value_is_refused_with_the_choices(solo, arguments, advice):
    ran = solo("config", *arguments)
    assert (ran.code, advice in ran.err) == (1, True)
