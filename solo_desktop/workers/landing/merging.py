"""From a worker that says it is done, through the check and the review, to the target branch."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.comments import find_comment
from solo_desktop.core.todos.model import Todo, Work
from solo_desktop.core.todos.status import needs_review
from solo_desktop.core.work import progress
from solo_desktop.core.work.finishing import finish_merged, trailer
from solo_desktop.core.work.jobs import WorkerJob, current
from solo_desktop.core.work.line_comments import fenced
from solo_desktop.core.work.stages import LANDING
from solo_desktop.errors import SoloError
from solo_desktop.workers.git.committing import find_markers, sensitive_files, signed_commit
from solo_desktop.workers.git.landing import (
    MERGE_TRAILER,
    InTheWayError,
    TargetMovedError,
    advance_branch,
    find_landings,
    listed,
    require_clear_way,
)
from solo_desktop.workers.git.trees import apply_change
from solo_desktop.workers.landing.checking import run_check, undo_unfinished_check
from solo_desktop.workers.landing.updating import (
    ReturnedError,
    abort_unseen_merge,
    mark_merge_seen,
    subject,
    update_branch,
)
from solo_desktop.workers.preparing import prepare_worktree
from solo_desktop.workers.shell import CancelledError
from solo_desktop.workers.workspace import Workspace, holding, merge_lock, wait_for_git

_MOST_ROUNDS = 10
_RETURNED_OUTPUT = 6000
_BODY_LENGTH = 4000
# Clocks differ, and commits are searched for by their dates.
CLOCK_MARGIN_SECONDS = 86_400
CHANGED_SINCE = "The worker has changed more since it was shown to you. Look at it again."


def land(space: Workspace, is_closing: Callable[[], bool] = lambda: False) -> None:
    """Take the job as far as it can go, and record where that is. The caller holds its lock."""
    scope, job = space.scope, space.job

    def is_cancelled() -> bool:
        return is_closing() or progress.todo_at(scope, job, *LANDING) is None

    try:
        _land(space, is_cancelled)
    except (CancelledError, ReturnedError, SoloError, OSError) as problem:
        # A step that was cut off fails too, which is nobody's fault.
        if not (isinstance(problem, CancelledError) or is_cancelled()):
            _record(scope, job, problem)
        if isinstance(problem, ReturnedError):
            if progress.todo_at(scope, job, "waiting", "starting", "working"):
                mark_merge_seen(space)
            else:
                abort_unseen_merge(space)


def finish_if_landed(space: Workspace, todo: Todo) -> bool:
    """A process that was killed may have moved the target without recording that it had."""
    job = space.job
    if not job.landing:
        return False
    wait_for_git(job)
    name, since = trailer(todo, job.key), todo.created_at - CLOCK_MARGIN_SECONDS
    landing = find_landings(space.repository, job.target, since).get(name)
    has_landed = space.repository.contains(f"refs/heads/{job.target}", job.landing)
    if not (landing or has_landed):
        return False
    commit = landing.commit if landing else job.landing
    finish_merged(space.scope, todo.id, Work("", job.target, commit), name)
    return True


def commit_message(scope: Scope, todo: Todo, name: str) -> str:
    """The todo's title, the agent's closing comment, and the trailer."""
    closing = find_comment(scope, todo.closing_comment_id)
    body = closing.body[:_BODY_LENGTH].replace("\0", " ").strip() if closing else ""
    # Git reads no trailer after a line of three hyphens, which it takes for the start of a patch.
    body = "\n".join(f" {line}" if line.startswith("---") else line for line in body.split("\n"))
    return "\n\n".join(filter(None, (subject(todo), body, f"{MERGE_TRAILER}: {name}\n")))


def _record(scope: Scope, job: WorkerJob, problem: Exception) -> None:
    if isinstance(problem, ReturnedError):
        progress.return_work(scope, job, str(problem))
    elif progress.todo_at(scope, job, "merging"):
        # An approval must not take effect by surprise, hours later.
        progress.await_review(scope, job, str(problem))
    elif isinstance(problem, InTheWayError):
        progress.hold(scope, job, str(problem))
    else:
        progress.give_up(scope, job, str(problem))


def _land(space: Workspace, is_cancelled: Callable[[], bool]) -> None:
    for _ in range(_MOST_ROUNDS):
        todo = progress.todo_at(space.scope, space.job, *LANDING)
        # An approval may have come since the last round, with the files that it covers.
        space.job = current(space.scope, space.job)
        if todo is None or finish_if_landed(space, todo):
            return
        prepare_worktree(space, is_cancelled)
        undo_unfinished_check(space)
        abort_unseen_merge(space)
        # Work that is bound for review is checked without the lock, beside other checks.
        may_merge = _may_merge(space.scope, todo)
        lock = merge_lock(space.scope, space.repository)
        with (
            holding(lock, is_cancelled) if may_merge else nullcontext(),
            suppress(TargetMovedError),
        ):
            if _round(space, todo, may_merge, is_cancelled):
                return
    raise InTheWayError(f"{space.job.target} or the worktree changed during every check.")


def _may_merge(scope: Scope, todo: Todo) -> bool:
    return todo.stage == "merging" or not needs_review(scope, todo)


def _round(space: Workspace, todo: Todo, may_merge: bool, is_cancelled: Callable[[], bool]) -> bool:
    """False if the worktree, or what the person wants, changed during the check."""
    git, is_approved = space.git, todo.stage == "merging"
    saved = git.tree_of(space.save())
    shown = space.job.shown_tree or (saved if is_approved else "")
    base = space.base() if shown == saved else ""
    tip = update_branch(space, todo)
    head, tree = git.text("rev-parse", "HEAD", "HEAD^{tree}").split()
    # An approval carries over to what the target brought, but not to what a hook or a worker that
    # still runs has slipped into these commits.
    is_as_shown = shown == saved and (
        tree == shown or tree == apply_change(git, base, shown, onto=tip).tree
    )
    if shown:
        space.update(space.job._replace(shown_tree=tree if is_as_shown else shown))
    check = run_check(space, is_cancelled)
    if space.tree() != tree or git.tree_of("HEAD") != tree:
        return False
    now = progress.todo_at(space.scope, space.job, *LANDING)
    if now is None or (now.stage, _may_merge(space.scope, now)) != (todo.stage, may_merge):
        return False
    if not check.passed:
        raise ReturnedError(
            f"The check `{check.command}` {check.ending}, with {space.job.target} merged in.\n"
            f"{fenced(check.output[-_RETURNED_OUTPUT:])}"
        )
    if is_approved:
        cause = "" if is_as_shown else CHANGED_SINCE
    else:
        cause = _why_the_person_must_see(space, tip, tree)
    if cause or not may_merge:
        if is_approved or not space.job.shown_tree:
            space.update(space.job._replace(shown_tree=tree))
        progress.await_review(space.scope, space.job, cause, head)
    elif not is_cancelled():
        _merge(space, todo, tip, tree)
    return True


def _why_the_person_must_see(space: Workspace, tip: str, tree: str) -> str:
    if sensitive := sensitive_files(space.repository, tip, tree):
        return f"It changes a client's settings, git hooks or a submodule: {listed(sensitive)}."
    if marked := find_markers(space.git, tip, tree).in_new_files:
        return f"It adds lines that look like conflict markers, in {listed(marked)}."
    return ""


def _merge(space: Workspace, todo: Todo, tip: str, tree: str) -> None:
    job, repository = space.job, space.repository
    name, commit = trailer(todo, job.key), ""
    if finish_if_landed(space, todo):
        return
    if tree != repository.tree_of(tip):
        # Before signing, which may ask the person for a passphrase or a touch.
        require_clear_way(repository, job.target, tip, tree)
        commit = signed_commit(repository, tree, tip, commit_message(space.scope, todo, name))
        space.update(job._replace(landing=commit))
        advance_branch(repository, job.target, tip, commit)
    finish_merged(space.scope, todo.id, Work("", job.target, commit), name)
