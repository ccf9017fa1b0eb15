"""A job's worktree: its files, its processes and its snapshots."""

import os
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

import psutil

from solo_desktop.agents.command import own_command
from solo_desktop.agents.environment import user_environment
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.shell import SESSION_VARIABLE
from solo_desktop.core.sessions.worker_shell import TODO_VARIABLE
from solo_desktop.core.work.jobs import WorkerJob, save_job
from solo_desktop.store.home import HOME_VARIABLE
from solo_desktop.store.locks import FileLock
from solo_desktop.workers.git.command import Git, outside_git
from solo_desktop.workers.git.included_files import keep_changed
from solo_desktop.workers.git.repository import branch_ref, open_repository
from solo_desktop.workers.git.snapshots import files_as_tree, save_snapshot
from solo_desktop.workers.git.worktrees import open_worktree
from solo_desktop.workers.processes import TREE_VARIABLE, end_tree, find_tree, wait_for
from solo_desktop.workers.shell import CancelledError

# Each has a process tree of its own, so that ending a check does not end the agent.
Role = Literal["agent", "setup", "check", "git"]
_GIT_PATIENCE_SECONDS = 60
_LOCK_POLL_SECONDS = 0.05


class Workspace:
    def __init__(self, scope: Scope, job: WorkerJob) -> None:
        self.scope = scope
        self.job = job

    def update(self, wanted: WorkerJob) -> None:
        self.job = save_job(self.scope, self.job, wanted)

    @cached_property
    def repository(self) -> Git:
        """Git in the person's checkout. Its hooks act as the worker, and not as the person."""
        return project_repository(self.scope).using(self._variables("git"))

    @cached_property
    def git(self) -> Git:
        return open_worktree(self.repository, Path(self.job.folder))

    @property
    def project_folder(self) -> Path:
        """The worktree's copy of the project's folder, which may lie deep in its repository."""
        return self.git.folder / self._project_path.relative_to(self.repository.folder.resolve())

    @property
    def kept_folder(self) -> Path:
        return self.scope.store.home.path / "kept" / f"{self.job.todo_id}-{self.job.key[:8]}"

    def environment(self, role: Role, inherited: Mapping[str, str] | None = None) -> dict[str, str]:
        """With `solo-desktop` on its PATH, wherever the app is installed."""
        environment = outside_git(inherited or user_environment())
        environment["PATH"] += os.pathsep + str(Path(own_command()[0]).parent)
        return environment | self._variables(role)

    def base(self) -> str:
        """The commit of the target that the work is a change to."""
        git, known = self.git, self.job.base
        heads = filter(None, ("HEAD", git.resolve("MERGE_HEAD")))
        shared = git.attempt("merge-base", branch_ref(self.job.target), *heads).text
        # If the person has since dropped commits from the target, they are still not the worker's.
        is_dropped = shared != known and not git.contains(shared, known)
        return known if is_dropped and git.contains("HEAD", known) else shared or known

    def left_out(self) -> set[str]:
        """What is not the worker's work: the copied files, and those that set-up made."""
        folder, made = Path(self.job.folder), self.job.set_up_files.items()
        paths = {*self.job.copied, *(path for path, was in made if stamp(folder / path) == was)}
        if paths:
            paths -= set(self.git.fields("ls-tree", "-r", "-z", "--name-only", self.base()))
        return paths

    def tree(self) -> str:
        return files_as_tree(self.git, self.left_out())

    def save(self) -> str:
        """Keep everything that the worker has written. Returns the snapshot."""
        keep_changed(self.git.folder, self.job.copied, self.kept_folder)
        return save_snapshot(self.git, self.job.snapshot_ref, self.left_out())

    def _variables(self, role: Role) -> dict[str, str]:
        home = self.scope.store.home
        return {
            SESSION_VARIABLE: self.job.key,
            TODO_VARIABLE: str(self.job.todo_id),
            "SOLO_PORT": str(self.job.port),
            "SOLO_PROJECT_FOLDER": str(self._project_path),
            TREE_VARIABLE: tree_name(self.job, role),
            **({} if home.is_default else {HOME_VARIABLE: str(home.path)}),
        }

    @cached_property
    def _project_path(self) -> Path:
        return Path(get_project(self.scope.store, self.scope.project_id).path)


def project_repository(scope: Scope) -> Git:
    return open_repository(Path(get_project(scope.store, scope.project_id).path))


def stamp(path: Path) -> str:
    """Differs once the file has been written to. Empty if there is none."""
    try:
        facts = path.lstat()
    except OSError:
        return ""
    return f"{facts.st_size}:{facts.st_mtime_ns}"


def tree_name(job: WorkerJob, role: Role) -> str:
    return f"{job.key}.{role}"


def end_processes(*jobs: WorkerJob) -> None:
    """Of git, only a commit is ended, whose hooks may take long. The rest may be changing files."""
    roles: tuple[Role, ...] = ("agent", "setup", "check")
    end_tree(*(tree_name(job, role) for job in jobs for role in roles))
    for process, words in _running_gits(jobs):
        if "commit" in words:
            end_tree(leader=process.pid)


def wait_for_git(*jobs: WorkerJob) -> None:
    """A git that a killed process had started carries on, and is left to finish."""
    wait_for([process for process, _ in _running_gits(jobs)], _GIT_PATIENCE_SECONDS)


def _running_gits(jobs: Sequence[WorkerJob]) -> list[tuple[psutil.Process, list[str]]]:
    """Not what they left running: a signing agent, for one, remembers the person's passphrase."""
    gits = []
    for process in find_tree(*(tree_name(job, "git") for job in jobs)):
        with suppress(psutil.Error):
            if Path(process.name()).stem == "git":
                gits.append((process, process.cmdline()))
    return gits


def job_lock(scope: Scope, job: WorkerJob) -> FileLock:
    """Held by whichever thread or process is working on the job's worktree."""
    return FileLock(scope.store.home.folder("locks") / f"todo-{job.todo_id}")


def merge_lock(scope: Scope, repository: Git) -> FileLock:
    """One for each repository, which several projects may share."""
    name = f"merge-{zlib.crc32(os.fsencode(repository.shared_folder)):08x}"
    return FileLock(scope.store.home.folder("locks") / name)


@contextmanager
def holding(lock: FileLock, is_cancelled: Callable[[], bool] = lambda: False) -> Iterator[None]:
    """Wait for it as long as it takes: its holder's steps all have time limits."""
    with lock:
        while not lock.acquire():
            if is_cancelled():
                raise CancelledError
            time.sleep(_LOCK_POLL_SECONDS)
        yield
