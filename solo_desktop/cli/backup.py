"""`solo-desktop backup [FILE]`."""

import argparse
from pathlib import Path

from solo_desktop.cli.output import show, show_json, show_rows
from solo_desktop.core.backing_up import back_up
from solo_desktop.core.times import iso
from solo_desktop.store import backups
from solo_desktop.store.home import Home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="where to (default: with the others)")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.add_argument("--list", action="store_true", help="list the backups, and make none")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    home = Home.default()
    if options.list:
        rows = [
            {"made_at": iso(b.made_at), "reason": b.reason, "bytes": b.size, "path": str(b.path)}
            for b in backups.existing(home)
        ]
        if options.json:
            show_json({"backups": rows})
        else:
            show_rows([[str(value) for value in row.values()] for row in rows])
    else:
        path = back_up(home, options.file, overwrite=options.overwrite)
        if options.json:
            show_json({"path": str(path)})
        else:
            show(str(path))
    return 0
