"""A popup that finds one thing by typing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.inputs.choices import (
    ChoiceBox,
    Deliver,
    PickerChoice,
    Source,
    matching,
)

__all__ = ["Deliver", "Picker", "PickerChoice"]

WIDTH = 340
_CREATE = object()
# Given what was typed, the first function words the row, and the second acts when it is picked.
Create = tuple[Callable[[str], str], Callable[[str], object]]


class Picker(ChoiceBox):
    """`source` is a list to filter, or a function that answers a query now or later.

    `create` adds a last row that offers to create what was typed.
    """

    def __init__(
        self,
        anchor: QWidget,
        placeholder: str,
        source: Sequence[PickerChoice] | Source,
        on_pick: Callable[[Any], object],
        create: Create | None = None,
    ) -> None:
        super().__init__(placeholder, self._find)
        self._anchor, self._choices, self._on_pick, self._create = anchor, source, on_pick, create
        self._corner = QPoint()
        # The window is the parent, as a live refresh may delete the anchor.
        self.setParent(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.set_role(self, "popup")
        self.setFixedWidth(theme.px(WIDTH))
        self.picked.connect(self._finish)
        self.dismissed.connect(self.close)
        self.filled.connect(self._place)

    def open(self, position: QPoint | None = None) -> None:
        """Show it under the anchor, or at a position on the screen."""
        below = self._anchor.mapToGlobal(QPoint(0, self._anchor.height() + 4))
        self._corner = below if position is None else position
        self.search()
        self._place()
        self.show()
        self.field.setFocus()

    def _find(self, query: str, deliver: Deliver) -> None:
        def offer(choices: Sequence[PickerChoice]) -> None:
            exists = any(choice.text.casefold() == query.casefold() for choice in choices)
            if self._create and query and not exists:
                choices = [*choices, PickerChoice(_CREATE, self._create[0](query), icon="plus")]
            deliver(choices)

        if callable(self._choices):
            self._choices(query, offer)
        else:
            offer(matching(self._choices, query))

    def _place(self) -> None:
        self.adjustSize()
        window = self.parentWidget() or self
        area = window.geometry().intersected(window.screen().availableGeometry())
        x = max(min(self._corner.x(), area.right() - self.width() - 8), area.left())
        y = max(min(self._corner.y(), area.bottom() - self.height() - 8), area.top())
        self.move(x, y)

    def _finish(self, choice: PickerChoice) -> None:
        query = self.field.text().strip()
        self.close()
        if self._create and choice.value is _CREATE:
            self._create[1](query)
        else:
            self._on_pick(choice.value)
