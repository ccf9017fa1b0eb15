"""Before workers start: whether they can, and what the person agrees to the first time."""

from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import load_settings
from solo_desktop.core.work.runs import load_run
from solo_desktop.core.work.settings import project_settings
from solo_desktop.workers.git.command import GitError
from solo_desktop.workers.git.repository import branch_tip, current_branch
from solo_desktop.workers.git.worktrees import require_outside
from solo_desktop.workers.preparing import worktrees_folder
from solo_desktop.workers.running.agent_commands import require_agent
from solo_desktop.workers.workspace import project_repository


class Readiness(NamedTuple):
    target: str
    # What will happen to the repository, one sentence each. Empty once the person has agreed.
    to_agree: list[str]


def check_readiness(scope: Scope, agent: str = "") -> Readiness:
    """Raises `SoloError`, having changed nothing, if no worker could start."""
    git, settings = project_repository(scope), project_settings(scope)
    target = settings.target_branch or current_branch(git)
    if not target:
        raise GitError(f"{git.folder} is on no branch. Check one out, or set target_branch.")
    branch_tip(git, target)
    if git.attempt("var", "GIT_COMMITTER_IDENT").exit_code != 0:
        raise GitError("Workers commit as you. Set user.name and user.email with `git config`.")
    folder = worktrees_folder(scope)
    require_outside(git, folder)
    require_agent(scope, agent or load_settings(scope.store).default_agent)
    if load_run(scope).is_agreed:
        return Readiness(target, [])
    check = f"passes `{settings.check_command}`" if settings.check_command else "is done"
    to_agree = [
        f"Each worker gets a branch, solo/…, and a worktree in {folder}.",
        "What a worker leaves is committed on its branch as you, with your hooks and signing, and "
        "snapshots are kept under refs/solo/.",
        f"Work that {check} is added to {target} as one commit, and the files of a checkout on "
        f"{target} follow.",
        "Nothing is pushed, forced or stashed, and your uncommitted work is never touched.",
    ]
    if not settings.check_command:
        to_agree.append("No check command is set, so nothing tests the work before it is merged.")
    return Readiness(target, to_agree)
