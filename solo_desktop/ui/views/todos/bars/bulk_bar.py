"""Actions on the selected todos. The bar replaces "Add a todo", so that the rows do not move."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, row

AtPoint = Callable[[QPoint], object]
_BESIDES_BUTTONS = 160


class BulkBar(Panel):
    def __init__(self, handlers: Mapping[str, AtPoint], deselect: Callable[[], object]) -> None:
        layout = row(spacing=4, margins=(11, 0, 16, 0))
        super().__init__(layout, "bottom-edge")
        self.label = Label(role="strong")
        self.buttons = {text: Button(text, kind="ghost", small=True) for text in handlers}
        layout.addWidget(IconButton("close", "Deselect all", deselect))
        layout.addWidget(self.label)
        layout.addLayout(row(8, *self.buttons.values(), STRETCH, spacing=2))
        for text, button in self.buttons.items():
            button.clicked.connect(partial(self._run, handlers[text], button))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set_count(self, count: int) -> None:
        self.label.setText(f"{count:,} selected")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Hide the buttons that do not fit. The last one stays, as its menu has every action."""
        *others, last = self.buttons.values()
        room = self.width() - theme.px(_BESIDES_BUTTONS) - last.sizeHint().width()
        for button in others:
            room -= button.sizeHint().width() + 2
            button.setVisible(room >= 0)

    def _run(self, handler: AtPoint, button: Button, _checked: bool = False) -> None:
        handler(button.mapToGlobal(QPoint(0, button.height() + 4)))
