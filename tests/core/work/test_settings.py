import pytest

from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.work.settings import (
    ProjectSettings,
    change_project_settings,
    project_settings,
)
from tests.support import refused


def test_settings_belong_to_one_project_and_take_text(person, other_project):
    change_project_settings(person, workers="8", review="on", check_command=" make test ")
    assert project_settings(person) == ProjectSettings(
        check_command="make test", review=True, workers=8
    )
    assert get_project(person.store, person.project_id).review
    assert project_settings(other_project) == ProjectSettings()


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("workers", each) for each in ("0", "65", "many")),
        *(("target_branch", each) for each in ("--force", "main~1", "a b", "a\nb")),
        ("leads_may_dispatch", "maybe"),
        ("check_command", "a\0b"),
    ],
)
def test_a_bad_value_is_refused_with_the_good_ones_beside_it(person, key, value):
    with refused("invalid", key):
        change_project_settings(person, review="on", **{key: value})
    assert project_settings(person) == ProjectSettings()


def test_no_agent_changes_a_setting(connect):
    with refused("forbidden"):
        connect("ada").do(change_project_settings, check_command="true")
