"""What the person sees when the window cannot start."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from solo_desktop.core.backing_up import back_up
from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home
from solo_desktop.store.restoring import restore
from solo_desktop.store.sqlite import is_unwritable
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.widgets.dialogs import Dialog, choose_file, choose_save_file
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


def _explanation(home: Home, error: SoloError) -> str:
    """The message about damage gives commands, for which this dialog has buttons."""
    if not error.facts.get("damaged"):
        return error.message
    text = f"The database {home.database} is damaged: {error.facts['cause']}."
    if error.facts["readable"]:
        return f"{text} The rest of it is sound, and is usually newer than any backup."
    return f"{text} Restore a backup, or move its folder away to start empty."


class RecoveryDialog(Dialog):
    def __init__(self, home: Home, error: SoloError) -> None:
        super().__init__(None, "Solo Desktop cannot start", 560)
        self._home = home
        self.failure = Label(role="danger", wrap=True, selectable=True)
        self.body.addWidget(Label(_explanation(home, error), wrap=True, selectable=True))
        self.add_button("Quit", self.reject)
        self.add_button("Show folder", lambda: open_folder(home.path))
        if error.facts.get("damaged"):
            self._offer_backups(error.facts.get("backup"), bool(error.facts["readable"]))
        else:
            if is_unwritable(error):
                self.add_button("Back up to a file…", self._choose_target)
            self.add_button("Try again", self.accept, "primary").setFocus()
        self.outcome = Label(role="strong", wrap=True, selectable=True)
        for label in (self.outcome, self.failure):
            self.body.addWidget(label)
            label.hide()

    def _offer_backups(self, latest: object, is_readable: bool) -> None:
        self.add_button(
            "Choose a backup…", lambda: choose_file(self, "Choose a backup", self._restore)
        )
        if is_readable:
            self.add_button("Keep what is left", lambda: self._restore(self._home.database))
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
            warning = restore(self._home, backup).warning
        except SoloError as error:
            self._say(self.failure, error.message)
            return
        if not warning:
            self.accept()
            return
        self._say(self.outcome, f"Restored. {warning}")
        for button in self.buttons.values():
            button.hide()
        self.add_button("Start", self.accept, "primary").setFocus()

    def _choose_target(self) -> None:
        choose_save_file(self, "Back up to a file", self._back_up, "solo-desktop.db")

    def _back_up(self, target: Path) -> None:
        try:
            # The file dialog has already asked before replacing a file.
            self._say(self.outcome, f"Backed up to {back_up(self._home, target, overwrite=True)}")
        except SoloError as error:
            self._say(self.failure, error.message)

    def _say(self, shown: Label, text: str) -> None:
        shown.setText(text)
        for label in (self.outcome, self.failure):
            label.setVisible(label is shown)
