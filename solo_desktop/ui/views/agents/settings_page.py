"""Settings: connecting clients, which agent the window starts, and notifications."""

from PySide6.QtWidgets import QWidget

from solo_desktop.agents.launch import AGENT_TITLES, PROMPT_PLACEHOLDER
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.connecting import connect_card
from solo_desktop.ui.views.settings.controls import (
    SettingChoice,
    SettingNumber,
    SettingSwitch,
    SettingText,
)
from solo_desktop.ui.views.settings.groups import ServerWarning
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

        card = Card("Agents in the window", "For workers too")
        card.body.addLayout(setting_row("Default agent", "", self.default_agent))
        card.body.addLayout(setting_row("Your command", _OWN_COMMAND, self.command))
        card.body.addLayout(setting_row("Terminal text size", "", size))
        notify = SettingSwitch(context, "notifications")
        notifications = Card("Notifications", "When an agent's work waits for you", notify)
        self.warning = ServerWarning(context, "Agents can't use any tool until it is on.")
        page = ScrollColumn()
        page.body.addWidget(connect_card(context))
        page.body.addWidget(card)
        page.body.addWidget(notifications)
        self.setLayout(column(self.warning, (page, 1), spacing=0))
        self.warning.follow()

    def leave(self) -> None:
        self.command.save()
