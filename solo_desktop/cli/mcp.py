"""`solo-desktop mcp`: what a client starts, to speak MCP over stdio."""

import argparse
import gc

from solo_desktop.core.settings import CHOICES
from solo_desktop.server.stdio.parent import Parent
from solo_desktop.store.database import Store


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--project", metavar="PATH", help="a folder of the project (default: the working directory)"
    )
    parser.add_argument(
        "--agent", metavar="NAME", default="", help="the session's name (default: the client's)"
    )
    parser.add_argument(
        "--tools", choices=CHOICES["tools"], help="which tools are listed (default: the setting)"
    )


def run(options: argparse.Namespace) -> int:
    parent = Parent()
    # Importing the SDK makes almost no garbage, and looking for some slows the start.
    gc.disable()
    import asyncio

    from solo_desktop.server.stdio.serving import StdioServer

    gc.freeze()
    gc.enable()
    # A client that does not know the variable passes it as it is.
    folder = None if "${" in (options.project or "") else options.project
    with Store() as store:
        server = StdioServer(store, folder, options.agent, options.tools)
        asyncio.run(server.serve(parent))
    return 0
