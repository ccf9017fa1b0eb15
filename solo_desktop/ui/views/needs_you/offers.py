"""The buttons for what can be done about an item. Each also has a key, and a hint for it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.inbox.needs_you import Need
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button, Kind
from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import set_tooltip
from solo_desktop.ui.widgets.layout import Panel, clear


class Remedy(NamedTuple):
    action: Action
    run: Callable[[], object]
    # In place of the action's title.
    words: str = ""

    @property
    def title(self) -> str:
        return self.words or self.action.title


class RemedyButtons(Panel):
    """The first is the usual answer, and stands out."""

    def __init__(self) -> None:
        self._flow = FlowLayout(8)
        super().__init__(self._flow)
        self.buttons: dict[Action, Button] = {}
        self._offers: dict[Action, Remedy] = {}

    def offer(self, *offers: Remedy) -> None:
        """Buttons that stay the same are kept, and with them the person's focus."""
        earlier, self._offers = self.keys(), {each.action: each for each in offers}
        if list(earlier.items()) != list(self.keys().items()):
            clear(self._flow)
            self.buttons = {each.action: self._add(each, each is offers[0]) for each in offers}

    def handlers(self) -> dict[Action, Callable[[], object]]:
        return {action: each.run for action, each in self._offers.items()}

    def keys(self) -> dict[str, str]:
        return {action.key_text: each.title for action, each in self._offers.items()}

    def _add(self, offer: Remedy, is_first: bool) -> Button:
        kind: Kind = "primary" if is_first else "default"
        button = Button(offer.title, partial(self._run, offer.action), kind)
        set_tooltip(button, offer.action.key_text)
        self._flow.addWidget(button)
        return button

    def _run(self, action: Action) -> None:
        self._offers[action].run()


class NoticePanel(QWidget):
    """The base of the panels for items that are not todos."""

    acted = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.context, self.choices = context, RemedyButtons()

    def show_need(self, need: Need) -> None:
        raise NotImplementedError

    def offers(self) -> dict[Action, Callable[[], object]]:
        return self.choices.handlers()

    def keys(self) -> dict[str, str]:
        return self.choices.keys()

    def decide(self, work: Callable[[], object]) -> None:
        self.context.write(work, lambda _: self.acted.emit(), owner=self)
