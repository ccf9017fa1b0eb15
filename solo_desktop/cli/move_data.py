"""`solo-desktop move-data FOLDER`."""

import argparse
from pathlib import Path

from solo_desktop.cli.output import show, show_json
from solo_desktop.store.home import Home
from solo_desktop.store.moving import move_home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a new or empty folder on a local disk")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    home = Home.default()
    target = move_home(home, options.folder)
    if options.json:
        show_json({"path": str(target.path)})
    else:
        show(
            f"Moved the data to {target.path}. Reconnect the agents that are running. "
            f"Keep {home.path}, which leads clients to the new folder."
        )
    return 0
