"""`solo-desktop token`: a project's bearer token for HTTP."""

import argparse
from pathlib import Path

from solo_desktop.cli.output import show, warn
from solo_desktop.core.projects.folders import locate
from solo_desktop.core.projects.registry import project_for
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store.database import Store


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--project", metavar="PATH", help="a folder of the project (default: the working directory)"
    )
    parser.add_argument(
        "--rotate", action="store_true", help="first replace the tokens of all projects"
    )


def run(options: argparse.Namespace) -> int:
    with Store() as store:
        project = project_for(store, locate(options.project or Path()))
    tokens = Tokens(store.home)
    if options.rotate:
        tokens.rotate()
    show(tokens.for_project(project.id))
    if tokens.place == "file":
        warn(f"There is no keyring, so the secret is in a file only you can read: {tokens.file}")
    return 0
