"""Noticing every change to the store, whichever process made it."""

import threading
import time
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from solo_desktop.core.history.events import Event
from solo_desktop.core.history.watching import News, Watcher
from solo_desktop.core.projects.registry import Project, list_projects
from solo_desktop.core.settings import Settings, load_settings
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store
from solo_desktop.ui.background.input_jobs import InputJobs

# Polling more often would raise the idle CPU load, and less often would delay agents' changes.
POLL_SECONDS = 0.08
# After a refresh, other processes' changes gather for this long, and the person's own for less.
# Busy agents would otherwise keep the views reading and painting all the time.
QUIET_MS, OWN_QUIET_MS = 450, 60
# Other processes' changes also wait while the person scrolls, or a key's work is under way, since a
# refresh would slow both down.
LONGEST_WAIT_MS, SCROLL_PAUSE_MS, _LOOK_AGAIN_MS = 3000, 200, 40
TICK_MS = 30_000
# A short wait, so that a write's own callback runs before the view is told of that write.
_ECHO_MS = 4


class _Change(NamedTuple):
    news: News
    settings: Settings
    projects: list[Project]


class Live(QObject):
    changed = Signal(object)
    """The new events of all projects, oldest first. Empty if only a lease or a session changed."""
    outdated = Signal()
    """More changed than the events say, as after a restore. `changed` is emitted first."""
    settings_changed = Signal()
    projects_changed = Signal()
    presence_changed = Signal(bool)
    ticked = Signal()
    """Time has passed, so ages such as "2m" need repainting."""
    problem_changed = Signal(str)
    """Why the store cannot be read; empty once it can again."""
    _noticed = Signal(object, bool)

    def __init__(self, store: Store, input_jobs: InputJobs) -> None:
        super().__init__()
        self._store, self._watcher, self._input_jobs = store, Watcher(store), input_jobs
        self.settings = load_settings(store)
        self.projects = list_projects(store)
        self.person_present = False
        self._problem = ""
        self._events: list[Event] = []
        self._everything = self._has_own_write = False
        self._announced_at = self._noticed_at = self._scrolled_at = 0.0
        self._polling = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_polling, name="live", daemon=True)
        self._announcer = QTimer(self, singleShot=True)
        self._announcer.timeout.connect(self._announce)
        self._ticker = QTimer(self, interval=TICK_MS)
        self._ticker.timeout.connect(self.ticked)
        self._noticed.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._announcer.isActive()

    def project(self, project_id: int | None) -> Project | None:
        return next((each for each in self.projects if each.id == project_id), None)

    def start(self) -> None:
        self._thread.start()
        self._ticker.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._announcer.stop()
        self._ticker.stop()

    def set_person_present(self, present: bool) -> None:
        self.person_present = present
        self.presence_changed.emit(present)

    def note_scrolling(self) -> None:
        self._scrolled_at = time.monotonic()

    def poll(self, *, after_own_write: bool = True) -> None:
        """Check for changes now. Any thread may call it."""
        with self._polling:
            try:
                change, problem = self._look(), ""
            except SoloError as error:
                change, problem = None, error.message
            if problem != self._problem:
                self._problem = problem
                self.problem_changed.emit(problem)
            # The polling thread may have been first to notice the person's write.
            if change is not None or after_own_write:
                self._noticed.emit(change, after_own_write)

    def _look(self) -> _Change | None:
        news = self._watcher.poll()
        return news and _Change(news, load_settings(self._store), list_projects(self._store))

    def _keep_polling(self) -> None:
        while not self._stopping.wait(POLL_SECONDS):
            self.poll(after_own_write=False)

    def _receive(self, change: _Change | None, is_own: bool) -> None:
        if self._stopping.is_set() or (change is None and self.idle):
            return
        self._has_own_write |= is_own
        if self.idle:
            self._noticed_at = time.monotonic()
        wait = max((OWN_QUIET_MS if is_own else QUIET_MS) - _ms_since(self._announced_at), _ECHO_MS)
        if self.idle or wait < self._announcer.remainingTime():
            self._announcer.start(wait)
        if change is None:
            return
        self._events += change.news.events
        self._everything |= change.news.everything
        if change.settings != self.settings:
            self.settings = change.settings
            self.settings_changed.emit()
        if change.projects != self.projects:
            self.projects = change.projects
            self.projects_changed.emit()

    def _announce(self) -> None:
        may_wait = not self._has_own_write and _ms_since(self._noticed_at) < LONGEST_WAIT_MS
        if may_wait and (
            self._input_jobs.pending or _ms_since(self._scrolled_at) < SCROLL_PAUSE_MS
        ):
            self._announcer.start(_LOOK_AGAIN_MS)
            return
        self._has_own_write = False
        events, self._events = self._events, []
        everything, self._everything = self._everything, False
        self.changed.emit(events)
        if everything:
            self.outdated.emit()
        # The quiet time starts after the views have refreshed, so that slow ones still leave time
        # for the person's input.
        self._announced_at = time.monotonic()


def _ms_since(moment: float) -> int:
    return int((time.monotonic() - moment) * 1000)
