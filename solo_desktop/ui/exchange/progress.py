"""A dialog that watches work on another thread, and stops it when closed."""

import threading

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from solo_desktop.errors import SoloError
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.labels import Label

_REFRESH_MS = 100


class ProgressTracker:
    """The background work reports to this. It holds no Qt object, so it may outlive the dialog."""

    def __init__(self) -> None:
        self.steps = (0, 0)
        self.cancelled = threading.Event()

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise SoloError("invalid", "Cancelled before it finished.")
        self.steps = (done, total)


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget | None, title: str, width: int) -> None:
        super().__init__(parent, title, width)
        self.watch = ProgressTracker()
        self.message = Label(wrap=True, selectable=True)
        self.problem = Label(role="danger", wrap=True, selectable=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._show_steps)
        for widget in (self.message, self.problem, self.bar):
            self.body.addWidget(widget)

    def show_busy(self, message: str) -> None:
        self.show_idle(message)
        self.watch.steps = (0, 0)
        self._show_steps()
        self.bar.show()
        self._timer.start()

    def show_idle(self, message: str, problem: str = "") -> None:
        self._timer.stop()
        self.bar.hide()
        self.message.setText(message)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def done(self, result: int) -> None:
        self.watch.cancelled.set()
        self._timer.stop()
        super().done(result)

    def _show_steps(self) -> None:
        done, total = self.watch.steps
        self.bar.setMaximum(total)
        self.bar.setValue(done)
