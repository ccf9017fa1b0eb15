"""Choosing the command that a command line names, and running it."""

import argparse
import io
import sys
from collections.abc import Mapping
from importlib import import_module

from solo_desktop import __version__
from solo_desktop.errors import SoloError

# Each command's module and summary.
Commands = Mapping[str, tuple[str, str]]

INTERRUPTED = 130


def run_command(commands: Commands, arguments: list[str]) -> int:
    _speak_utf8()
    if not arguments or arguments[0].startswith("solo-desktop:"):
        arguments = ["open", *arguments]
    name = arguments[0]
    if name not in commands:
        name = _overview(commands).parse_args(arguments).command
    module, summary = commands[name]
    command = import_module(f"solo_desktop.{module}")
    parser = argparse.ArgumentParser(prog=f"solo-desktop {name}", description=summary)
    command.configure(parser)
    options = parser.parse_args(arguments[1:])
    try:
        return int(command.run(options))
    except SoloError as error:
        _report(error, as_json=getattr(options, "json", False))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _report(error: SoloError, *, as_json: bool) -> None:
    from solo_desktop.cli.output import report_error
    from solo_desktop.core.sessions.shell import sandbox_error
    from solo_desktop.store.home import Home

    report_error(sandbox_error(error, Home.default()), as_json=as_json)


def _overview(commands: Commands) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="solo-desktop",
        description="Todos and scratchpads that you and your coding agents share.",
    )
    parser.add_argument("--version", action="version", version=f"solo-desktop {__version__}")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (_, summary) in commands.items():
        choices.add_parser(name, help=summary)
    return parser


def _speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
