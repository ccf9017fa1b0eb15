"""The tool groups, and the warning that goes with them, on the pages that switch them."""

from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.controls import SettingSwitch
from solo_desktop.ui.widgets.banner import Banner
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.cards import Card

GROUPS = {
    "todos": ("Todos", "Create, claim, block and comment"),
    "scratchpads": ("Scratchpads", "Markdown notes with revision guards"),
    "notes": ("Working notes", "Short keyed notes that survive compaction"),
}


def group_card(context: ViewContext, group: str) -> Card:
    return Card(*GROUPS[group], SettingSwitch(context, group))


class ServerWarning(Banner):
    def __init__(
        self, context: ViewContext, text: str = "Agents can't use the tools below until it is on."
    ) -> None:
        super().__init__()
        self._context, self._text = context, text
        self.turn_on = Button("Turn on", lambda: context.change_settings(server=True), "primary")
        context.live.settings_changed.connect(self.follow)

    def follow(self) -> None:
        settings = self._context.settings
        if settings.groups and not settings.server:
            self.present("The MCP server is off.", self._text, [self.turn_on])
        else:
            self.hide()
