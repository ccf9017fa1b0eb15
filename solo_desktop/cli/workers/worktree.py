"""`solo-desktop worktree list|clean`"""

import argparse

from solo_desktop.cli.output import show, show_json, show_rows, warn
from solo_desktop.cli.project import add_common_options, lasting_scope
from solo_desktop.core.work.stages import STAGE_LABELS
from solo_desktop.workers.landing.removing import (
    ListedWorktree,
    clean_worktrees,
    list_app_worktrees,
)


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="list the worktrees that the app made")
    clean = actions.add_parser("clean", help="remove those whose work is merged or discarded")
    for each, action in ((listing, _list), (clean, _clean)):
        add_common_options(each)
        each.set_defaults(action=action)


def run(options: argparse.Namespace) -> int:
    options.action(options)
    return 0


def _list(options: argparse.Namespace) -> None:
    with lasting_scope(options) as scope:
        worktrees = list_app_worktrees(scope)
    if options.json:
        show_json({"worktrees": [_as_json(each) for each in worktrees]})
    elif worktrees:
        show_rows([_row(each) for each in worktrees])
    else:
        warn("The app has no worktree in this project.")


def _clean(options: argparse.Namespace) -> None:
    with lasting_scope(options) as scope:
        jobs = [job for job in clean_worktrees(scope) if job.folder]
    removed = [job.folder for job in jobs if job.is_removed]
    kept = [{"path": job.folder, "why": job.kept_because} for job in jobs if not job.is_removed]
    if options.json:
        show_json({"removed": removed, "kept": kept})
        return
    lines = [f"Removed {path}" for path in removed]
    lines += [f"Kept {each['path']}. {each['why']}" for each in kept]
    show("\n".join(lines) or "No worktree holds only merged or discarded work.")


def _row(worktree: ListedWorktree) -> tuple[str, ...]:
    job, stage = worktree.job, STAGE_LABELS[worktree.stage] if worktree.stage else ""
    size = f"{worktree.size / 1_000_000:,.1f} MB"
    return (f"#{job.todo_id}", stage, worktree.state, size, job.branch, job.folder)


def _as_json(worktree: ListedWorktree) -> dict[str, object]:
    job = worktree.job
    return {
        "todo_id": job.todo_id,
        "title": worktree.title,
        "path": job.folder,
        "branch": job.branch,
        "stage": worktree.stage,
        "state": worktree.state,
        "bytes": worktree.size,
        "kept_because": job.kept_because or None,
    }
