"""`solo-desktop export`"""

import argparse
from pathlib import Path

from solo_desktop.cli.output import show, show_json
from solo_desktop.cli.progress import progress_line
from solo_desktop.cli.project import add_common_options, lasting_scope
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.summary import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a new folder, or an earlier export to update")
    parser.add_argument(
        "--overwrite", action="store_true", help="replace files that were edited or are not its own"
    )
    add_common_options(parser)


def run(options: argparse.Namespace) -> int:
    with lasting_scope(options) as scope, progress_line("Writing file") as progress:
        path, todos, scratchpads = export_project(
            scope, options.folder, overwrite=options.overwrite, progress=progress
        )
    if options.json:
        show_json({"path": str(path), "todos": todos, "scratchpads": scratchpads})
    else:
        show(f"Exported {counted(todos=todos, scratchpads=scratchpads)} to {path}")
    return 0
