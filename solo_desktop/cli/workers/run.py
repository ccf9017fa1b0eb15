"""`solo-desktop run`: workers on the ready todos, without a window."""

import argparse
import json
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from solo_desktop.cli import values
from solo_desktop.cli.output import show, warn
from solo_desktop.cli.project import add_common_options, lasting_scope
from solo_desktop.core.history.describing import describe, record_name
from solo_desktop.core.history.events import Event
from solo_desktop.core.history.watching import Watcher
from solo_desktop.core.scope import Scope
from solo_desktop.core.times import iso
from solo_desktop.core.todos.comments import find_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.work.outlook import Outlook, outlook
from solo_desktop.core.work.runs import RunChoice, agree, end_run
from solo_desktop.core.work.settings import (
    PROJECT_RANGES,
    change_project_settings,
    project_settings,
)
from solo_desktop.core.work.steering import start_run, stop_run
from solo_desktop.errors import SoloError
from solo_desktop.workers.reading import compare_with_target
from solo_desktop.workers.running.agent_commands import WORKER_AGENTS
from solo_desktop.workers.running.first_start import Readiness, check_readiness
from solo_desktop.workers.running.launcher import HeadlessLauncher
from solo_desktop.workers.running.runner import Runner

NEEDS_PERSON = 3
_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_ALSO_SHOWN = ("todo_asked", "todo_overlaps", "todo_merged", "run_paused")
_EXPLAINED = ("todo_returned", "todo_stuck", "todo_merge_held", "todo_review_requested")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--workers", type=values.number, metavar="N", help="at most this many at once"
    )
    parser.add_argument(
        "--todo",
        action="extend",
        type=values.numbers,
        default=[],
        metavar="ID",
        help="only this todo; repeatable",
    )
    tag = "only todos with this tag; repeatable"
    parser.add_argument("--tag", action="extend", type=values.words, default=[], help=tag)
    agent = "default: the setting default_agent"
    parser.add_argument("--agent", type=values.choice, choices=WORKER_AGENTS, help=agent)
    parser.add_argument("--yes", action="store_true", help="agree to the project's first start")
    add_common_options(parser)


def run(options: argparse.Namespace) -> int:
    most = PROJECT_RANGES["workers"][1]
    if (options.workers or 0) > most:
        raise SoloError("invalid", f"Give --workers a number from 1 to {most}.")
    choice = RunChoice(
        tuple(options.todo), tuple(options.tag), agent=options.agent or "", workers=options.workers
    )
    with lasting_scope(options) as scope:
        scope.require_person("start workers")
        for todo_id in choice.todo_ids:
            load_todo(scope, todo_id)
        readiness = check_readiness(scope, choice.agent)
        if readiness.to_agree and not _is_agreed(scope, readiness, options):
            return NEEDS_PERSON
        agree(scope, readiness.target)
        with _noting_signals() as caught:
            ending = _work(scope, choice, caught, as_json=options.json)
    if ending is None:
        warn("Stopped. The next run resumes each worker.")
        return 128 + caught[0]
    _report(ending, as_json=options.json)
    return NEEDS_PERSON if ending.unfinished else 0


def _work(scope: Scope, choice: RunChoice, caught: list[int], *, as_json: bool) -> Outlook | None:
    """None if a signal stopped it."""
    watcher = Watcher(scope.store)
    with closing(Runner(scope, HeadlessLauncher(scope.store.home))) as runner:
        if not runner.take_over():
            message = (
                "This project has a runner already: the window, or another `solo-desktop run`."
            )
            raise SoloError("in_use", f"{message} Let it finish, or stop it.")
        compare_with_target(scope)
        start_run(scope, choice)
        ending = None
        try:
            while ending is None and not caught:
                if runner.step():
                    runner.wait()
                else:
                    ending = outlook(scope)
                    ending = None if ending.is_moving else ending
                _show_news(scope, watcher, as_json=as_json)
        finally:
            (end_run if ending else stop_run)(scope)
    return ending


def _is_agreed(scope: Scope, readiness: Readiness, options: argparse.Namespace) -> bool:
    lines = (f"- {line}" for line in readiness.to_agree)
    warn("\n".join(["This is the first start of workers in this project.", *lines]))
    if options.yes:
        return True
    if options.json or not (sys.stdin and sys.stdin.isatty()):
        advice = "Nothing was started. Run it again with --yes to agree."
        if options.json:
            show(json.dumps({"event": "ended", "needs_you": [], "paused": advice}))
        warn(advice)
        return False
    if _answer("Start workers? [y/N] ") not in ("y", "yes"):
        return False
    if not project_settings(scope).review:
        review = _answer("Review each todo's work before it is merged? [Y/n] ") not in ("n", "no")
        change_project_settings(scope, review=review)
    return True


def _answer(question: str) -> str:
    try:
        return input(question).strip().lower()
    except EOFError:
        return ""


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """An exception in the middle of a step could leave a process that nobody knows of."""
    caught: list[int] = []
    # Under nohup, a hang-up is ignored and must stay so.
    numbers = [each for each in _SIGNALS if signal.getsignal(each) is not signal.SIG_IGN]
    earlier = {each: signal.signal(each, lambda got, _: caught.append(got)) for each in numbers}
    try:
        yield caught
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _show_news(scope: Scope, watcher: Watcher, *, as_json: bool) -> None:
    news = watcher.poll()
    for event in news.events if news else []:
        is_of_workers = "stage" in event.changes or event.kind in _ALSO_SHOWN
        # An overlap is recorded on both of its todos.
        is_echo = event.kind == "todo_overlaps" and event.changes["other_id"][1] < event.todo_id
        if event.project_id == scope.project_id and is_of_workers and not is_echo:
            show(_line(scope, event, as_json=as_json))


def _line(scope: Scope, event: Event, *, as_json: bool) -> str:
    comment = find_comment(scope, event.comment_id) if event.kind in _EXPLAINED else None
    cause = comment.body.partition("\n")[0] if comment else ""
    if as_json:
        stage = event.changes.get("stage", (None, None))[1]
        facts = {"at": iso(event.at), "event": event.kind, "todo_id": event.todo_id, "stage": stage}
        words = {"text": describe(event, f"#{event.todo_id}"), "cause": comment and comment.body}
        return json.dumps(facts | words, ensure_ascii=False)
    what = describe(event, record_name(event))
    moment = time.strftime("%H:%M:%S", time.localtime(event.at))
    return f"{moment}  {what[0].upper()}{what[1:]}{f'. {cause}' if cause else ''}"


def _report(ending: Outlook, *, as_json: bool) -> None:
    if as_json:
        needs = [
            {"id": todo.id, "title": todo.title, "why": why} for todo, why in ending.unfinished
        ]
        last = {"event": "ended", "needs_you": needs, "paused": ending.run.pause or None}
        show(json.dumps(last, ensure_ascii=False))
        return
    if ending.run.pause:
        show(f"Paused. {ending.run.pause}")
    show("Not completed:" if ending.unfinished else "Nothing is left to do.")
    for todo, why in ending.unfinished:
        show(f"  #{todo.id} {todo.title}: {why}")
