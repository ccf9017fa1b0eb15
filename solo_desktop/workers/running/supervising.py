"""Looking after one job: its agent's process, and one task at a time on its worktree."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.work import progress
from solo_desktop.core.work.jobs import WorkerJob, current
from solo_desktop.core.work.stages import AT_REST, LANDING
from solo_desktop.errors import SoloError
from solo_desktop.workers.landing.merging import land
from solo_desktop.workers.landing.removing import remove_if_finished
from solo_desktop.workers.processes import end_tree
from solo_desktop.workers.running.launcher import Launcher
from solo_desktop.workers.running.reconciling import RESTARTED
from solo_desktop.workers.running.starting import start_worker
from solo_desktop.workers.running.worker import RunningWorker
from solo_desktop.workers.shell import CancelledError
from solo_desktop.workers.workspace import Workspace, end_processes, holding, job_lock, tree_name

# How soon a merge that is held up is tried again, and a task that failed.
RETRY_SECONDS = 10.0
_log = logging.getLogger(__name__)

Task = Callable[[Workspace], None]


class Supervisor:
    def __init__(
        self, scope: Scope, job: WorkerJob, launcher: Launcher, wake: Callable[[], None]
    ) -> None:
        self.job = job
        self._scope, self._launcher, self._wake = scope, launcher, wake
        self._worker: RunningWorker | None = None
        self._task: threading.Thread | None = None
        self._closing = threading.Event()
        self._not_before = 0.0
        self._is_working = self._is_ending = False
        # Set-up may have left a server running, for the agent and the check to use.
        self.has_processes = False

    @property
    def has_exited(self) -> bool:
        worker = self._worker
        return self._task is None and worker is not None and worker.has_exited

    @property
    def is_occupied(self) -> bool:
        return self._task is not None or self._worker is not None

    @property
    def is_busy(self) -> bool:
        """Something is under way that will end without the person."""
        return self._task is not None or self._is_working

    def begin(self, job: WorkerJob) -> None:
        self.job = job
        self._run(self._start)

    def look(self, job: WorkerJob, todo: TodoRow | None) -> None:
        """Start whichever task is due. `todo` is None if the job no longer has one."""
        self.job, worker = job, self._worker
        if worker and todo:
            worker.follow(todo)
        may_work = todo and (not todo.is_blocked or (worker and worker.may_await_an_answer))
        self._is_working = bool(may_work and todo and todo.stage == "working")
        self._is_working |= todo is not None and todo.stage in ("checking", "merging")
        # A task that ends in a moment may make another one due, which only the next look sees.
        self._is_working |= self._task is not None
        is_stopped = todo is not None and todo.stage in AT_REST
        if self._task is None and (task := self._due(todo)):
            self._is_working, self._is_ending = True, is_stopped
            self._run(task)
        elif self._task and is_stopped and not self._is_ending:
            # The task may be waiting for a slow git hook, and a stop must not wait for that.
            self._is_ending = True
            end_processes(job)

    def close(self) -> None:
        self._closing.set()
        if task := self._task:
            end_processes(self.job)
            task.join()
        if self.has_processes:
            self._end(Workspace(self._scope, current(self._scope, self.job)))
            progress.start_again(self._scope, self.job, RESTARTED)

    def _due(self, todo: TodoRow | None) -> Task | None:
        worker = self._worker
        if todo is None or todo.stage in AT_REST:
            if self.has_processes:
                return self._end
            return remove_if_finished if _awaits_removal(self.job) else None
        if worker and (worker.has_exited or worker.needs_restart):
            return self._after_exit
        if todo.stage in LANDING:
            is_early = todo.stage == "held" and time.monotonic() < self._not_before
            return None if is_early or (worker and not worker.has_settled) else self._land
        if worker is None:
            return self._start_again if todo.stage in ("starting", "working") else None
        if todo.stage == "waiting":
            return self._carry_on
        return self._save_turn if worker.has_unsaved_turn else None

    def _run(self, task: Task) -> None:
        self._task = threading.Thread(target=self._guarded, args=[task], name="job", daemon=True)
        self._task.start()

    def _guarded(self, task: Task) -> None:
        try:
            with holding(job_lock(self._scope, self.job), self._closing.is_set):
                task(Workspace(self._scope, current(self._scope, self.job)))
        except CancelledError:
            pass
        except Exception as error:
            _log.exception("The runner failed on todo %s", self.job.todo_id)
            with suppress(SoloError):
                progress.give_up(self._scope, self.job, f"The runner failed: {error}")
            self._closing.wait(RETRY_SECONDS)
        finally:
            self._task = None
            self._wake()

    def _start(self, space: Workspace) -> None:
        def is_cancelled() -> bool:
            return self._closing.is_set() or not progress.todo_at(self._scope, self.job, "starting")

        self.has_processes = True
        try:
            self._worker = start_worker(space, self._launcher, is_cancelled)
        except (SoloError, OSError) as error:
            if self._closing.is_set():
                return
            end_processes(space.job)
            with space.scope.write():
                progress.end_worker_session(space.scope, space.job)
                progress.fail_start(space.scope, space.job, str(error))

    def _land(self, space: Workspace) -> None:
        land(space, self._closing.is_set)
        self._not_before = time.monotonic() + RETRY_SECONDS

    def _start_again(self, space: Workspace) -> None:
        progress.start_again(space.scope, space.job, space.job.reason)

    def _carry_on(self, space: Workspace) -> None:
        progress.move(space.scope, space.job, ("waiting",), "working")

    def _save_turn(self, space: Workspace) -> None:
        if worker := self._worker:
            worker.saved_turn = worker.state.since
        # Nothing is removed here, and whatever does remove a worktree saves it first.
        with suppress(SoloError, OSError):
            space.save()

    def _after_exit(self, space: Workspace) -> None:
        if worker := self._worker:
            self._end_agent(space)
            worker.record_exit(has_terminal=self._launcher.has_terminal)

    def _end(self, space: Workspace) -> None:
        self._end_agent(space)
        end_tree(tree_name(space.job, "setup"))
        self.has_processes = False

    def _end_agent(self, space: Workspace) -> None:
        if worker := self._worker:
            end_tree(tree_name(space.job, "agent"), leader=worker.process.pid)
            # Asking for its exit code also lets the system forget the process.
            worker.process.exit_code()
            self._save_turn(space)
        progress.end_worker_session(space.scope, space.job)
        self._worker = None


def needs_runner(job: WorkerJob, todo: TodoRow | None) -> bool:
    """Other than to be started."""
    if todo is None:
        return _awaits_removal(job)
    return todo.stage in ("starting", "working", *LANDING)


def _awaits_removal(job: WorkerJob) -> bool:
    return job.outcome in ("merged", "discarded") and not (job.is_removed or job.kept_because)
