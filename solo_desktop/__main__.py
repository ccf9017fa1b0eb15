"""The `solo-desktop` command. Only the chosen command's module is imported, to start quickly.

A command module offers `configure(parser)` and `run(options) -> exit code`.
"""

import argparse
import io
import sys
from importlib import import_module

from solo_desktop import __version__
from solo_desktop.errors import SoloError

COMMANDS = {
    "open": ("ui.shell.launch", "open the window (the default), or a solo-desktop:// link"),
    "demo": ("ui.sample.demo", "open a sample project in a throwaway home"),
    "connect": ("cli.connect", "add Solo Desktop to an agent's configuration"),
    "disconnect": ("cli.disconnect", "remove it again"),
    "doctor": ("cli.doctor", "check the set-up and say how to mend it"),
    "mcp": ("cli.mcp", "serve MCP over stdio"),
    "serve": ("cli.serve", "serve MCP over HTTP, without a window"),
    "token": ("cli.token", "print a project's HTTP bearer token"),
    "context": ("cli.context", "print what an agent needs to pick up its work"),
    "wait": ("cli.wait", "block until todos complete or need attention"),
    "todo": ("cli.todo", "add, list, edit, comment on, answer and complete todos"),
    "pad": ("cli.pad", "list, show, create and append to scratchpads"),
    "search": ("cli.search", "search todos, comments and scratchpads"),
    "config": ("cli.config", "read and change settings"),
    "export": ("cli.export", "write a project to a folder"),
    "import": ("cli.import_", "read an export, Markdown, or another tool's tasks"),
    "backup": ("cli.backup", "copy the database"),
    "restore": ("cli.restore", "put a backup in place of the database"),
    "move-data": ("cli.move_data", "move the data to another folder"),
}
INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _speak_utf8()
    if not arguments or arguments[0].startswith("solo-desktop:"):
        arguments = ["open", *arguments]
    name = arguments[0] if arguments[0] in COMMANDS else _overview().parse_args(arguments).command
    module, summary = COMMANDS[name]
    command = import_module(f"solo_desktop.{module}")
    parser = argparse.ArgumentParser(
        prog=f"solo-desktop {name}",
        description=summary,
        # To measure the terminal, argparse would import shutil, which a hook has no time for.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    command.configure(parser)
    options = parser.parse_args(arguments[1:])
    try:
        return int(command.run(options))
    except SoloError as error:
        from solo_desktop.cli.output import report_error

        report_error(error, as_json=getattr(options, "json", False))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="solo-desktop",
        description="Todos and scratchpads that you and your coding agents share.",
    )
    parser.add_argument("--version", action="version", version=f"solo-desktop {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


if __name__ == "__main__":
    sys.exit(main())
