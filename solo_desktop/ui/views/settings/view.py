"""Settings: a row of pages, each made when first shown."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.table import ViewEntry
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.layout import column

PAGES = {
    "agents": ViewEntry("Agents", "agents.settings_page.AgentsPage"),
    "workers": ViewEntry("Workers", "settings.workers_page.WorkersPage"),
    "mcp": ViewEntry("MCP", "settings.mcp_page.McpPage"),
    "notes": ViewEntry("Notes & todos", "settings.notes_page.NotesPage"),
    "data": ViewEntry("Data", "settings.data.page.DataPage"),
    "appearance": ViewEntry("Appearance", "settings.appearance_page.AppearancePage"),
}


class SettingsView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.pages: dict[str, View] = {}
        self.tabs = Segmented({name: page.title for name, page in PAGES.items()})
        self.tabs.chosen.connect(self._show_page)
        self._stack = QStackedWidget()
        self.setLayout(column(ViewHeader("Settings", [self.tabs]), self._stack, spacing=0))
        # By then `open` may have chosen another page, and the first need not be made.
        QTimer.singleShot(0, self, lambda: self._show_page(self.tabs.value))

    def open(self, place: Place) -> None:
        if place.section in PAGES:
            self.tabs.set_value(place.section)
            self._show_page(place.section)

    def leave(self) -> None:
        for page in self.pages.values():
            page.leave()

    def shut_down(self) -> None:
        for page in self.pages.values():
            page.shut_down()

    def _show_page(self, name: str) -> None:
        if name not in self.pages:
            self.pages[name] = PAGES[name].load()(self.context, self._stack)
            self._stack.addWidget(self.pages[name])
        self._stack.setCurrentWidget(self.pages[name])
