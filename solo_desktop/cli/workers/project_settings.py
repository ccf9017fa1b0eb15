"""`solo-desktop project get|set`"""

import argparse

from solo_desktop.cli.config import add_get_and_set, show_settings
from solo_desktop.cli.output import warn
from solo_desktop.cli.project import add_common_options, project_scope
from solo_desktop.core.work.settings import (
    COMMAND_WARNING,
    PROJECT_DESCRIPTIONS,
    change_project_settings,
    project_settings,
    require_project_setting,
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_get_and_set(
        parser,
        add_common_options,
        get_help="print one of the project's settings, or all",
        set_help="change one; an empty value takes a command away",
    )


def run(options: argparse.Namespace) -> int:
    key, value = options.key, options.value
    if key is not None:
        require_project_setting(key)
    with project_scope(options, writing=value is not None) as scope:
        if value is not None:
            change_project_settings(scope, **{key: value})
        settings = project_settings(scope)
    show_settings(settings._asdict(), PROJECT_DESCRIPTIONS, key, as_json=options.json)
    if value and key.endswith("_command"):
        warn(COMMAND_WARNING)
    return 0
