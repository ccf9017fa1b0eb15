"""What a view uses to reach its project, the store and the rest of the window."""

from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from solo_desktop.agents.environment import user_environment
from solo_desktop.core.code_editor import open_in_editor
from solo_desktop.core.projects.registry import Project
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import Settings, change_settings
from solo_desktop.errors import SoloError
from solo_desktop.ui.background.threads import Job
from solo_desktop.ui.external import open_external
from solo_desktop.ui.places import Place, place_of_link
from solo_desktop.ui.undo import ActionUndoStack
from solo_desktop.ui.views.services import Services, ToastButton

T = TypeVar("T")
Failed = Callable[[SoloError], object]


class ViewContext:
    """Its project never changes, so that a late save cannot land in another project."""

    def __init__(
        self, services: Services, undo_stack: ActionUndoStack, project_id: int | None
    ) -> None:
        self.services = services
        self.project_id = project_id
        self.store = services.store
        self.home = services.store.home
        self.live = services.live
        self.state = services.state
        self._undo_stack = undo_stack

    @property
    def scope(self) -> Scope:
        """The project, acted on by the person."""
        if self.project_id is None:
            raise SoloError("no_project", "Add a project first.")
        return Scope(self.store, self.project_id)

    @property
    def project(self) -> Project | None:
        return self.live.project(self.project_id)

    @property
    def settings(self) -> Settings:
        return self.live.settings

    def read(
        self,
        owner: QObject,
        work: Callable[[], T],
        then: Callable[[T], object],
        key: str = "",
        failed: Failed | None = None,
    ) -> None:
        """Run `work` off the GUI thread, and then `then` on it, unless `owner` is gone.

        Of the reads that wait with the same owner and key, only the newest runs.
        """
        self.services.jobs.read(Job(work, then, failed, owner), key)

    def write(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        undo: str | Callable[[T], str] = "",
        owner: QObject | None = None,
        quiet: bool = False,
    ) -> None:
        """Run `work` on the writer's thread, after all earlier writes.

        `undo` says what was done, and makes `work` one transaction and one step of Undo. A toast
        then offers to undo it, unless `quiet` is set.
        """
        job = Job(work, then, failed, owner)
        if undo:
            job.work = partial(self._undo_stack.record, work, undo, quiet)
        self.services.write(job)

    def write_in_passing(
        self,
        work: Callable[[], object],
        then: Callable[[], object] = lambda: None,
        owner: QObject | None = None,
    ) -> None:
        """For bookkeeping that the person did not ask for, such as a lease on the open todo.

        No key waits for it, since busy agents often hold the write lock. A refusal, as for a full
        disk, is not shown: the person's own next write reports it.
        """
        self.services.jobs.write_in_passing(Job(work, lambda _: then(), lambda _: None, owner))

    def undo(self) -> None:
        self._undo_stack.undo()

    def run_slow(
        self,
        owner: QObject,
        work: Callable[[], T],
        then: Callable[[T], object],
        failed: Failed | None = None,
    ) -> None:
        """As `read`, for work that runs git. It holds up no read, write or key."""
        self.services.jobs.run_slow(Job(work, then, failed, owner))

    def offer_undo(self, done: str, take_back: Callable[[], object]) -> None:
        """Make a step of Undo, with its toast, out of something that no event can take back."""
        self._undo_stack.add(done, take_back)

    def change_settings(self, **values: object) -> None:
        def refused(error: SoloError) -> None:
            self.show_error(error)
            # The controls go back to what is stored.
            self.live.settings_changed.emit()

        self.write(partial(change_settings, self.store, **values), failed=refused)

    def spawn(self, coroutine: Coroutine[Any, Any, object], owner: QObject | None = None) -> None:
        """Run a coroutine on the GUI thread, for no longer than its owner lives."""
        self.services.jobs.coroutines.spawn(coroutine, owner)

    async def call(self, work: Callable[[], T]) -> T:
        """Await work on another thread."""
        return await self.services.jobs.coroutines.call(work)

    def go(self, place: Place) -> None:
        self.services.navigation_asked.emit(place)

    def open_todo(self, todo_id: int, project_id: int | None = None) -> None:
        self.go(Place("todos", todo_id, project_id=project_id or self.project_id))

    def open_scratchpad(
        self,
        scratchpad_id: int,
        section: str | None = None,
        project_id: int | None = None,
        occurrence: int | None = None,
    ) -> None:
        project_id = project_id or self.project_id
        self.go(Place("scratchpads", scratchpad_id, section, project_id, occurrence=occurrence))

    def open_session(self, session_id: int) -> None:
        self.go(Place("agents", session_id, project_id=self.project_id))

    def start_agent(self, todo_id: int) -> None:
        self.go(Place("agents", todo_id, project_id=self.project_id, intent="start"))

    def open_link(self, url: str) -> None:
        try:
            if url.strip().startswith("solo-desktop:"):
                self.go(place_of_link(url))
            elif not open_external(url):
                message = "That link did not open. Only web, mail and Solo Desktop links do."
                raise SoloError("forbidden", message)
        except SoloError as error:
            self.show_error(error)

    def open_file(self, path: Path, line: int | None = None) -> None:
        """Show a file or a folder in the person's code editor."""
        setting = self.settings.editor

        def start() -> None:
            open_in_editor(setting, path, line, user_environment())

        self.read(self.services, start, lambda _: None, key=f"open {path}")

    def toast(self, text: str, button: ToastButton | None = None) -> None:
        self.services.toast(text, button)

    def show_error(self, error: SoloError) -> None:
        self.services.show_error(error)

    def copy(self, text: str, message: str = "Copied") -> None:
        QGuiApplication.clipboard().setText(text)
        self.toast(message)

    def notify(self, title: str, text: str, place: Place) -> None:
        """A desktop notification that opens `place`. It never takes the focus."""
        self.services.notification_asked.emit(title, text, place)
