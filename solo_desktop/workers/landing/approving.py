"""The person's approval, carried out at once, with or without a runner."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos import completing
from solo_desktop.core.todos.comments import add_comment, find_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work import progress
from solo_desktop.core.work.finishing import finish_unmerged
from solo_desktop.core.work.jobs import current, open_job, require_job, save_job
from solo_desktop.core.work.outlook import reason_of
from solo_desktop.core.work.stages import LANDING, is_reserved
from solo_desktop.core.work.workplaces import find_workplace
from solo_desktop.errors import SoloError
from solo_desktop.workers.landing.checking import undo_unfinished_check
from solo_desktop.workers.landing.merging import CHANGED_SINCE, land
from solo_desktop.workers.landing.own_worktrees import merge_own_work
from solo_desktop.workers.landing.removing import remove_if_finished
from solo_desktop.workers.landing.updating import ReturnedError, commit_leftovers
from solo_desktop.workers.reading import WorkFacts, read_work
from solo_desktop.workers.shell import CancelledError
from solo_desktop.workers.workspace import Workspace, end_processes, holding, job_lock


def mark_shown(scope: Scope, facts: WorkFacts) -> None:
    """The person has this change before them, so it is what their approval will cover."""
    job = facts.job and open_job(scope, facts.job.todo_id)
    if job and scope.actor.is_person and load_todo(scope, job.todo_id).stage != "merging":
        save_job(scope, job, job._replace(shown_tree=facts.change.tree))


def approve_and_merge(
    scope: Scope,
    todo_id: int,
    comment: str | None = None,
    *,
    shown: WorkFacts | None = None,
    is_closing: Callable[[], bool] = lambda: False,
) -> Todo:
    """Returns the completed todo, or raises with the cause. It takes as long as the check.

    `is_closing` cuts that short. A worker's todo then stays approved, for the next runner to merge.
    """
    scope.require_person("approve work")
    todo = load_todo(scope, todo_id)
    if is_reserved(todo.stage):
        record_approval(scope, todo_id, comment, shown)
        return finish_approval(scope, todo_id, is_closing)
    place = find_workplace(scope, todo_id)
    if place and place.is_unmerged and (todo.in_review or todo.status == "completed"):
        facts = read_work(scope, todo_id)
        if shown and shown.head != facts.head:
            raise SoloError("conflict", CHANGED_SINCE)
        if facts.can_merge or (facts.job and not facts.is_merged):
            try:
                merge_own_work(scope, todo, facts, is_closing)
            except CancelledError as error:
                raise SoloError("conflict", f"#{todo_id} is not merged. It was stopped.") from error
            _comment(scope, todo_id, comment)
            return load_todo(scope, todo_id)
    return todo if todo.status == "completed" else completing.approve(scope, todo_id, comment)


def record_approval(
    scope: Scope, todo_id: int, comment: str | None, shown: WorkFacts | None
) -> None:
    """The quick first half of approving a worker's todo. It runs no git."""
    with scope.write():
        if not is_reserved(load_todo(scope, todo_id).stage):
            raise SoloError("invalid", f"No worker has #{todo_id}. Look at it again.")
        if shown:
            mark_shown(scope, shown)
        completing.complete_todo(scope, todo_id, comment=comment)


def finish_approval(
    scope: Scope, todo_id: int, is_closing: Callable[[], bool] = lambda: False
) -> Todo:
    """Merge a worker's todo that the person has just completed. A runner may get there first."""
    if job := open_job(scope, todo_id):
        runner = progress.as_runner(scope)
        with suppress(CancelledError), holding(job_lock(scope, job), is_closing):
            if progress.todo_at(scope, job, *LANDING):
                land(Workspace(runner, current(scope, job)), is_closing)
            if current(scope, job).outcome == "merged":
                remove_if_finished(Workspace(runner, current(scope, job)))
    todo = load_todo(scope, todo_id)
    if todo.status == "completed":
        return todo
    if returned := find_comment(scope, todo.returned_comment_id):
        raise SoloError("conflict", f"#{todo_id} went back to its worker. {returned.body}")
    cause = reason_of(scope, todo) or "It was stopped."
    raise SoloError("conflict", f"#{todo_id} is not merged. {cause}")


def approve_without_merging(scope: Scope, todo_id: int, comment: str | None = None) -> Todo:
    """For a pull request: everything is committed on the worker's branch, which stays."""
    scope.require_person("approve work")
    todo = load_todo(scope, todo_id)
    if not is_reserved(todo.stage):
        return completing.approve(scope, todo_id, comment)
    job = require_job(scope, todo_id)
    with holding(job_lock(scope, job)):
        space = Workspace(scope, require_job(scope, todo_id))
        if not (space.job.launches and os.path.lexists(Path(space.job.folder))):
            raise SoloError("invalid", f"The worker on #{todo_id} has no worktree. Discard it.")
        undo_unfinished_check(space)
        tree = space.git.tree_of(space.save())
        if space.job.shown_tree not in ("", tree):
            space.update(space.job._replace(shown_tree=tree))
            raise SoloError("conflict", CHANGED_SINCE)
        try:
            commit_leftovers(space, todo)
        except ReturnedError as problem:
            raise SoloError("conflict", f"Send #{todo_id} back instead. {problem}") from problem
        head = space.git.text("rev-parse", "HEAD")
        with scope.write():
            done = finish_unmerged(scope, space.job, head)
            _comment(scope, todo_id, comment)
        end_processes(job)
        progress.end_worker_session(scope, job)
    return done


def _comment(scope: Scope, todo_id: int, comment: str | None) -> None:
    if comment and comment.strip():
        add_comment(scope, todo_id, comment)
