"""What all views share, whichever project they show."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from solo_desktop.errors import SoloError
from solo_desktop.server.http.host import HostState
from solo_desktop.store.database import Store
from solo_desktop.ui.background.live import Live
from solo_desktop.ui.background.threads import Job, JobRunner
from solo_desktop.ui.hosting.terminals import Terminals
from solo_desktop.ui.shell.state import WindowState

ToastButton = tuple[str, Callable[[], object]]


class Services(QObject):
    """Views ask for things through its signals, and so need not know the window."""

    navigation_asked = Signal(object)
    toast_asked = Signal(str, object, bool)
    """The text, a ToastButton or None, and whether it reports an error."""
    notification_asked = Signal(str, str, object)
    back_asked = Signal()
    """Leave a view of one record for the view that it was opened from."""
    server_changed = Signal()
    merging_changed = Signal()

    def __init__(self, store: Store, demo: bool = False) -> None:
        super().__init__()
        self.demo = demo
        self.store = store
        self.jobs = JobRunner()
        self.live = Live(store, self.jobs.input_jobs)
        self.jobs.refused.connect(self.show_error)
        self.state = WindowState(store.home.path / "window.ini")
        self.server = HostState()
        self.terminals = Terminals()
        # The todos whose approval this window is carrying out.
        self.merging: set[int] = set()
        self.live.start()

    def write(self, job: Job) -> None:
        """When the job's callback runs, `live.settings` and `live.projects` reflect the write."""
        work = job.work

        def work_then_look() -> Any:
            result = work()
            self.live.poll()
            return result

        job.work = work_then_look
        self.jobs.write(job)

    def set_merging(self, todo_id: int, is_merging: bool) -> None:
        self.merging = self.merging | {todo_id} if is_merging else self.merging - {todo_id}
        self.merging_changed.emit()

    def set_server_state(self, state: HostState) -> None:
        """Any thread may call it."""
        self.server = state
        self.server_changed.emit()

    def toast(self, text: str, button: ToastButton | None = None) -> None:
        self.toast_asked.emit(text, button, False)

    def show_error(self, error: SoloError) -> None:
        self.toast_asked.emit(error.message, None, True)

    def close(self) -> None:
        self.jobs.close()
        self.live.stop()
        self.state.close()
