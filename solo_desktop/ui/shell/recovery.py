"""What the person sees when the window cannot start."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.widgets.dialogs import Dialog, choose_file
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.wording import full_time


def offer_recovery(home: Home, error: SoloError) -> bool:
    """Return whether starting again is worth a try."""
    dialog = RecoveryDialog(home, error)
    outcome: list[int] = []
    dialog.finished.connect(outcome.append)
    dialog.finished.connect(lambda: QApplication.exit())
    dialog.open()
    QApplication.exec()
    return outcome == [Dialog.DialogCode.Accepted]


class RecoveryDialog(Dialog):
    def __init__(self, home: Home, error: SoloError) -> None:
        super().__init__(None, "Solo Desktop cannot start", 560)
        self._home = home
        self.failure = Label(role="danger", wrap=True, selectable=True)
        self.body.addWidget(Label(error.message, wrap=True, selectable=True))
        self.add_button("Quit", self.reject)
        self.add_button("Show folder", lambda: open_folder(home.path))
        if error.facts.get("damaged"):
            self._offer_backups(error.facts.get("backup"))
        else:
            self.add_button("Try again", self.accept, "primary").setFocus()
        self.body.addWidget(self.failure)
        self.failure.hide()

    def _offer_backups(self, latest: object) -> None:
        self.add_button(
            "Choose a backup…", lambda: choose_file(self, "Choose a backup", self._restore)
        )
        if isinstance(latest, str):
            backup = Path(latest)
            text = (
                f"The latest good backup is from {full_time(backup.stat().st_mtime)}. "
                "Restoring it keeps the damaged file among the backups."
            )
            self.body.addWidget(Label(text, "strong", wrap=True))
            self.add_button("Restore backup", lambda: self._restore(backup), "primary").setFocus()

    def _restore(self, backup: Path) -> None:
        try:
            restore(self._home, backup)
        except SoloError as error:
            self.failure.setText(error.message)
            self.failure.show()
        else:
            self.accept()
