"""The framed blocks that pages of settings are made of."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column, row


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


def setting_row(title: str, description: str, control: QWidget) -> QHBoxLayout:
    words = column(Label(title, wrap=True), spacing=2)
    if description:
        words.addWidget(Label(description, "small", wrap=True))
    if not control.accessibleName() and not control.property("text"):
        control.setAccessibleName(title)
    return row((words, 1), control, spacing=16, margins=(0, 4))
