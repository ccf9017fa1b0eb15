"""The keys that settle the selected item, along the bottom edge."""

from solo_desktop.core.attention import Reason
from solo_desktop.core.triage import Waiting
from solo_desktop.ui.actions import Action
from solo_desktop.ui.needs_you import actions
from solo_desktop.ui.needs_you.settle_panel import OFFERED
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, clear, column, row

_ACTIONS: dict[Reason | None, tuple[Action, ...]] = {
    "question": (actions.PICK,),
    "review": (actions.APPROVE,),
    **OFFERED,
}


class KeyHints(Panel):
    def __init__(self) -> None:
        flow = FlowLayout(4)
        super().__init__(column(Panel(flow), margins=(24, 8)), "top-edge")
        self._flow = flow
        self._reason: Reason | None = None

    def show_for(self, item: Waiting | None) -> None:
        if item is None or item.reason == self._reason:
            return
        self._reason = item.reason
        clear(self._flow)
        for action in (*_ACTIONS[item.reason], actions.REPLY, actions.NEXT):
            key = "1–9" if action is actions.PICK else action.key_text
            hint = row(Label(key, "key"), Label(action.title, "small"), 8, spacing=4)
            self._flow.addWidget(Panel(hint))
