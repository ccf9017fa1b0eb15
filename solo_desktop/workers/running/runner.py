"""The runner: it carries out what the store says should happen to a project's workers.

It keeps nothing of its own but processes and threads, so another can take over after a crash.
"""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from solo_desktop.core.projects.registry import find_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import load_settings
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.core.undo.after_restore import pause_after_restore, was_restored
from solo_desktop.core.work import progress
from solo_desktop.core.work.jobs import WorkerJob, jobs_on_disk
from solo_desktop.core.work.overlaps import needs_survey
from solo_desktop.core.work.runs import pause_run, runner_lock_path
from solo_desktop.core.work.scheduling import Schedule, load_schedule, next_starts
from solo_desktop.errors import SoloError
from solo_desktop.store.locks import FileLock
from solo_desktop.workers.running.launcher import HeadlessLauncher, Launcher
from solo_desktop.workers.running.reconciling import end_survivors, reconcile
from solo_desktop.workers.running.supervising import Supervisor, needs_runner
from solo_desktop.workers.running.surveying import survey

SURVEY_SECONDS = 5.0
# In a large repository surveys are rarer: the rest after one is this many times its length.
_SURVEY_REST = 10
_BUSY_POLL_SECONDS, _IDLE_POLL_SECONDS = 0.05, 0.25
# Even with no news, time runs out for some things.
_LOOK_SECONDS = 1.0
_AFTER_ERROR_SECONDS = 5.0
_log = logging.getLogger(__name__)


class Runner:
    """Call `step` and `wait` in turn, or `start` to have a thread do so. Then `close`."""

    def __init__(self, scope: Scope, launcher: Launcher) -> None:
        # It acts under its own name from the moment that it takes over.
        self._scope = scope
        self._launcher = launcher
        self._lock = FileLock(runner_lock_path(scope))
        self._has_lock = False
        self._supervisors: dict[int, Supervisor] = {}
        self._woken, self._closing = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self._survey: threading.Thread | None = None
        self._next_survey = -math.inf
        self._version = 0

    def start(self) -> None:
        """It takes the project's lock only while there is work, so `run` can have it otherwise."""
        self._thread = threading.Thread(target=self._serve, name="runner", daemon=True)
        self._thread.start()

    def take_over(self) -> bool:
        """Become the project's runner, unless another is."""
        # A moment's patience, since looking whether the lock is held takes it briefly.
        if not self._has_lock and self._lock.acquire(0.1):
            try:
                self._recover()
            except BaseException:
                self._lock.release()
                raise
            self._has_lock = True
        return self._has_lock

    def wake(self) -> None:
        """Look at the store now, and not at the next poll."""
        self._woken.set()

    def step(self) -> bool:
        """Do what is due. Returns whether anything is still under way."""
        scope = self._scope
        self._woken.clear()
        self._version = scope.store.version()
        if find_project(scope.store, scope.project_id) is None:
            self._end_all()
            return False
        if self._has_lock and was_restored(scope):
            self._end_all()
            self._recover()
        self._survey_when_due()
        if not self._has_lock and not (self._is_wanted() and self.take_over()):
            return False
        is_busy = self._supervise()
        return self._start_next() or is_busy

    def wait(self) -> None:
        """Until there may be something to do."""
        poll = _BUSY_POLL_SECONDS if self._has_lock else _IDLE_POLL_SECONDS
        deadline = time.monotonic() + (_LOOK_SECONDS if self._has_lock else SURVEY_SECONDS)
        while not self._woken.wait(poll) and time.monotonic() < deadline:
            has_exited = any(each.has_exited for each in self._supervisors.values())
            if has_exited or self._scope.store.version() != self._version:
                return

    def close(self) -> None:
        """End every worker. Their todos stay as they are, so the next runner resumes them."""
        self._closing.set()
        self.wake()
        if self._thread:
            self._thread.join()
        self._end_all()
        if self._survey:
            self._survey.join()
        self._let_go()

    def _serve(self) -> None:
        while not self._closing.is_set():
            try:
                if not self.step() and self._has_lock and not self._is_wanted():
                    self._end_all()
                    self._let_go()
                self.wait()
            except Exception:
                _log.exception("The runner failed, and will try again")
                self._closing.wait(_AFTER_ERROR_SECONDS)

    def _recover(self) -> None:
        self._scope = progress.as_runner(self._scope)
        end_survivors(self._scope)
        try:
            reconcile(self._scope)
        except SoloError as error:
            pause_run(self._scope, error.message)
        pause_after_restore(self._scope)

    def _is_wanted(self) -> bool:
        schedule = load_schedule(self._scope)
        return (
            schedule.run.is_on
            or (schedule.run.is_agreed and was_restored(self._scope))
            or bool(next_starts(self._scope, schedule))
            or any(each.is_occupied for each in self._supervisors.values())
            or any(needs_runner(job, _todo(schedule, job)) for job in self._jobs())
        )

    def _jobs(self) -> list[WorkerJob]:
        return [job for job in jobs_on_disk(self._scope) if job.agent]

    def _supervise(self) -> bool:
        with self._scope.read():
            schedule, jobs = load_schedule(self._scope), {job.id: job for job in self._jobs()}
        for job in jobs.values():
            self._supervisor(job).look(job, _todo(schedule, job))
        for job_id, supervisor in list(self._supervisors.items()):
            if job_id not in jobs:
                supervisor.look(supervisor.job._replace(is_removed=True), None)
                if not supervisor.is_busy:
                    del self._supervisors[job_id]
        return any(each.is_busy for each in self._supervisors.values())

    def _start_next(self) -> bool:
        scope = self._scope
        if not self._startable(load_schedule(scope)):
            return False
        with scope.write():
            schedule = load_schedule(scope)
            agent = schedule.run.choice.agent or load_settings(scope.store).default_agent
            jobs = [progress.begin_start(scope, each, agent) for each in self._startable(schedule)]
        for job in jobs:
            self._supervisor(job).begin(job)
        return True

    def _startable(self, schedule: Schedule) -> list[int]:
        """None just after a restore, and none whose earlier worker is still being cleared away."""
        if was_restored(self._scope):
            return []
        busy = {each.job.todo_id for each in self._supervisors.values() if each.is_occupied}
        return [each for each in next_starts(self._scope, schedule) if each not in busy]

    def _supervisor(self, job: WorkerJob) -> Supervisor:
        if job.id not in self._supervisors:
            self._supervisors[job.id] = Supervisor(self._scope, job, self._launcher, self.wake)
        return self._supervisors[job.id]

    def _survey_when_due(self) -> None:
        if time.monotonic() >= self._next_survey and needs_survey(self._scope):
            self._next_survey = math.inf
            self._survey = _in_thread(self._take_survey)

    def _take_survey(self) -> None:
        began = time.monotonic()
        try:
            survey(progress.as_runner(self._scope))
        finally:
            taken = time.monotonic() - began
            self._next_survey = time.monotonic() + max(SURVEY_SECONDS, taken * _SURVEY_REST)

    def _end_all(self) -> None:
        supervisors, self._supervisors = self._supervisors.values(), {}
        for thread in [_in_thread(each.close) for each in supervisors]:
            thread.join()

    def _let_go(self) -> None:
        self._lock.release()
        self._has_lock = False


def reconcile_after_restore(scope: Scope) -> None:
    """At once, so that no other agent takes up a todo that is merged. A runner does it itself."""
    with closing(Runner(scope, HeadlessLauncher(scope.store.home))) as runner:
        runner.take_over()


def _todo(schedule: Schedule, job: WorkerJob) -> TodoRow | None:
    found = (todo for todo in schedule.staged if todo.id == job.todo_id and not job.outcome)
    return next(found, None)


def _in_thread(work: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        with suppress(SoloError):
            work()

    thread = threading.Thread(target=run, name="runner's task", daemon=True)
    thread.start()
    return thread
