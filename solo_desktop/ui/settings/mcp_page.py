"""The server, its tool groups, and connecting to it."""

from PySide6.QtCore import QTimer

from solo_desktop.ui.context import Context
from solo_desktop.ui.settings.connecting import connect_card
from solo_desktop.ui.settings.controls import SettingChoice, SettingSwitch
from solo_desktop.ui.settings.groups import GROUPS, ServerWarning, group_card
from solo_desktop.ui.settings.http_card import HttpCard, PortWarning
from solo_desktop.ui.settings.tool_names import ToolNames
from solo_desktop.ui.view import View
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.layout import ScrollColumn, column

_LISTINGS = {"core": "Core", "standard": "Standard", "all": "All"}


class McpPage(View):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.warning = ServerWarning(context)
        self.http = HttpCard(context)
        page = ScrollColumn()
        self.port_warning = PortWarning(context, lambda: self._go_to_port(page))
        server = Card(
            "MCP server", "One local server for every tool group", SettingSwitch(context, "server")
        )
        server.body.addWidget(ToolNames(context, "always"))
        page.body.addWidget(server)
        for group in GROUPS:
            card = group_card(context, group)
            card.body.addWidget(ToolNames(context, group))
            page.body.addWidget(card)
        self.setLayout(column(self.warning, self.port_warning, (page, 1), spacing=0))
        self.warning.follow()
        self.port_warning.follow()
        # What lies below the fold waits a turn, so that opening the page is not one long stall.
        QTimer.singleShot(0, self, lambda: self._add_the_rest(page))

    def _add_the_rest(self, page: ScrollColumn) -> None:
        for card in (connect_card(self.context), self.http, _reach_card(self.context)):
            page.body.addWidget(card)

    def _go_to_port(self, page: ScrollColumn) -> None:
        page.ensureWidgetVisible(self.http)
        self.http.port.setFocus()
        self.http.port.selectAll()


def _reach_card(context: Context) -> Card:
    card = Card("What agents see and reach")
    rows = (
        (
            "Tools listed",
            "Core costs agents the fewest tokens. All adds the names that prompts for Solo use.",
            SettingChoice(context, "tools", _LISTINGS),
        ),
        (
            "Agents may work across projects",
            "Otherwise a connection reaches only the project that it started in.",
            SettingSwitch(context, "across_projects"),
        ),
        (
            "Agents may import and export outside the project's folder",
            "Otherwise the scratchpad file tools stay inside it.",
            SettingSwitch(context, "outside_files"),
        ),
    )
    for each in rows:
        card.body.addLayout(setting_row(*each))
    return card
