"""How agents work with todos, scratchpads and working notes."""

from PySide6.QtWidgets import QWidget

from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.controls import SettingNumber
from solo_desktop.ui.views.settings.groups import GROUPS, ServerWarning, group_card
from solo_desktop.ui.widgets.cards import setting_row
from solo_desktop.ui.widgets.layout import ScrollColumn, column


class NotesPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.warning = ServerWarning(context)
        cards = {group: group_card(context, group) for group in GROUPS}
        cap = SettingNumber(context, "note_limit", 1000, " characters")
        cap_help = "An agent that goes over it is asked to summarise."
        cards["notes"].body.addLayout(setting_row("Longest working note", cap_help, cap))
        page = ScrollColumn()
        for card in cards.values():
            page.body.addWidget(card)
        self.setLayout(column(self.warning, (page, 1), spacing=0))
        self.warning.follow()
