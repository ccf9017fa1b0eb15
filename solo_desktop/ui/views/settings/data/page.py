"""The Data page: where the data is, its backups, and import and export."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from solo_desktop.store.checkup import folder_warnings
from solo_desktop.store.home import Home
from solo_desktop.ui.exchange.exporting import start_export
from solo_desktop.ui.exchange.importing import start_import
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.data.backups_card import BackupsCard, file_size
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.labels import ElidedLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, ScrollColumn, column, row

_IMPORTS = "A Solo Desktop export, Markdown files, Backlog.md, Beads or Task Master."
_MOVING = "To keep it elsewhere, quit and run: solo-desktop move-data FOLDER"


class DataPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.path = ElidedLabel(str(context.home.path), "code", Qt.TextElideMode.ElideMiddle)
        self.size_label = Label(role="small")
        self.backups = BackupsCard(context)
        page = ScrollColumn()
        for card in (self._place_card(), self.backups, self._exchange_card()):
            page.body.addWidget(card)
        self.setLayout(column(page))

    def refresh(self) -> None:
        self.backups.refresh()
        work = partial(_database_size, self.context.home)
        self.context.read(self, work, lambda size: self.size_label.setText(file_size(size)))

    def _place_card(self) -> Card:
        context = self.context
        opener = Button("Open folder", partial(open_folder, context.home.path))
        card = Card("Your data", "One file on this computer, for all projects", opener)
        copy = partial(context.copy, str(context.home.path), "Path copied")
        card.body.addLayout(
            row(self.path, IconButton("copy", "Copy the path", copy), self.size_label, STRETCH)
        )
        warnings = folder_warnings(context.home)
        hint = Label(
            "\n\n".join(warnings) or _MOVING,
            "warning" if warnings else "small",
            wrap=True,
            selectable=True,
        )
        card.body.addWidget(hint)
        return card

    def _exchange_card(self) -> Card:
        context, card = self.context, Card("In and out")
        importer = Button("Import…", partial(start_import, context, self))
        exporter = Button("Export…", partial(start_export, context, self))
        trash = Button("Open the trash", partial(context.go, Place("trash")))
        for title, description, button in (
            ("Import into this project", _IMPORTS, importer),
            ("Export this project", "Readable Markdown files, and one JSON file.", exporter),
            ("Remove text for good", "Delete it, and then empty the trash.", trash),
        ):
            card.body.addLayout(setting_row(title, description, button))
        return card


def _database_size(home: Home) -> int:
    """Includes the write-ahead log, which holds the latest writes."""
    size = 0
    for path in home.path.glob(f"{home.database.name}*"):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size
