"""The button that floats over a terminal while text is selected in it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject

from solo_desktop.ui.agents import actions
from solo_desktop.ui.terminal.terminal import Terminal
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import set_tooltip

_INSET = 12


class SelectionButton(Button):
    def __init__(self, terminal: Terminal, on_click: Callable[[], object]) -> None:
        super().__init__(actions.SAVE_SELECTION.title, on_click, "primary", icon="scratchpad")
        self._terminal = terminal
        self.setParent(terminal)
        set_tooltip(self, actions.SAVE_SELECTION.key_text)
        self.hide()
        terminal.selection_changed.connect(self._follow)
        terminal.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow()
        return False

    def _follow(self) -> None:
        self.adjustSize()
        self.move(self._terminal.viewport().width() - self.width() - _INSET, _INSET)
        self.setVisible(bool(self._terminal.selected_text.strip()))
