"""A record's title: one line of text that wraps, in the heading font."""

from PySide6.QtCore import QEvent, QMimeData, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.ui import theme
from solo_desktop.ui.document.editing.line_spacing import GAP
from solo_desktop.ui.document.editing.mirror import MirroredEdit
from solo_desktop.ui.document.editing.replacement import Replacement
from solo_desktop.ui.document.editor import ENTER_KEYS
from solo_desktop.ui.widgets.labels import one_line, set_tooltip
from solo_desktop.ui.widgets.menus import Menu

_MOST_LINES = 3
_ENDING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Escape)


class TitleEdit(MirroredEdit):
    finished = Signal()
    """Enter or Esc was pressed."""

    def __init__(self, placeholder: str = "Title") -> None:
        super().__init__()
        self._fallback, self._is_cut = "", False
        theme.set_role(self, "heading")
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(0, GAP // 2, 0, 0)
        self.textChanged.connect(self._fit_height)

    def value(self) -> str:
        """The title as it would be stored, so that a space just typed is not taken for an edit."""
        return self.text().strip() or self._fallback

    def load(self, text: str) -> None:
        self._fallback = text
        super().load(text)

    def take_outside(self, text: str) -> None:
        if text != self.value():
            self._fallback = text
            super().take_outside(text)

    def event(self, event: QEvent) -> bool:
        is_ending = isinstance(event, QKeyEvent) and event.key() in _ENDING_KEYS
        if is_ending and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENDING_KEYS:
            self.finished.emit()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._fallback = self.value()
            if not self.text().strip():
                self.load(self._fallback)
            elif event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
                self.select(0, 0)

    def insertFromMimeData(self, source: QMimeData) -> None:
        first, last = self.selection()
        pasted = source.text().replace("\0", "")
        line = pasted if pasted.isprintable() else one_line(pasted)
        self.type_in(Replacement(first, self.text()[first:last], line))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = Menu(self)
        menu.add("Cut", self.cut, enabled=self.textCursor().hasSelection())
        menu.add("Copy", self.copy, enabled=self.textCursor().hasSelection())
        menu.add("Paste", self.paste, enabled=self.canPaste())
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_cut and not self.hasFocus():
            side, colors = self.fontMetrics().height() + GAP, theme.colors()
            corner = QRect(
                self.viewport().width() - side, self.viewport().height() - side - 3, side, side
            )
            with QPainter(self.viewport()) as painter:
                painter.fillRect(corner, colors.window)
                painter.setPen(colors.muted)
                painter.drawText(corner, Qt.AlignmentFlag.AlignCenter, "…")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_height()

    def _fit_height(self) -> None:
        block = self.document().firstBlock()
        height = self.blockBoundingRect(block).height()
        rows = max(1, block.layout().lineCount())
        self._is_cut = rows > _MOST_LINES
        set_tooltip(self, self.text() if self._is_cut else "")
        self.setFixedHeight(int(height * min(1, _MOST_LINES / rows)) + GAP // 2 + 3)
