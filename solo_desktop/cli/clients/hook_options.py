"""The options of `solo-desktop hook`, which are read only once the hook has something to do."""

import argparse
import atexit
import gc
import io
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr
from pathlib import Path

from solo_desktop.store.home import Home

HOOK_CLIENTS = ("claude", "codex", "gemini", "cursor")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("client", choices=HOOK_CLIENTS)
    add_block_options(parser)
    parser.add_argument(
        "--wake", action="store_true", help="wait until the idle agent has a message, then exit 2"
    )


def add_block_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--budget", type=_budget, metavar="N", help="at most N characters (6000)")
    parser.add_argument("--project", metavar="PATH", help="a folder of the project")
    parser.add_argument("--home", type=Path, metavar="PATH", help="as SOLO_DESKTOP_HOME")


def home_in(options: argparse.Namespace) -> Home:
    return Home(options.home.absolute()).after_moves() if options.home else Home.default()


def answer_with_options(
    arguments: list[str], given: Mapping[str, object], stop_watchdog: Callable[[], None]
) -> int:
    from solo_desktop.agents.hooks.answering import HookOptions, answer_hook

    # Looking for garbage at exit would slow every hook.
    atexit.register(gc.freeze)
    # A fixed width spares argparse from importing shutil.
    parser = argparse.ArgumentParser(
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80)
    )
    command, *rest = arguments
    if command == "hook":
        configure(parser)
    else:
        parser.add_argument("--hook", dest="client", choices=HOOK_CLIENTS, required=True)
        parser.set_defaults(wake=False)
        add_block_options(parser)
    with redirect_stderr(io.StringIO()):
        options = parser.parse_args(rest)
    chosen = HookOptions(
        options.client,
        home_in(options),
        options.budget,
        options.project,
        wakes=options.wake,
        reports_state=command == "hook",
    )
    return answer_hook(chosen, given, stop_watchdog)


def _budget(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)
