"""What `connect` and `disconnect` share: show the changes, ask, make them."""

import argparse
import sys

from solo_desktop.agents.config_file import ConfigChange
from solo_desktop.agents.connection import Connector
from solo_desktop.cli.output import show
from solo_desktop.errors import SoloError


def add_yes_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help="make the change without asking")


def offer(connector: Connector, changes: list[ConfigChange], *, yes: bool) -> bool:
    """Returns whether the changes were made."""
    for change in changes:
        show(change.diff() + "\n")
    if not (yes or _agreed()):
        show("Nothing was changed.")
        return False
    for backup in connector.apply(changes):
        show(f"The old file is kept as {backup}")
    return True


def _agreed() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        raise SoloError("invalid", "Nothing was changed. Add --yes to make this change.")
    try:
        return input("Make this change? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
