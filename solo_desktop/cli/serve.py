"""`solo-desktop serve`: the HTTP server, without a window."""

import argparse
import gc
import queue
import signal
from contextlib import suppress

from solo_desktop.cli.output import show, warn
from solo_desktop.core.settings import RANGES
from solo_desktop.errors import SoloError
from solo_desktop.server.http.host import HostState, HttpHost
from solo_desktop.store.database import Store

_OFF = "The MCP server is switched off. Turn it on with: solo-desktop config set server true"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, metavar="N", help="0 takes any free port (default: the setting)"
    )


def port(text: str) -> int:
    least, most = RANGES["port"]
    if not least <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"give a number from {least} to {most}")
    return int(text)


def run(options: argparse.Namespace) -> int:
    with Store() as store:
        home = store.home
    states: queue.SimpleQueue[HostState] = queue.SimpleQueue()
    host = HttpHost(home, states.put, options.port)
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    host.start()
    try:
        with suppress(KeyboardInterrupt):
            _announce(_next(states))
            gc.freeze()  # The SDK's objects are never freed, so collections can skip them.
            while True:
                state = _next(states)
                warn(state.url or state.problem or _OFF)
    finally:
        signal.signal(signal.SIGTERM, usual)
        host.stop()
    return 0


def _announce(first: HostState) -> None:
    if first.status == "off":
        raise SoloError("disabled", _OFF)
    if first.status == "failed":
        raise SoloError("in_use", f"{first.problem} An open Solo Desktop window serves MCP itself.")
    show(first.url)
    warn('Serving MCP until Ctrl+C. "solo-desktop token" in a project\'s folder prints its token.')


def _next(states: queue.SimpleQueue[HostState]) -> HostState:
    while True:
        # On Windows, Ctrl+C does not interrupt a wait without a timeout.
        with suppress(queue.Empty):
            return states.get(timeout=0.5)
