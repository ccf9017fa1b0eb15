"""`solo-desktop restore FILE`. It asks nothing, since it keeps what it replaces."""

import argparse
from pathlib import Path

from solo_desktop.cli.output import show, show_json
from solo_desktop.core.projects.registry import list_projects
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.shell import agent_in_shell
from solo_desktop.core.sessions.worker_shell import refuse_in_workers_shell
from solo_desktop.core.work.runs import load_run
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore
from solo_desktop.workers.running.runner import reconcile_after_restore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a backup; `backup --list` shows them")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    refuse_in_workers_shell("restore a backup")
    restored = restore(Home.default(), options.file.expanduser(), agent_in_shell())
    _reconcile_workers()
    if options.json:
        replaced = restored.replaced and str(restored.replaced)
        show_json(
            {"restored": str(options.file), "replaced": replaced, "warning": restored.warning}
        )
    else:
        show(restored.describe(str(options.file)))
    return 0


def _reconcile_workers() -> None:
    with Store() as store:
        for scope in (Scope(store, project.id) for project in list_projects(store)):
            if load_run(scope).is_agreed:
                reconcile_after_restore(scope)
