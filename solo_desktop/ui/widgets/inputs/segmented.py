"""A choice of one among a few, side by side."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.layout import Panel, row


class Segmented(Panel):
    chosen = Signal(str)
    """The person chose another segment. `set_value` does not emit it."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        buttons = {key: Button(text, kind="segment") for key, text in labels.items()}
        super().__init__(row(*buttons.values(), spacing=0, margins=2), "segments")
        self.buttons = buttons
        for key, button in buttons.items():
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.clicked.connect(partial(self._choose, key))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.value = ""
        self.set_value(next(iter(labels)))

    def set_value(self, key: str) -> None:
        self.value = key
        self.buttons[key].setChecked(True)

    def set_label(self, key: str, text: str) -> None:
        self.buttons[key].setText(text)

    def _choose(self, key: str, _checked: bool = True) -> None:
        if key != self.value:
            self.value = key
            self.chosen.emit(key)
