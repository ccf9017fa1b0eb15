"""The server, its tool groups, and connecting to it."""

from PySide6.QtWidgets import QWidget

from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.connecting import connect_card
from solo_desktop.ui.views.settings.controls import SettingChoice, SettingSwitch
from solo_desktop.ui.views.settings.groups import GROUPS, ServerWarning, group_card
from solo_desktop.ui.views.settings.http_card import HttpCard, PortWarning
from solo_desktop.ui.views.settings.tool_names import ToolNames
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.layout import ScrollColumn, column

_LISTINGS = {"core": "Core", "standard": "Standard", "all": "All"}


class McpPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.warning = ServerWarning(context)
        self._page = ScrollColumn()
        self.port_warning = PortWarning(context, self._go_to_port)
        self.setLayout(column(self.warning, self.port_warning, (self._page, 1), spacing=0))
        switch = SettingSwitch(context, "server")
        self._add_tools(
            Card("MCP server", "One local server for every tool group", switch), "always"
        )
        for group in GROUPS:
            self._add_tools(group_card(context, group), group)
        self.http = HttpCard(context)
        for card in (connect_card(context), self.http, _reach_card(context)):
            self._page.body.addWidget(card)
        self.warning.follow()
        self.port_warning.follow()

    def _add_tools(self, card: Card, group: str) -> None:
        self._page.body.addWidget(card)
        card.body.addWidget(ToolNames(self.context, group))

    def _go_to_port(self) -> None:
        self._page.ensureWidgetVisible(self.http)
        self.http.port.setFocus()
        self.http.port.selectAll()


def _reach_card(context: ViewContext) -> Card:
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
