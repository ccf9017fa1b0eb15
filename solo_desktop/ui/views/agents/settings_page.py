"""Settings: which agent the window starts, its terminal, and connecting clients."""

from PySide6.QtWidgets import QLineEdit, QWidget

from solo_desktop.agents.launch import AGENT_TITLES, PROMPT_PLACEHOLDER
from solo_desktop.core.settings import DESCRIPTIONS
from solo_desktop.ui import theme
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.connecting import connect_card
from solo_desktop.ui.views.settings.controls import SettingChoice, SettingNumber
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.layout import ScrollColumn, column

_OWN_COMMAND = (
    f"No shell reads it. A todo's prompt takes the place of {PROMPT_PLACEHOLDER}, or goes last."
)


class AgentsPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.default_agent = SettingChoice(context, "default_agent", AGENT_TITLES)
        self.command = QLineEdit(placeholderText="claude --model opus")
        self.command.setAccessibleName(DESCRIPTIONS["agent_command"])
        self.command.setMinimumWidth(theme.px(280))
        self.command.editingFinished.connect(self._save_command)
        size = SettingNumber(context, "terminal_font_size", suffix=" px")

        card = Card("Agents in the window", "Only you start them; no tool can")
        card.body.addLayout(setting_row("Default agent", "", self.default_agent))
        card.body.addLayout(setting_row("Your command", _OWN_COMMAND, self.command))
        card.body.addLayout(setting_row("Terminal text size", "", size))
        page = ScrollColumn()
        page.body.addWidget(connect_card(context))
        page.body.addWidget(card)
        self.setLayout(column(page))
        context.live.settings_changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self.command.hasFocus():
            self.command.setText(self.context.settings.agent_command)

    def leave(self) -> None:
        self._save_command()

    def _save_command(self) -> None:
        if self.command.isModified():
            self.command.setModified(False)
            self.context.change_settings(agent_command=self.command.text().strip())
