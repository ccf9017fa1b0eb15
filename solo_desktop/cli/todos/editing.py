"""`solo-desktop todo edit|comment|answer`"""

import argparse

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, warn
from solo_desktop.cli.project import project_scope
from solo_desktop.cli.todos.output import todo_json
from solo_desktop.core.leases.loading import lease_warning
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import PRIORITIES, STATUSES, Todo
from solo_desktop.core.todos.questions import answer, option_or_text
from solo_desktop.errors import SoloError


def configure_edit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=values.number)
    parser.add_argument("--title", type=values.text)
    parser.add_argument("--body", type=values.text, help="Markdown; - reads it from stdin")
    parser.add_argument("--status", type=values.choice, choices=STATUSES)
    parser.add_argument("--priority", type=values.choice, choices=PRIORITIES)
    for flag, verb in (("--tag", "add"), ("--untag", "remove")):
        parser.add_argument(flag, action="extend", type=values.words, default=[], help=f"to {verb}")
    parent, snooze = (parser.add_mutually_exclusive_group() for _ in range(2))
    parent.add_argument("--parent", type=values.number, help="the id of the todo it is part of")
    parent.add_argument("--no-parent", action="store_true", help="take it out of its parent")
    snooze.add_argument("--snooze", type=values.moment, help="not ready until: 2h, monday, a date")
    snooze.add_argument("--wake", action="store_true", help="end its snooze")
    parser.add_argument("--revision", type=values.number, help="refuse if it has changed since")


def configure_text(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=values.number)
    parser.add_argument("text", nargs="*", type=values.text, help="read from stdin if left out")


def run_edit(options: argparse.Namespace) -> None:
    given = (options.title, options.body, options.status, options.priority, options.parent)
    flags = (options.tag, options.untag, options.no_parent, options.snooze, options.wake)
    if all(each is None for each in given) and not any(flags):
        raise SoloError("invalid", "Say what to change, such as --title or --priority.")
    body = None if options.body is None else values.given_or_piped(options.body)
    with project_scope(options, writing=True) as scope:
        rewrites = options.title is not None or body is not None
        if rewrites and options.revision is None and not scope.actor.is_person:
            advice = f"`todo show {options.id} --json` gives it, with the text."
            raise SoloError("conflict", f"In an agent's shell this needs --revision. {advice}")
        todo = update_todo(
            scope,
            options.id,
            title=options.title,
            body=body,
            status=options.status,
            priority=options.priority,
            add_tags=options.tag,
            remove_tags=options.untag,
            parent_id=None if options.no_parent else options.parent or ...,
            not_before=None if options.wake else options.snooze or ...,
            expected_revision=options.revision,
        )
        warning = lease_warning(scope, todo.claim)
    _report(options, todo, "Changed")
    if warning:
        warn(warning)


def run_comment(options: argparse.Namespace) -> None:
    text = _text(options)
    with project_scope(options, writing=True) as scope:
        comment = add_comment(scope, options.id, text)
        todo = load_todo(scope, options.id)
    _report(options, todo, "Commented on", comment_id=comment.id)


def run_answer(options: argparse.Namespace) -> None:
    text = _text(options)
    with project_scope(options, writing=True) as scope:
        text = option_or_text(load_todo(scope, options.id), text)
        question = answer(scope, options.id, text)
    _report(options, question, "Answered", answer=text)


def _text(options: argparse.Namespace) -> str:
    return values.given_or_piped(" ".join(options.text) if options.text else None)


def _report(options: argparse.Namespace, todo: Todo, verb: str, **more: object) -> None:
    if options.json:
        show_json(todo_json(todo) | more)
    else:
        show(f"{verb} #{todo.id} {todo.title}")
        if "answer" in more:
            show(str(more["answer"]))
