"""The tool groups, and the warning that goes with them, on both pages that switch them."""

from typing import cast

from PySide6.QtWidgets import QWidget

from solo_desktop.server.declaration import Listing
from solo_desktop.server.tools import TOOLS
from solo_desktop.ui.context import Context
from solo_desktop.ui.settings.controls import SettingSwitch
from solo_desktop.ui.widgets.banner import Banner
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.cards import Card
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import Label, set_tooltip

GROUPS = {
    "todos": ("Todos", "Create, claim, block and comment"),
    "scratchpads": ("Scratchpads", "Markdown notes with revision guards"),
    "notes": ("Working notes", "Short keyed notes that survive compaction"),
}


def group_card(context: Context, group: str) -> Card:
    return Card(*GROUPS[group], SettingSwitch(context, group))


class ToolNames(QWidget):
    """The names that agents see for a group, under the chosen listing."""

    def __init__(self, context: Context, group: str) -> None:
        super().__init__()
        self._context, self._group = context, group
        self._labels = [(tool, Label(tool.name, "code")) for tool in TOOLS if tool.group == group]
        flow = FlowLayout()
        self.setLayout(flow)
        for tool, label in self._labels:
            set_tooltip(label, tool.description)
            flow.addWidget(label)
        self._follow()
        context.live.settings_changed.connect(self._follow)

    def _follow(self) -> None:
        settings = self._context.settings
        self.setEnabled(self._group == "always" or self._group in settings.groups)
        for tool, label in self._labels:
            label.setVisible(tool.is_in(cast(Listing, settings.tools)))


class ServerWarning(Banner):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.turn_on = Button("Turn on", lambda: context.change_settings(server=True), "primary")
        context.live.settings_changed.connect(self.follow)

    def follow(self) -> None:
        settings = self._context.settings
        if settings.groups and not settings.server:
            text = "Agents can't use the tools below until it is on."
            self.present("The MCP server is off.", text, [self.turn_on])
        else:
            self.hide()
