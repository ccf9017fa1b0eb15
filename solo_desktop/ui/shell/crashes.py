"""Unexpected errors, from any thread: written to the log and shown."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from solo_desktop import __version__
from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home
from solo_desktop.ui.widgets.dialogs import Dialog, code_box
from solo_desktop.ui.widgets.labels import Label

_LOG_BYTES = 1_000_000
log = logging.getLogger(__name__)


def log_file(home: Home) -> Path:
    return home.folder("logs") / "window.log"


class CrashReporter(QObject):
    _caught = Signal(str)

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.window: QWidget | None = None
        self._file = log_file(home)
        self._dialog: Dialog | None = None
        self._shown: set[str] = set()
        self._handler = RotatingFileHandler(
            self._file, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", delay=True
        )
        self._handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        self._earlier_hooks = sys.excepthook, threading.excepthook
        # Queued, because the error may come from another thread or from the middle of a paint.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def __enter__(self) -> "CrashReporter":
        logging.getLogger().addHandler(self._handler)
        sys.excepthook, threading.excepthook = self._report, self._report_from_thread
        return self

    def __exit__(self, *_: object) -> None:
        sys.excepthook, threading.excepthook = self._earlier_hooks
        logging.getLogger().removeHandler(self._handler)
        self._handler.close()

    @contextmanager
    def starting(self) -> Iterator[None]:
        """There is no window yet to show an error in, so it becomes a `SoloError`, which the
        recovery dialog shows."""
        try:
            yield
        except SoloError:
            raise
        except Exception as error:
            log.exception("Solo Desktop %s could not start", __version__)
            message = (
                f"This is a fault in Solo Desktop ({error!r}). The details are in {self._file}."
            )
            raise SoloError("invalid", message) from error

    def _report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        log.error("Unexpected error in Solo Desktop %s\n%s", __version__, details)
        print(details, file=sys.stderr)
        self._caught.emit(details)

    def _report_from_thread(self, caught: threading.ExceptHookArgs) -> None:
        self._report(caught.exc_type, caught.exc_value, caught.exc_traceback)

    def _show(self, details: str) -> None:
        # An error that repeats with each repaint must not lock the person out of the window.
        if details in self._shown or (self._dialog is not None and isValid(self._dialog)):
            return
        self._shown.add(details)
        dialog = self._dialog = Dialog(self.window, "Something went wrong", 640)
        text = f"This is a fault in Solo Desktop. The details are also in {self._file}."
        dialog.body.addWidget(Label(text, wrap=True, selectable=True))
        dialog.body.addWidget(code_box(details))
        dialog.add_button("Copy details", lambda: QGuiApplication.clipboard().setText(details))
        dialog.add_button("Close", dialog.accept, "primary").setFocus()
        dialog.open()
