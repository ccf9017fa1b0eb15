"""`solo-desktop hook CLIENT`: what a client runs around each turn and tool call.

A hook must be quick, and must never break the agent. So it imports little until it knows that it
has something to do, and on any error it prints nothing and exits 0.
"""

import gc
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from solo_desktop.agents.hooks.quick import answer_quickly, read_input, start_watchdog


def run_hook(arguments: list[str]) -> int:
    stop_watchdog = start_watchdog()
    # Looking for garbage among the new modules would slow every hook.
    gc.disable()

    def stop_hurrying() -> None:
        stop_watchdog()
        gc.enable()

    try:
        # argparse exits with 2, which would tell the client to block the prompt.
        with suppress(Exception, SystemExit):
            return _answer(arguments, stop_hurrying)
        return 0
    finally:
        stop_hurrying()


def _answer(arguments: list[str], stop_watchdog: Callable[[], None]) -> int:
    given = read_input()
    home = dict(pairwise(arguments)).get("--home")
    if answer_quickly(given, home):
        return 0
    from solo_desktop.cli.clients.hook_options import answer_with_options

    return answer_with_options(arguments, given, stop_watchdog)
