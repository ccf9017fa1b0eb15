"""`solo-desktop wait`: for a lead agent's background shell, where waiting costs no tokens."""

import argparse
import math
from time import monotonic, sleep

from solo_desktop.cli import values
from solo_desktop.cli.output import show_json, show_rows, warn
from solo_desktop.cli.project import add_common_options, lasting_scope
from solo_desktop.core.inbox.waiting import Finding, TodoWait

TIMED_OUT = 124  # As the `timeout` program.
_POLL_SECONDS = 0.1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--todo",
        action="extend",
        type=values.numbers,
        default=[],
        metavar="ID",
        help="repeatable (default: the next todo of the project to complete or need attention)",
    )
    parser.add_argument("--any", action="store_true", help="return at the first completion")
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=math.inf,
        metavar="SECONDS",
        help=f"give up after this long, with exit code {TIMED_OUT}",
    )
    add_common_options(parser)


def seconds(typed: str) -> float:
    if not float(typed) >= 0:
        raise ValueError(typed)
    return float(typed)


def run(options: argparse.Namespace) -> int:
    deadline = monotonic() + options.timeout
    with lasting_scope(options) as scope:
        wait = TodoWait(scope, options.todo, first=options.any)
        while not wait.is_over() and monotonic() < deadline:
            sleep(_POLL_SECONDS)
    _report(wait.findings, timed_out=not wait.ended, as_json=options.json)
    return 0 if wait.ended else TIMED_OUT


def _report(findings: list[Finding], *, timed_out: bool, as_json: bool) -> None:
    if as_json:
        show_json({"timed_out": timed_out, "todos": [each._asdict() for each in findings]})
        return
    show_rows([(f"#{each.id}", each.outcome, each.title) for each in findings])
    if timed_out:
        warn("The time ran out.")
