"""The strip along the bottom that lists the keys for the selected item."""

from solo_desktop.ui.widgets.flow import FlowLayout
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, clear, column, row


class KeyHints(Panel):
    def __init__(self, margin: int = 24) -> None:
        flow = FlowLayout(4)
        super().__init__(column(Panel(flow), margins=(margin, 8)), "top-edge")
        self._flow = flow
        self._keys: dict[str, str] = {}

    def show_keys(self, keys: dict[str, str]) -> None:
        if keys != self._keys:
            self._keys = keys
            clear(self._flow)
            for key, words in keys.items():
                hint = row(Label(key, "key"), Label(words, "small"), 8, spacing=4)
                self._flow.addWidget(Panel(hint))
