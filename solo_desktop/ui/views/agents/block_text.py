"""The context block, shown exactly as an agent gets it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPlainTextEdit

from solo_desktop.ui import theme

_HEIGHT = 280


class BlockText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.text = ""
        self.setAccessibleName("Context block")
        self.setAcceptDrops(False)
        theme.set_role(self, "field")
        self._restyle()

    def show_text(self, text: str) -> None:
        """The scroll position and the selection stay where they were."""
        if text == self.text:
            return
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        anchor, position = cursor.anchor(), cursor.position()
        self.text = text
        self.setPlainText(text)
        cursor, last = self.textCursor(), self.document().characterCount() - 1
        cursor.setPosition(min(anchor, last))
        cursor.setPosition(min(position, last), cursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._restyle()
        super().changeEvent(event)

    def _restyle(self) -> None:
        self.setFont(theme.font(11, mono=True))
        self.setFixedHeight(theme.px(_HEIGHT))
