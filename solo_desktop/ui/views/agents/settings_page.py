"""Settings: which agent the window starts, its terminal, and connecting clients."""

from PySide6.QtWidgets import QWidget

from solo_desktop.agents.launch import AGENT_TITLES, PROMPT_PLACEHOLDER
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.connecting import connect_card
from solo_desktop.ui.views.settings.controls import SettingChoice, SettingNumber, SettingText
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.layout import ScrollColumn, column

_OWN_COMMAND = (
    f"No shell reads it. A todo's prompt takes the place of {PROMPT_PLACEHOLDER}, or goes last."
)


class AgentsPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.default_agent = SettingChoice(context, "default_agent", AGENT_TITLES)
        self.command = SettingText(context, "agent_command", "claude --model opus")
        size = SettingNumber(context, "terminal_font_size", suffix=" px")

        card = Card("Agents in the window", "Only you start them; no tool can")
        card.body.addLayout(setting_row("Default agent", "", self.default_agent))
        card.body.addLayout(setting_row("Your command", _OWN_COMMAND, self.command))
        card.body.addLayout(setting_row("Terminal text size", "", size))
        page = ScrollColumn()
        page.body.addWidget(connect_card(context))
        page.body.addWidget(card)
        self.setLayout(column(page))

    def leave(self) -> None:
        self.command.save()
