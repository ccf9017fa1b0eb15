"""The card that connects agents, wherever it is shown."""

from PySide6.QtWidgets import QWidget

from solo_desktop.ui.views.agents.connect_card import ConnectCard
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.cards import Card


def connect_card(context: ViewContext) -> QWidget:
    if context.services.demo:
        # A client's configuration would go on pointing at the demo's deleted data folder.
        return Card("Connect an agent", "Not in the demo, whose data goes when its window closes.")
    return ConnectCard(context)
