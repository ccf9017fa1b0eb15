"""The actions of `solo-desktop todo` that concern a todo's code.

Each imports the workers package only when it runs, so that `todo list` and `todo done` stay quick.
"""

import argparse
from collections.abc import Callable

from solo_desktop.cli import values
from solo_desktop.cli.output import show, show_json, show_patch, warn
from solo_desktop.cli.project import add_common_options, lasting_scope
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.shell import agent_in_shell
from solo_desktop.core.todos.completing import Completion, send_back
from solo_desktop.core.todos.families.derived import held_up_by, unblocked_among
from solo_desktop.core.todos.loading import load_todo, todo_rows
from solo_desktop.core.work.runs import has_runner
from solo_desktop.core.work.steering import start_workers

Action = Callable[[Scope, argparse.Namespace], str]


def add_actions(actions: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def add(name: str, summary: str, action: Action | None) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=summary)
        parser.add_argument("id", type=values.number)
        add_common_options(parser)
        parser.set_defaults(action=_reporting(action) if action else _diff)
        return parser

    add("diff", "print a todo's work as a unified diff", None)
    approve = add("approve", "approve its work, and merge it", _approve)
    approve.add_argument("--no-merge", action="store_true", help="complete it, and merge nothing")
    returning = add("send-back", "return it to its agent, with what to change", _send_back)
    returning.add_argument("text", nargs="+", type=values.text, help="- reads it from stdin")
    add("discard", "end its worker, and remove its worktree and branch", _discard)
    add("undo-discard", "bring discarded work back", _undo_discard)
    add("undo-merge", "add a commit that reverts its merge, and reopen it", _undo_merge)
    add("start", "queue it for a worker, or start its stopped worker again", _start)
    add("stop", "stop its worker, and keep the work", _stop)


def land_approved(options: argparse.Namespace, completion: Completion) -> Completion:
    """The person's `todo done` approves a worker's todo, which is then merged at once."""
    if completion.todo.stage != "merging" or agent_in_shell():
        return completion
    from solo_desktop.workers.landing.approving import finish_approval

    with lasting_scope(options) as scope:
        with scope.read() as db:
            held_up = held_up_by(db, completion.todo)
        todo = finish_approval(scope, completion.todo.id)
        with scope.read() as db:
            return Completion(todo, unblocked_among(db, held_up), None)


def look_for_merges(options: argparse.Namespace) -> None:
    from solo_desktop.workers.reading import compare_with_target

    with lasting_scope(options) as scope:
        compare_with_target(scope)


def _reporting(action: Action) -> Callable[[argparse.Namespace], None]:
    def run(options: argparse.Namespace) -> None:
        with lasting_scope(options) as scope:
            message = action(scope, options)
            rows = todo_rows(scope, [options.id])
        if not options.json:
            show(message)
            return
        facts: dict[str, object] = {"id": options.id, "message": message}
        for todo in rows:
            facts |= {"status": todo.status, "stage": todo.stage}
            facts["work"] = todo.work and todo.work._asdict()
        show_json(facts)

    return run


def _diff(options: argparse.Namespace) -> None:
    from solo_desktop.workers.landing.approving import mark_shown
    from solo_desktop.workers.reading import as_it_would_merge, read_work

    with lasting_scope(options) as scope:
        whole = read_work(scope, options.id)
        facts = as_it_would_merge(load_todo(scope, options.id), whole)
        mark_shown(scope, facts)
    if facts is not whole:
        warn("These are its commits. Its uncommitted edits are not shown, and would not be merged.")
    patch = facts.change.as_patch()
    if not options.json:
        show_patch(patch)
        return
    plain = ("worktree", "branch", "target", "head", "uncommitted", "is_merged")
    counts = ("path", "old_path", "status", "added", "removed")
    show_json(
        {name: getattr(facts, name) for name in plain}
        | {
            "base": facts.change.base,
            "commits": [commit._asdict() for commit in facts.commits],
            "files": [
                {name: getattr(file, name) for name in counts} for file in facts.change.files
            ],
            "diff": patch.decode(errors="backslashreplace"),
        }
    )


def _approve(scope: Scope, options: argparse.Namespace) -> str:
    from solo_desktop.workers.landing.approving import approve_and_merge, approve_without_merging

    todo = (approve_without_merging if options.no_merge else approve_and_merge)(scope, options.id)
    where = f" ({todo.work._replace(worktree='').describe()})" if todo.work else ""
    state = "Completed, and not merged:" if todo.is_unmerged else "Completed"
    return f"{state} #{todo.id} {todo.title}{where}"


def _send_back(scope: Scope, options: argparse.Namespace) -> str:
    todo = send_back(scope, options.id, values.given_or_piped(" ".join(options.text)))
    if todo.stage:
        _warn_without_runner(scope)
    return f"Sent back #{todo.id} {todo.title}"


def _discard(scope: Scope, options: argparse.Namespace) -> str:
    from solo_desktop.workers.landing.removing import discard

    job, not_kept = discard(scope, options.id)
    lines = [f"Discarded the work on #{options.id}."]
    if job.folder:
        lines.append(f"`solo-desktop todo undo-discard {options.id}` brings it back.")
    if job.kept_because:
        lines.append(f"{job.folder} stays. {job.kept_because}")
    if not_kept:
        lines += ["These ignored files were not kept:", *(f"  {path}" for path in not_kept)]
    return "\n".join(lines)


def _undo_discard(scope: Scope, options: argparse.Namespace) -> str:
    from solo_desktop.workers.landing.undoing import undo_discard

    return f"The work on #{options.id} is back in {undo_discard(scope, options.id)}, and stopped."


def _undo_merge(scope: Scope, options: argparse.Namespace) -> str:
    from solo_desktop.workers.landing.undoing import undo_merge

    return f"Reopened #{options.id}. Commit {undo_merge(scope, options.id)[:12]} reverts its merge."


def _start(scope: Scope, options: argparse.Namespace) -> str:
    start_workers(scope, [options.id])
    _warn_without_runner(scope)
    return f"Queued #{options.id} {load_todo(scope, options.id).title}"


def _stop(scope: Scope, options: argparse.Namespace) -> str:
    from solo_desktop.workers.landing.removing import stop_now

    stop_now(scope, options.id)
    return f"Stopped the worker on #{options.id}. Its work is kept."


def _warn_without_runner(scope: Scope) -> None:
    if not has_runner(scope):
        warn("Its worker starts with `solo-desktop run`, or while the window is open.")
