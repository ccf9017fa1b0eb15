"""`solo-desktop context`: the context block, for a person or a script."""

import argparse
from pathlib import Path

from solo_desktop.cli.clients.hook_options import HOOK_CLIENTS, add_block_options, home_in
from solo_desktop.cli.output import show
from solo_desktop.core.context.block import DEFAULT_BUDGET, context_block
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.sessions.shell import shell_caller
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store


def configure(parser: argparse.ArgumentParser) -> None:
    add_block_options(parser)
    # `main` hands a command line with this option to `cli.hook`.
    parser.add_argument(
        "--hook", choices=HOOK_CLIENTS, help="as `hook CLIENT`, but without reporting its state"
    )


def run(options: argparse.Namespace) -> int:
    with Store(home_in(options)) as store:
        caller = shell_caller(store) or Caller("a new agent")
        connection = Connection(store, caller, folder=options.project or Path.cwd())
        if connection.needs_selection:
            message = "That is not a project's folder. Run it in one, or give --project PATH."
            raise SoloError("no_project", message)
        block = context_block(connection.peek(), options.budget or DEFAULT_BUDGET)
    show(block)
    return 0
