"""What the person sees while a large database is upgraded, before there is a window."""

from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtWidgets import QApplication

from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from solo_desktop.ui.exchange.progress import ProgressDialog, ProgressTracker

_PAINT_SECONDS = 0.03


def open_store(home: Home) -> Store:
    """Closing the dialog abandons the upgrade, which leaves the database as it was."""
    tracker, dialog = ProgressTracker(), None
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(Store, home, upgrade_progress=tracker)
        while wait([opening], _PAINT_SECONDS).not_done:
            if dialog is None and any(tracker.steps):
                dialog = _dialog(tracker)
            if dialog is not None:
                QApplication.processEvents()
    if dialog is not None and not tracker.cancelled.is_set():
        dialog.accept()
    return opening.result()


def _dialog(tracker: ProgressTracker) -> ProgressDialog:
    dialog = ProgressDialog(None, "Upgrading your data", 440)
    dialog.show_busy("This happens once. A backup is made first, and agents wait until it is done.")
    dialog.watch = tracker
    dialog.open()
    return dialog
