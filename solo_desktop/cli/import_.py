"""`solo-desktop import`"""

import argparse
from pathlib import Path

from solo_desktop.cli.output import show, show_json
from solo_desktop.cli.progress import progress_line
from solo_desktop.cli.project import add_common_options, project_scope
from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.bundles.planning import Plan, plan_import
from solo_desktop.exchange.formats import READERS, read_bundle, task_count
from solo_desktop.exchange.summary import counted, counts, summary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, help="a file, a folder, or a repository's root")
    parser.add_argument("--dry-run", action="store_true", help="only say what would be added")
    parser.add_argument(
        "--as-todos", action="store_true", help="also make a todo of each Markdown task box"
    )
    parser.add_argument("--format", choices=READERS, help="default: recognised from the files")
    parser.add_argument("--encoding", help="of files with no byte-order mark (default: utf-8)")
    add_common_options(parser)


def run(options: argparse.Namespace) -> int:
    bundle = read_bundle(options.path, options.format, options.encoding, as_todos=options.as_todos)
    hint = "" if options.as_todos else _hint(task_count(bundle))
    dry_run = options.dry_run
    with project_scope(options, writing=not dry_run) as scope, progress_line("Adding") as progress:
        plan = plan_import(scope, bundle) if dry_run else load_bundle(scope, bundle, progress)
    if options.json:
        show_json(_as_json(plan) | {"dry_run": dry_run} | ({"hint": hint} if hint else {}))
        return 0
    lines = [f"Todo: {todo.title} ({todo.label})" for todo in plan.todos if dry_run]
    lines += [f"Scratchpad: {each.name} ({each.label})" for each in plan.scratchpads if dry_run]
    lines += [f"Skipped {what}: {why}" for what, why in plan.skipped]
    lines += [hint] if hint else []
    show("\n".join([*lines, summary(plan, "Would import" if dry_run else "Imported")]))
    return 0


def _hint(tasks: int) -> str:
    advice = "To get a todo for each, run this again with --as-todos."
    return f"The text has {counted(tasks=tasks)} with a box. {advice}" if tasks else ""


def _as_json(plan: Plan) -> dict[str, object]:
    return {
        "origin": plan.origin,
        "added": counts(plan),
        "already_there": len(plan.present),
        "skipped": [each._asdict() for each in plan.skipped],
    }
