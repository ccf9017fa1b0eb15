"""`solo-desktop mcp`: what a client starts, to speak MCP over stdio."""

import argparse
import gc
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from solo_desktop.core.projects.likely import is_no_project_folder
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import CHOICES
from solo_desktop.errors import SoloError
from solo_desktop.server.offer import listed_resources, offer_to
from solo_desktop.server.stdio.opening import Opening
from solo_desktop.server.stdio.parent import Parent
from solo_desktop.server.stdio.streams import take_standard_streams
from solo_desktop.store.database import Store

# At Python's usual 700, each list or search would be stopped to look for garbage among its rows.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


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
    # A client that does not know the variable passes it as it is.
    folder = None if "${" in (options.project or "") else options.project
    # Importing makes almost no garbage, and looking for some slows the start.
    gc.disable()
    with Store() as store:
        streams, opening = take_standard_streams(), _opening(store, folder, options.tools)
        loading = threading.Thread(target=_import_server, name="import")
        loading.start()
        opening.answer_while(loading.is_alive, streams)
        loading.join()
        import asyncio

        from solo_desktop.server.stdio.serving import StdioServer

        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        server = StdioServer(store, folder, options.agent, options.tools)
        asyncio.run(server.serve(parent, streams, opening))
    return 0


def _import_server() -> None:
    import pydantic

    # The SDK has hundreds of models, and a session uses a few. Each is now built when first used.
    pydantic.BaseModel.model_config["defer_build"] = True
    import_module("solo_desktop.server.stdio.serving")


def _opening(store: Store, folder: str | None, listing: str | None) -> Opening:
    """A list waits for the SDK if it depends on a project that is not certain yet."""
    with suppress(SoloError):
        connection = Connection(store, Caller(), folder=folder or Path())
        offer = offer_to(connection, listing)
        roots_may_decide = not folder and is_no_project_folder(store, Path())
        if offer.needed:
            return Opening(None if roots_may_decide else offer, None)
        return Opening(offer, None if roots_may_decide else listed_resources(connection))
    return Opening(None, None)
