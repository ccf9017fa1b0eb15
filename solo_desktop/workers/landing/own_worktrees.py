"""Merging the commits of an agent that works in a worktree of its own making.

The app never writes in that folder. It checks the merged result in a worktree that it makes for
the purpose, and removes again.
"""

from collections.abc import Callable
from pathlib import Path

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo, Work
from solo_desktop.core.todos.status import blocked
from solo_desktop.core.work.finishing import finish_merged, trailer
from solo_desktop.core.work.jobs import WorkerJob, ports_in_use
from solo_desktop.core.work.settings import project_settings
from solo_desktop.errors import SoloError
from solo_desktop.workers.git.command import Git, GitError
from solo_desktop.workers.git.committing import find_markers, signed_commit
from solo_desktop.workers.git.included_files import copy_included
from solo_desktop.workers.git.landing import (
    TargetMovedError,
    advance_branch,
    find_landings,
    listed,
    require_clear_way,
)
from solo_desktop.workers.git.repository import branch_tip
from solo_desktop.workers.git.trees import apply_change, private_commit
from solo_desktop.workers.git.worktrees import remove_worktree, require_outside
from solo_desktop.workers.landing.merging import CLOCK_MARGIN_SECONDS, commit_message
from solo_desktop.workers.ports import free_ports
from solo_desktop.workers.preparing import worktrees_folder
from solo_desktop.workers.reading import WorkFacts
from solo_desktop.workers.shell import run_line
from solo_desktop.workers.workspace import (
    Role,
    Workspace,
    end_processes,
    holding,
    merge_lock,
    project_repository,
)

_MOST_ROUNDS = 5


def merge_own_work(
    scope: Scope, todo: Todo, facts: WorkFacts, is_closing: Callable[[], bool]
) -> None:
    """Only what is committed. If it cannot be merged, this raises and nothing has changed."""
    if todo.is_blocked and todo.status != "completed":
        raise blocked(todo)
    repository, name = project_repository(scope), trailer(todo, facts.head)
    with holding(merge_lock(scope, repository), is_closing):
        since = todo.created_at - CLOCK_MARGIN_SECONDS
        landing = find_landings(repository, facts.target, since).get(name)
        if landing and not landing.is_revert:
            commit = landing.commit
        else:
            commit = _merge(scope, repository, todo, facts, name, is_closing)
        finish_merged(scope, todo.id, Work(facts.worktree, facts.target, commit), name)


def _merge(
    scope: Scope,
    repository: Git,
    todo: Todo,
    facts: WorkFacts,
    name: str,
    is_closing: Callable[[], bool],
) -> str:
    for _ in range(_MOST_ROUNDS):
        tip = branch_tip(repository, facts.target)
        tree, conflicts = apply_change(repository, facts.change.base, facts.head, onto=tip)
        if conflicts := conflicts or find_markers(repository, tip, tree).in_changed_files:
            raise GitError(
                f"It conflicts with {facts.target} in {listed(conflicts)}. Send it back."
            )
        if tree == repository.tree_of(tip):
            return ""
        try:
            require_clear_way(repository, facts.target, tip, tree)
            merged = private_commit(repository, tree, [tip], "To be checked")
            _check(scope, todo, merged, is_closing)
            _require_unchanged(scope, todo)
            commit = signed_commit(repository, tree, tip, commit_message(scope, todo, name))
            advance_branch(repository, facts.target, tip, commit)
        except TargetMovedError:
            continue
        return commit
    raise GitError(f"{facts.target} moved during every check. Try again.")


def _require_unchanged(scope: Scope, approved: Todo) -> None:
    now = load_todo(scope, approved.id)
    if (now.in_review or now.status == "completed") and now.work == approved.work:
        return
    raise SoloError("conflict", f"#{now.id} is not merged. It was sent back or reopened meanwhile.")


def _check(scope: Scope, todo: Todo, commit: str, is_closing: Callable[[], bool]) -> None:
    settings = project_settings(scope)
    if not settings.check_command:
        return
    folder = worktrees_folder(scope).resolve() / f"check-{todo.id}"
    port = free_ports(str(folder), ports_in_use(scope))
    # The same each time, so that what a killed attempt left behind is found.
    key = trailer(todo, "check")
    space = Workspace(
        scope, WorkerJob(0, scope.project_id, todo.id, key, folder=str(folder), port=port)
    )
    require_outside(space.repository, folder.parent)
    _clear_away(space)
    try:
        space.repository.run("worktree", "add", "--quiet", "--detach", str(folder), commit)
        copy_included(space.repository, folder)
        if settings.setup_command:
            _run(space, "setup", settings.setup_command, settings.command_seconds, is_closing)
        _run(space, "check", settings.check_command, settings.command_seconds, is_closing)
    finally:
        _clear_away(space)


def _run(
    space: Workspace, role: Role, line: str, seconds: int, is_closing: Callable[[], bool]
) -> None:
    environment = space.environment(role)
    outcome = run_line(
        line, space.project_folder, environment, seconds=seconds, is_cancelled=is_closing
    )
    if not outcome.passed:
        raise GitError(f"`{line}` {outcome.ending} on the merged result:\n{outcome.output}")


def _clear_away(space: Workspace) -> None:
    end_processes(space.job)
    remove_worktree(space.repository, Path(space.job.folder))
