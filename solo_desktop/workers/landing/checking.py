"""Running the check in a worker's worktree, and taking back what the check itself writes."""

from collections.abc import Callable

from solo_desktop.core.work.jobs import CheckResult, files_checks_write
from solo_desktop.core.work.settings import project_settings
from solo_desktop.workers.git.snapshots import change_files, restore_files
from solo_desktop.workers.git.trees import compare_trees
from solo_desktop.workers.processes import end_tree
from solo_desktop.workers.shell import ShellResult, run_line
from solo_desktop.workers.workspace import Workspace, tree_name


def run_check(space: Workspace, is_cancelled: Callable[[], bool]) -> CheckResult:
    """Check the worktree, which has nothing uncommitted. A pass of the same files stands.

    If someone edited the worktree meanwhile, it is left with their edits and the result is void.
    """
    command, tree = project_settings(space.scope).check_command, space.git.tree_of("HEAD")
    last = space.job.last_check
    if not command:
        space.update(space.job._replace(last_check=None))
        return CheckResult(command, tree, passed=True)
    if last and last.passed and (last.command, last.tree) == (command, tree):
        return last
    expected = files_checks_write(space.scope)
    outcome, left = _run(space, CheckResult(command, tree), is_cancelled)
    wrote = _differing(space, tree, left)
    if wrote - expected and outcome.exit_code is not None:
        # A worker or the person may have edited these. A second run shows which are the check's.
        again = _differing(space, tree, _run(space, CheckResult(command, tree), is_cancelled)[1])
        # If it has now written other files, its files get a new name each time.
        if again < wrote:
            restore_files(space.git, left, wrote - again)
            wrote = again
    result = CheckResult(
        command, tree, outcome.passed, outcome.ending, outcome.output, sorted(wrote)
    )
    space.update(space.job._replace(last_check=result))
    return result


def undo_unfinished_check(space: Workspace) -> str:
    """Put the files back as the running check found them. Returns the tree that it had left.

    The next runner calls this too, if the last one was killed in the middle of a check.
    """
    check = space.job.last_check
    if check is None or check.ending:
        return ""
    end_tree(tree_name(space.job, "check"))
    left = space.tree()
    # A commit made meanwhile is the worker's. It voids the check, and everything stays.
    if space.git.tree_of("HEAD") != check.tree:
        left = check.tree
    elif left != check.tree:
        left = space.git.tree_of(space.save())
        change_files(space.git, left, check.tree)
        space.git.run("reset", "--quiet")
    space.update(space.job._replace(last_check=None))
    return left


def _run(
    space: Workspace, check: CheckResult, is_cancelled: Callable[[], bool]
) -> tuple[ShellResult, str]:
    space.update(space.job._replace(last_check=check))
    try:
        outcome = run_line(
            check.command,
            space.project_folder,
            space.environment("check"),
            seconds=project_settings(space.scope).command_seconds,
            is_cancelled=is_cancelled,
        )
    finally:
        left = undo_unfinished_check(space)
    return outcome, left


def _differing(space: Workspace, tree: str, other: str) -> set[str]:
    return {each.path for each in compare_trees(space.git, tree, other)} if other != tree else set()
