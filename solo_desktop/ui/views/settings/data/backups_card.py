"""The backups: making one, and going back to one."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QProgressBar
from shiboken6 import isValid

from solo_desktop.core.backing_up import back_up
from solo_desktop.errors import SoloError
from solo_desktop.store import backups
from solo_desktop.store.backups import Backup
from solo_desktop.store.restoring import restore
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.cards import Card
from solo_desktop.ui.widgets.dialogs import choose_file, choose_save_file, confirm
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import ElidedLabel, Label
from solo_desktop.ui.widgets.layout import Panel, clear, column, row
from solo_desktop.ui.wording import full_time

_SHOWN_AT_FIRST = 6
_FILES = "Solo Desktop backups (*.db);;All files (*)"
_REASONS = {
    backups.DAILY: "Automatic",
    backups.MANUAL: "Made by you",
    "before-restore": "Before a restore",
    "before-move": "Before a move",
}
_RESTORING = (
    "Every project goes back to how it was then, and agents' leases end. Settings and review "
    "switches stay as they are. Today's data is backed up first, so you can return to it."
)


def file_size(size: int) -> str:
    return QLocale.c().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


class BackupsCard(Card):
    def __init__(self, context: ViewContext) -> None:
        super().__init__("Backups", "One a day when something has changed, thinned with age")
        self._context = context
        self._shows_all = False
        self._backups: list[Backup] | None = None
        self.restore_buttons: dict[Path, Button] = {}
        self.outcome = Label(role="muted", wrap=True, selectable=True)
        self.problem = Label(role="danger", wrap=True, selectable=True)
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._rows, tools = column(spacing=0), FlowLayout(8)
        tools.addWidget(Button("Back up now", self._back_up))
        tools.addWidget(Button("Back up to a file…", self._choose_target))
        tools.addWidget(Button("Restore from a file…", self._choose_source))
        self._controls = Panel(column(Panel(tools), self._rows, spacing=12))
        for part in (self._bar, self.outcome, self.problem, self._controls):
            self.body.addWidget(part)
        self._say()

    def refresh(self) -> None:
        self._context.read(self, partial(backups.existing, self._context.home), self._show)

    def _show(self, found: list[Backup]) -> None:
        if found == self._backups:
            return
        self._backups = found
        shown = found if self._shows_all else found[:_SHOWN_AT_FIRST]
        clear(self._rows)
        self.restore_buttons = {}
        for backup in shown:
            self._rows.addWidget(self._row(backup))
        if len(shown) < len(found):
            self._rows.addWidget(Button(f"Show all {len(found)}", self._show_all, "link"))
        elif not found:
            self._rows.addWidget(Label("There is no backup yet.", "muted"))

    def _show_all(self) -> None:
        self._shows_all, self._backups = True, None
        self.refresh()

    def _row(self, backup: Backup) -> Panel:
        when = full_time(backup.made_at)
        ask = partial(self._ask_to_restore, backup.path, f"the backup of {when}")
        button = self.restore_buttons[backup.path] = Button("Restore…", ask, small=True)
        button.setAccessibleName(f"Restore the backup of {when}")
        reason = ElidedLabel(_REASONS.get(backup.reason, "Before an upgrade"), "muted")
        size = Label(file_size(backup.size), "small")
        cells = row((ElidedLabel(when), 1), (reason, 1), size, button, spacing=12, margins=(0, 6))
        return Panel(cells, "top-edge")

    def _back_up(self, target: Path | None = None) -> None:
        # The file dialog has already asked before replacing a file.
        work = partial(back_up, self._context.home, target, overwrite=True)
        self._run("Backing up…", lambda: f"Backed up to {work()}")

    def _choose_target(self) -> None:
        suggestion = Path.home() / f"solo-desktop-{date.today()}.db"
        choose_save_file(self, "Back up to a file", self._back_up, str(suggestion), _FILES)

    def _choose_source(self) -> None:
        def chosen(path: Path) -> None:
            self._ask_to_restore(path, path.name)

        choose_file(self, "Restore from a file", chosen, filters=_FILES)

    def _ask_to_restore(self, source: Path, name: str) -> None:
        home = self._context.home

        def work() -> str:
            return restore(home, source).describe(name)

        start = partial(self._run, "Checking the backup and restoring it…", work)
        confirm(self, f"Restore {name}?", _RESTORING, "Restore", start, danger=True)

    def _run(self, doing: str, work: Callable[[], str]) -> None:
        """It runs on the writer's thread, so it follows pending saves, and quitting waits for
        it."""
        context = self._context

        # The person may have moved on, and a restore can remove this page with its project.
        def finished(outcome: str = "", error: SoloError | None = None) -> None:
            if isValid(self):
                self._say(outcome, error.message if error else "")
            if not (isValid(self) and self.isVisible()):
                context.show_error(error) if error else context.toast(outcome)

        self._say(doing, busy=True)
        context.write(work, finished, partial(finished, ""))

    def _say(self, outcome: str = "", problem: str = "", *, busy: bool = False) -> None:
        for label, text in ((self.outcome, outcome), (self.problem, problem)):
            label.setText(text)
            label.setVisible(bool(text))
        self._bar.setVisible(busy)
        self._controls.setEnabled(not busy)
        self.refresh()
