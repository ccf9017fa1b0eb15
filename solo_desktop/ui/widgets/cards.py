"""The framed blocks that pages of settings are made of."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column, row

_ROOM_FOR_WORDS = 190


class Card(Panel):
    """A title, a few words and a control on one line, above whatever is added to `body`."""

    def __init__(self, title: str, description: str = "", control: QWidget | None = None) -> None:
        heading, words = Label(title, "strong"), Label(description, "muted", wrap=True)
        top = row(heading, (words, 1))
        if control is not None:
            top.addWidget(control)
        body = column(top, margins=(16, 12))
        super().__init__(body, "card")
        self.title, self.description, self.body = heading, words, body


class _SettingRow(QBoxLayout):
    """The control goes below the words where it would leave them too little room."""

    def __init__(self, words: QLayout, control: QWidget) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self.setContentsMargins(0, 4, 0, 4)
        self.addLayout(words, 1)
        self.addWidget(control)

    def setGeometry(self, rect: QRect) -> None:
        control = self.itemAt(1)
        fits = not control or rect.width() - control.sizeHint().width() >= theme.px(_ROOM_FOR_WORDS)
        direction = self.Direction.LeftToRight if fits else self.Direction.TopToBottom
        self.setDirection(direction)
        if self.spacing() != (spacing := 16 if fits else 6):
            self.setSpacing(spacing)
        super().setGeometry(rect)


def setting_row(title: str, description: str, control: QWidget) -> QLayout:
    words = column(Label(title, wrap=True), spacing=2)
    if description:
        words.addWidget(Label(description, "small", wrap=True))
    if not control.accessibleName() and not control.property("text"):
        control.setAccessibleName(title)
    return _SettingRow(words, control)
