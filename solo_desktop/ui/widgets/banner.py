"""A strip across a view that says what is wrong, with buttons that put it right."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtWidgets import QFrame, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import replace_widgets, row

Tone = Literal["warning", "danger", "info"]


class Banner(QFrame):
    def __init__(self, tone: Tone = "warning") -> None:
        super().__init__()
        self._tone = tone
        self.title = Label()
        self.text = Label(wrap=True)
        self.buttons: list[QWidget] = []
        self._row = row(self.title, (self.text, 1), margins=(16, 8))
        self.setLayout(self._row)
        self.setMinimumHeight(theme.px(48))
        self.hide()

    def present(
        self, title: str, text: str, buttons: Sequence[QWidget] = (), tone: Tone | None = None
    ) -> None:
        """Show it. Buttons from an earlier call are deleted, unless they are given again."""
        theme.set_role(self, f"ground-{tone or self._tone}")
        theme.set_role(self.title, f"banner-{tone or self._tone}")
        self.title.setText(title)
        self.text.setText(text)
        replace_widgets(self._row, self.buttons, buttons)
        self.show()
