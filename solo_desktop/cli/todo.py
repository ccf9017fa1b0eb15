"""`solo-desktop todo add|list|show|done`"""

import argparse

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, show_rows, warn
from solo_desktop.cli.project import add_common_options, explain_list, project_scope
from solo_desktop.core.limits import numbered
from solo_desktop.core.times import iso
from solo_desktop.core.todos.as_markdown import todo_markdown
from solo_desktop.core.todos.comments import list_comments
from solo_desktop.core.todos.completing import Completion, complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.core.todos.model import PRIORITIES, STATUS_LABELS, STATUSES, TodoRow


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    add = actions.add_parser("add", help="create a todo")
    add.add_argument("title", nargs="+", type=values.text)
    add.add_argument("--body", default="", type=values.text, help="Markdown; - reads it from stdin")
    _add_field_options(add)
    after = "the id of a todo that it waits on; repeatable"
    add.add_argument("--after", action="extend", type=values.numbers, default=[], help=after)

    listing = actions.add_parser("list", help="list unfinished todos, most pressing first")
    listing.add_argument("query", nargs="*", type=values.text, help="words that must all occur")
    _add_field_options(listing)
    listing.add_argument("--all", action="store_true", help="completed ones too")
    listing.add_argument("--ready", action="store_true", help="open, unblocked and unclaimed ones")
    listing.add_argument("--blocked", action="store_true", help="those that wait on another")
    listing.add_argument("--limit", type=values.number, help="at most this many")

    showing = actions.add_parser("show", help="print a todo with its comments")
    showing.add_argument("id", type=values.number)

    done = actions.add_parser("done", help="complete todos: all of them, or none")
    done.add_argument("id", nargs="+", type=values.number)
    done.add_argument("--comment", default="", type=values.text, help="- reads it from stdin")
    done.add_argument("--force", action="store_true", help="even if it is blocked")

    for each, action in ((add, _add), (listing, _list), (showing, _show), (done, _done)):
        add_common_options(each)
        each.set_defaults(action=action)


def _add_field_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--status", type=values.choice, choices=STATUSES)
    parser.add_argument("--priority", type=values.choice, choices=PRIORITIES)
    parser.add_argument("--tag", action="extend", type=values.words, default=[], help="repeatable")
    parser.add_argument("--assignee", type=values.text, help="me, or a session's name or id")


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
        assignee=options.assignee,
    )
    with project_scope(options, writing=True) as scope:
        todo = create_todo(scope, new)
    if options.json:
        show_json(_as_json(todo))
    else:
        show(f"Added #{todo.id} {todo.title}")


def _list(options: argparse.Namespace) -> None:
    wanted = TodoFilter(
        status=options.status,
        completed=None if options.all or options.status else False,
        is_blocked=options.blocked or None,
        ready=options.ready or None,
        priority=options.priority,
        tags=options.tag,
        assignee=options.assignee,
        query=" ".join(options.query),
    )
    with project_scope(options) as scope:
        rows, total = list_todos(scope, wanted, limit=options.limit)
    if options.json:
        show_json({"todos": [_as_json(row) for row in rows], "total": total})
    else:
        show_rows([(f"#{row.id}", STATUS_LABELS[row.status], _headline(row)) for row in rows])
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
        "links": [{key: v for key, v in link._asdict().items() if v} for link in todo.links],
        "comments": [
            {"id": c.id, "author": c.author, "created_at": iso(c.created_at), "body": c.body}
            for c in comments
        ],
    }
    show_json(_as_json(todo) | details)


def _done(options: argparse.Namespace) -> None:
    comment = values.given_or_piped(options.comment)
    with project_scope(options, writing=True) as scope:
        completions = [
            complete_todo(scope, todo_id, comment=comment, force=options.force)
            for todo_id in options.id
        ]
    unblocked = sorted({each for c in completions for each in c.unblocked_ids} - set(options.id))
    if options.json:
        show_json({"todos": [_as_json(c.todo) for c in completions], "unblocked_ids": unblocked})
        return
    for completion in completions:
        _report(completion)
    if unblocked:
        show(f"Unblocked {numbered(unblocked)}")


def _report(completion: Completion) -> None:
    todo = completion.todo
    show(f"{'Sent for review' if todo.in_review else 'Completed'} #{todo.id} {todo.title}")
    if completion.warning:
        warn(completion.warning)


def _headline(row: TodoRow) -> str:
    """The title, and whatever differs from the default."""
    marks = [
        "" if row.priority == "medium" else row.priority,
        "question" if row.is_question else "",
        "in review" if row.in_review else "",
        f"waits on {numbered(row.waiting_on)}" if row.waiting_on else "",
        f"claimed by {row.lease.holder}" if row.lease else "",
        row.trouble or "",
        " ".join(f"+{tag}" for tag in row.tags),
        " ".join(f"@{assignee.name}" for assignee in row.assignees),
    ]
    return f"{row.title}  ({'; '.join(filter(None, marks))})" if any(marks) else row.title


def _as_json(row: TodoRow) -> dict[str, object]:
    """Unlike a tool's reply it has every key every time, which suits scripts."""
    plain = ("id", "project_id", "title", "status", "priority", "tags", "is_blocked", "in_review")
    return {name: getattr(row, name) for name in (*plain, "revision", "url")} | {
        "assignees": [assignee.name for assignee in row.assignees],
        "locked_by": row.lease.holder if row.lease else None,
        "created_at": iso(row.created_at),
        "updated_at": iso(row.updated_at),
        "completed_at": iso(row.completed_at) if row.completed_at else None,
    }
