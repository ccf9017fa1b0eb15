"""The work on any agent's todo, as git has it. Reading it writes nothing to the repository."""

import os
from pathlib import Path
from typing import NamedTuple

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import Todo
from solo_desktop.core.work.jobs import CheckResult, WorkerJob
from solo_desktop.core.work.progress import as_runner
from solo_desktop.core.work.workplaces import (
    Workplace,
    find_workplace,
    forget_workplace,
    job_behind,
    record_comparison,
    target_of,
    uncompared_workplaces,
)
from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import storable
from solo_desktop.workers.git.changes import CodeChange, Commit, list_commits, read_change
from solo_desktop.workers.git.command import Git
from solo_desktop.workers.git.merged import is_merged
from solo_desktop.workers.git.repository import branch_ref, current_branch
from solo_desktop.workers.git.snapshots import files_as_tree, large_untracked_files
from solo_desktop.workers.git.trees import apply_change, compare_trees
from solo_desktop.workers.workspace import Workspace, project_repository

# A folder that the app did not make may hold the person's data sets, which take minutes to read.
_LARGEST_UNTRACKED_BYTES = 20_000_000


class WorkFacts(NamedTuple):
    # It may be gone, once the work is merged or discarded.
    worktree: str
    branch: str
    target: str
    # From the base to the files as they are, committed or not.
    change: CodeChange
    head: str
    commits: list[Commit]
    uncommitted: list[str]
    is_merged: bool
    # None if the agent works in a folder that the app did not make.
    job: WorkerJob | None
    # The commit that the person last sent back, if they have.
    sent_back_commit: str

    @property
    def check(self) -> CheckResult | None:
        return self.job.last_check if self.job else None

    @property
    def can_merge(self) -> bool:
        """Whether approving it would merge something."""
        if self.job:
            return not self.job.outcome
        return not self.is_merged and self.branch != self.target and bool(self.commits)


class WorkSpan(NamedTuple):
    """Where a todo's work begins and ends."""

    git: Git
    base: str
    head: str
    tree: str
    branch: str


def read_work(scope: Scope, todo_id: int) -> WorkFacts:
    todo, place = load_todo(scope, todo_id), find_workplace(scope, todo_id)
    job, target = job_behind(scope, todo_id, place), target_of(scope).branch
    git, base, head, tree, branch = span = find_span(scope, todo, place, job)
    is_landed = job is not None and job.outcome == "merged"
    is_landed |= todo.status == "completed" and place is not None and not place.is_unmerged
    return WorkFacts(
        worktree=job.folder if job else place.worktree if place else "",
        branch=branch,
        target=job.target if job else target,
        change=read_change(git, base, tree),
        head=head,
        commits=list_commits(git, base, head),
        uncommitted=[storable(each.path) for each in compare_trees(git, head, tree)],
        is_merged=is_landed or (head != base and _is_on(span, target)),
        job=job,
        sent_back_commit=place.sent_back_commit if place else "",
    )


def change_since_send_back(facts: WorkFacts) -> CodeChange | None:
    """What the agent has changed since, without what the target brought meanwhile."""
    git, earlier = facts.change.git, facts.sent_back_commit
    if not earlier or git.resolve(f"{earlier}^{{commit}}") is None:
        return None
    base = git.attempt("merge-base", earlier, facts.change.base).text
    if base and base != facts.change.base:
        earlier = apply_change(git, base, earlier, onto=facts.change.base).tree
    return read_change(git, earlier, facts.change.tree)


def as_it_would_merge(todo: Todo, facts: WorkFacts) -> WorkFacts:
    """Of an agent with a worktree of its own, only commits are merged. An uncommitted edit must
    not hide one of their lines from the person who approves them."""
    is_offered = facts.can_merge and (todo.in_review or todo.is_unmerged)
    if facts.job or not (is_offered and facts.uncommitted):
        return facts
    git = facts.change.git
    return facts._replace(change=read_change(git, facts.change.base, git.tree_of(facts.head)))


def compare_with_target(scope: Scope, most: int | None = None) -> None:
    """Find out which completed work has been merged elsewhere, by a squash too. Latest first."""
    target, places = target_of(scope), uncompared_workplaces(scope)[::-1][:most]
    runner = as_runner(scope) if places else scope
    for place in places:
        try:
            job = job_behind(scope, place.todo_id, place)
            span = find_span(scope, load_todo(scope, place.todo_id), place, job)
            merged = _is_on(span, target.branch)
        except SoloError as error:
            if error.code == "not_found":
                # Its commits no longer exist, so nothing is left to merge or to wait for.
                forget_workplace(scope, place.todo_id)
            merged = False
        record_comparison(runner, place.todo_id, target.commit, is_merged=merged)


def find_span(scope: Scope, todo: Todo, place: Workplace | None, job: WorkerJob | None) -> WorkSpan:
    if job:
        return _workers_span(Workspace(scope, job))
    if place is None:
        raise SoloError("not_found", f"No agent has worked on #{todo.id} in a git checkout.")
    return _own_span(scope, todo, place)


def _workers_span(space: Workspace) -> WorkSpan:
    job = space.job
    if job.outcome in ("merged", "reverted") and job.landing:
        git = space.repository.without_writing()
        parent = git.text("rev-parse", f"{job.landing}^")
        return WorkSpan(git, parent, job.landing, git.tree_of(job.landing), job.branch)
    if os.path.lexists(job.folder) and not job.is_removed:
        git, check = space.git.without_writing(), job.last_check
        # What a running check writes is not part of the work.
        tree = check.tree if check and not check.ending else files_as_tree(git, space.left_out())
        return WorkSpan(git, space.base(), git.text("rev-parse", "HEAD"), tree, job.branch)
    git = space.repository.without_writing()
    snapshot = git.resolve(job.snapshot_ref)
    head = git.text("rev-parse", f"{snapshot}^") if snapshot else job.base
    return WorkSpan(git, job.base, head, git.tree_of(snapshot or head), job.branch)


def _own_span(scope: Scope, todo: Todo, place: Workplace) -> WorkSpan:
    """Once the todo is finished, the agent may have gone on to other work in the same folder."""
    is_there = Path(place.worktree, ".git").exists()
    git = (Git(Path(place.worktree)) if is_there else project_repository(scope)).without_writing()
    branch = current_branch(git) if is_there and not todo.work else place.branch
    now = git.resolve("HEAD") if is_there else None
    head = git.resolve(f"{todo.work.commit}^{{commit}}") if todo.work else now
    target = target_of(scope).branch
    if head is None or (head == place.base and branch != target):
        # Nothing had been committed at the time, so whatever its branch has got since is the work.
        head = git.resolve(branch_ref(branch)) or head
    if head is None:
        raise SoloError("not_found", f"The work on #{todo.id} is gone from {place.worktree}.")
    tree = git.tree_of(head)
    if head == now:
        tree = files_as_tree(git, large_untracked_files(git, _LARGEST_UNTRACKED_BYTES))
    shared = git.attempt("merge-base", branch_ref(target), head).text or head
    # If the agent has merged the target in since the claim, that part is not its work.
    is_behind = shared != head and not git.contains(place.base, shared)
    base = shared if is_behind or not git.contains(head, place.base) else place.base
    return WorkSpan(git, base, head, tree, branch)


def _is_on(span: WorkSpan, target: str) -> bool:
    git = span.git
    if span.branch == target:
        return True
    is_committed = span.tree == git.tree_of(span.head)
    return is_committed and is_merged(git, span.head, branch_ref(target))
