"""`solo-desktop config get|set`"""

import argparse
import json
from collections.abc import Callable, Mapping

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, show_rows
from solo_desktop.cli.project import add_json_option
from solo_desktop.core.sessions.shell import command_actor
from solo_desktop.core.sessions.worker_shell import refuse_setting_in_agent_shell
from solo_desktop.core.settings import DESCRIPTIONS, change_settings, load_settings, require_setting
from solo_desktop.store.database import Store


def configure(parser: argparse.ArgumentParser) -> None:
    add_get_and_set(
        parser,
        add_json_option,
        get_help="print one setting, or all with their meanings",
        set_help="change a setting, at once, for every process",
    )


def add_get_and_set(
    parser: argparse.ArgumentParser,
    add_options: Callable[[argparse.ArgumentParser], None],
    *,
    get_help: str,
    set_help: str,
) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    get = actions.add_parser("get", help=get_help)
    get.add_argument("key", nargs="?", type=values.choice)
    get.set_defaults(value=None)
    change = actions.add_parser("set", help=set_help)
    change.add_argument("key", type=values.choice)
    change.add_argument("value", type=values.text)
    for each in (get, change):
        add_options(each)


def run(options: argparse.Namespace) -> int:
    key = options.key
    with Store() as store:
        if options.value is not None:
            refuse_setting_in_agent_shell(key)
            change_settings(store, command_actor(store), **{key: options.value})
        settings = load_settings(store)._asdict()
    if key is not None:
        require_setting(key)
    show_settings(settings, DESCRIPTIONS, key, as_json=options.json)
    return 0


def show_settings(
    settings: Mapping[str, object], meanings: Mapping[str, str], key: str | None, *, as_json: bool
) -> None:
    if as_json:
        show_json(settings if key is None else {key: settings[key]})
    elif key is None:
        show_rows([(name, _shown(value), meanings[name]) for name, value in settings.items()])
    else:
        show(_shown(settings[key]))


def _shown(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
