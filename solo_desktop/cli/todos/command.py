"""`solo-desktop todo add|list|show|done`. The other actions are in `editing.py`."""

import argparse
from functools import partial

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, show_rows, warn
from solo_desktop.cli.project import add_common_options, explain_list, project_scope
from solo_desktop.cli.todos import editing
from solo_desktop.cli.todos.output import todo_json, todo_lines
from solo_desktop.cli.workers.todo_work import add_actions, land_approved, look_for_merges
from solo_desktop.core.limits import numbered
from solo_desktop.core.times import iso
from solo_desktop.core.todos.as_markdown import todo_markdown
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.core.todos.completing import Completion, complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.families.dropping import drop_todo
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import PRIORITIES, STATUSES
from solo_desktop.core.work.briefing import AWAITING_MERGE
from solo_desktop.core.work.stages import LANDING


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    add = actions.add_parser("add", help="create a todo")
    add.add_argument("title", nargs="+", type=values.text)
    add.add_argument("--body", default="", type=values.text, help="Markdown; - reads it from stdin")
    _add_field_options(add)
    after = "the id of a todo that it waits on; repeatable"
    add.add_argument("--after", action="extend", type=values.numbers, default=[], help=after)
    add.add_argument("--snooze", type=values.moment, help="not ready until: 2h, monday, a date")

    listing = actions.add_parser("list", help="list unfinished todos, most pressing first")
    listing.add_argument("query", nargs="*", type=values.text, help="words that must all occur")
    _add_field_options(listing)
    listing.add_argument("--all", action="store_true", help="completed ones too")
    listing.add_argument("--ready", action="store_true", help="open, unblocked and unclaimed ones")
    listing.add_argument("--blocked", action="store_true", help="those that wait on another")
    listing.add_argument("--unmerged", action="store_true", help="completed, but not yet merged")
    listing.add_argument("--limit", type=values.number, help="at most this many")

    showing = actions.add_parser("show", help="print a todo with its comments")
    showing.add_argument("id", type=values.number)

    done = actions.add_parser("done", help="complete todos: all of them, or none")
    done.add_argument("id", nargs="+", type=values.number)
    done.add_argument("--comment", default="", type=values.text, help="- reads it from stdin")
    not_done = done.add_mutually_exclusive_group()
    not_done.add_argument("--not-planned", action="store_true", help="it will not be done")
    not_done.add_argument("--duplicate-of", type=values.number, help="the id of the one that stays")
    done.add_argument("--force", action="store_true", help="even if it is blocked")

    edit = actions.add_parser("edit", help="change a todo's fields")
    editing.configure_edit(edit)
    comment = actions.add_parser("comment", help="comment; the agent that holds it is told")
    editing.configure_text(comment)
    answer = actions.add_parser(
        "answer", help="answer a question, in words or by an option's number"
    )
    editing.configure_text(answer)

    handlers = {add: _add, listing: _list, showing: _show, done: _done, edit: editing.run_edit}
    handlers |= {comment: editing.run_comment, answer: editing.run_answer}
    for each, action in handlers.items():
        add_common_options(each)
        each.set_defaults(action=action)
    add_actions(actions)


def _add_field_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--status", type=values.choice, choices=STATUSES)
    parser.add_argument("--priority", type=values.choice, choices=PRIORITIES)
    parser.add_argument("--tag", action="extend", type=values.words, default=[], help="repeatable")
    parser.add_argument("--assignee", type=values.text, help="me, or a session's name or id")
    parser.add_argument("--parent", type=values.number, help="the id of the todo it is part of")


def run(options: argparse.Namespace) -> int:
    options.action(options)
    return 0


def _add(options: argparse.Namespace) -> None:
    new = NewTodo(
        title=" ".join(options.title),
        body=values.given_or_piped(options.body),
        status=options.status or "open",
        priority=options.priority or "medium",
        tags=options.tag,
        blocker_ids=options.after,
        parent_id=options.parent,
        not_before=options.snooze,
        assignee=options.assignee,
    )
    with project_scope(options, writing=True) as scope:
        todo = create_todo(scope, new)
    if options.json:
        show_json(todo_json(todo))
    else:
        show(f"Added #{todo.id} {todo.title}")


def _list(options: argparse.Namespace) -> None:
    wanted = TodoFilter(
        status=options.status,
        completed=None if options.all or options.status or options.unmerged else False,
        unmerged=options.unmerged,
        is_blocked=options.blocked or None,
        ready=options.ready or None,
        priority=options.priority,
        tags=options.tag,
        assignee=options.assignee,
        parent_id=options.parent,
        query=" ".join(options.query),
    )
    if options.unmerged:
        look_for_merges(options)
    with project_scope(options) as scope:
        rows, total = list_todos(scope, wanted, limit=options.limit)
    if options.json:
        show_json({"todos": [todo_json(row) for row in rows], "total": total})
    else:
        show_rows(todo_lines(rows))
        explain_list(scope, len(rows), total, "matching todos")


def _show(options: argparse.Namespace) -> None:
    with project_scope(options) as scope:
        todo = get_todo(scope, options.id)
        comments = list_comments(scope, todo.id).items
        markdown = todo_markdown(scope, todo.id)
    if not options.json:
        show(markdown.removesuffix("\n"))
        return
    details = {
        "body": todo.body,
        "author": todo.author,
        "blocker_ids": todo.blocker_ids,
        "blocking_ids": todo.blocking_ids,
        "child_ids": todo.child_ids,
        "discovered_from_id": todo.discovered_from_id,
        "links": [{key: v for key, v in link._asdict().items() if v} for link in todo.links],
        "comments": [
            {"id": c.id, "author": c.author, "created_at": iso(c.created_at), "body": c.body}
            for c in comments
        ],
    }
    show_json(todo_json(todo) | details)


def _done(options: argparse.Namespace) -> None:
    comment = values.given_or_piped(options.comment)
    with project_scope(options, writing=True) as scope:
        finish = partial(complete_todo, scope)
        if options.not_planned or options.duplicate_of:
            finish = partial(drop_todo, scope, duplicate_of_id=options.duplicate_of)
        completions = [finish(each, comment=comment, force=options.force) for each in options.id]
    completions = [land_approved(options, each) for each in completions]
    unblocked = sorted({each for c in completions for each in c.unblocked_ids} - set(options.id))
    if options.json:
        show_json({"todos": [todo_json(c.todo) for c in completions], "unblocked_ids": unblocked})
        return
    for completion in completions:
        _report(completion)
    if unblocked:
        show(f"Unblocked {numbered(unblocked)}")


def _report(completion: Completion) -> None:
    todo = completion.todo
    if todo.stage in LANDING:
        show(f"awaiting_merge: #{todo.id} is not completed yet. {AWAITING_MERGE}")
        return
    how = f" ({todo.not_done})" if todo.not_done else ""
    show(f"{'Sent for review' if todo.in_review else 'Completed'} #{todo.id} {todo.title}{how}")
    if completion.warning:
        warn(completion.warning)
