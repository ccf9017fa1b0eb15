"""How agents work with todos, scratchpads and working notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from solo_desktop.core.projects.registry import update_project
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.settings.controls import SettingNumber, SettingSwitch
from solo_desktop.ui.views.settings.groups import GROUPS, ServerWarning, group_card
from solo_desktop.ui.widgets.cards import Card, setting_row
from solo_desktop.ui.widgets.inputs.switch import Switch
from solo_desktop.ui.widgets.layout import ScrollColumn, column


class NotesPage(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.warning = ServerWarning(context)
        self.review = Switch("Review what agents complete")
        self.review.clicked.connect(self._set_review)
        cards = {group: group_card(context, group) for group in GROUPS}
        cap = SettingNumber(context, "note_limit", 1000, " characters")
        cap_help = "An agent that goes over it is asked to summarise."
        cards["notes"].body.addLayout(setting_row("Longest working note", cap_help, cap))
        page = ScrollColumn()
        for card in (*cards.values(), self._loop_card()):
            page.body.addWidget(card)
        self.setLayout(column(self.warning, (page, 1), spacing=0))
        self.warning.follow()

    def refresh(self) -> None:
        project = self.context.project
        self.review.setEnabled(project is not None)
        self.review.setChecked(project is not None and project.review)

    def _loop_card(self) -> Card:
        card = Card("Staying in the loop")
        review_help = "In this project, a completed todo waits in Needs you until you approve it."
        card.body.addLayout(setting_row("Review what agents complete", review_help, self.review))
        notify = SettingSwitch(self.context, "notifications")
        notify_help = "When an agent asks a question or wants a review."
        card.body.addLayout(setting_row("Desktop notifications", notify_help, notify))
        return card

    def _set_review(self, on: bool) -> None:
        self.context.write(partial(update_project, self.context.scope, review=on))
