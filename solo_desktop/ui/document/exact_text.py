"""Text that has to be read exactly, such as a command: whole, wrapped, with nothing hidden."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QTextEdit

from solo_desktop.ui import theme
from solo_desktop.ui.document.visible_text import visible_text

_PADDING = 8


class ExactText(QTextEdit):
    """It is as tall as its text, so that no part of it can be scrolled out of sight."""

    def __init__(self, accessible_name: str, size: int) -> None:
        super().__init__(readOnly=True)
        self._size = size
        self.setAccessibleName(accessible_name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(_PADDING)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        theme.set_role(self, "field")
        self.setFont(theme.font(size, mono=True))

    def show_text(self, text: str) -> None:
        shown = "\n".join(visible_text(line).text for line in text.split("\n"))
        if shown != self.toPlainText():
            self.setPlainText(shown)
        self.setVisible(bool(text))

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.setFont(theme.font(self._size, mono=True))
        super().changeEvent(event)

    def _fit(self) -> None:
        self.setFixedHeight(int(self.document().size().height()) + _PADDING)
