"""The options that commands share, and the project that they name."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_desktop.cli.output import warn
from solo_desktop.core.projects.checkouts import is_folder
from solo_desktop.core.projects.folders import locate, real_folder
from solo_desktop.core.projects.likely import likely_project
from solo_desktop.core.projects.registry import list_projects
from solo_desktop.core.scope import UNREGISTERED, Scope
from solo_desktop.core.sessions.shell import command_scope
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

_NO_PROJECT = "This folder is not in a project yet. Run it in one, or give --project."


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--project", help="a project's folder, name or id (default: the folder you are in)"
    )
    add_json_option(parser)


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, errors included")


@contextmanager
def project_scope(options: argparse.Namespace, *, writing: bool = False) -> Iterator[Scope]:
    """One transaction. Print after it, so that a closed pipe cannot take a write back."""
    with Store() as store, command_scope(store, _folder(store, options), writing=writing) as scope:
        yield scope


@contextmanager
def lasting_scope(options: argparse.Namespace) -> Iterator[Scope]:
    """A project that exists, with no transaction held open: for commands that take long."""
    with Store() as store:
        with command_scope(store, _folder(store, options), writing=False) as scope:
            if scope.project_id == UNREGISTERED:
                raise SoloError("no_project", _no_project(scope))
        yield scope


def explain_list(scope: Scope, shown: int, total: int, what: str) -> None:
    """Says on standard error why a list is empty or short, so that the list stays data."""
    if scope.project_id == UNREGISTERED:
        warn(_no_project(scope))
    elif not total:
        warn(f"No {what}.")
    elif shown < total:
        warn(f"{shown:,} of {total:,} {what}. Raise --limit for more.")


def _no_project(scope: Scope) -> str:
    likely = scope.worktree and likely_project(scope.store, locate(scope.worktree))
    return f"{_NO_PROJECT} {likely.advice}" if likely else _NO_PROJECT


def _folder(store: Store, options: argparse.Namespace) -> Path:
    given = options.project or "."
    folder = real_folder(given)
    if is_folder(folder):
        return folder
    projects = list_projects(store)
    named = [each for each in projects if given.casefold() in (each.name.casefold(), str(each.id))]
    if len(named) == 1:
        return Path(named[0].path)
    offered = ", ".join(f"{each.name} ({each.id})" for each in (named or projects)[:30]) or "none"
    problem = "names several projects" if named else "is neither a folder nor a project"
    message = f"{given!r} {problem}. Give a folder, or one of these: {offered}."
    raise SoloError("ambiguous" if named else "no_project", message)
