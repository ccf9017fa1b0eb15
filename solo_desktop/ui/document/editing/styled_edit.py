"""The look of the source editor: styles for the lines on screen, its column and its height."""

import re
from collections.abc import Iterator
from math import ceil

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QPaintEvent, QResizeEvent, QTextBlock, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.ui import theme
from solo_desktop.ui.document.editing.highlighting import LineStyles, fence_after, fence_open_at
from solo_desktop.ui.document.editing.line_spacing import GAP, SpacedLayout
from solo_desktop.ui.document.editing.mirror import MirroredEdit
from solo_desktop.ui.document.finding import match_color, matches_in
from solo_desktop.ui.document.offsets import from_qt
from solo_desktop.ui.document.reading.runs import format_range

_FOOT = 96


class StyledEdit(MirroredEdit):
    def __init__(self, fit: bool, size: int) -> None:
        super().__init__()
        self.most_lines = 24
        self._fit, self._size = fit, size
        self._sought: re.Pattern[str] | None = None
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_height)
        theme.set_role(self, "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if fit:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.setViewportMargins(0, GAP, 0, 0)
            self.textChanged.connect(self._fitting.start)
        self._take_theme()

    def set_column(self, left: int, width: int, room: int) -> None:
        """Place the text's column, for an editor that is or will be `room` wide."""
        right = room - left - width - self.verticalScrollBar().sizeHint().width()
        self.setViewportMargins(left - 1, GAP // 2, max(0, right), 0)

    def keep_room_below(self) -> None:
        """Scroll on a little, so that the person does not type on the window's bottom edge."""
        bar, height = self.verticalScrollBar(), self.viewport().height()
        lowest = height - min(theme.px(_FOOT), height // 3)
        cursor = self.cursorRect()
        # After Select All, for one, the cursor is out of sight and must not be followed.
        if not self._fit and lowest < cursor.bottom() and cursor.top() < height:
            bar.setValue(bar.value() + ceil((cursor.bottom() - lowest) / (cursor.height() + GAP)))

    def mark_matches(self, sought: re.Pattern[str] | None) -> None:
        self._sought = sought
        self.viewport().update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(80), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._style_visible_lines():
            self.viewport().update()
            self._fitting.start()
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fitting.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if theme.changed(event):
            self._take_theme()

    def _take_theme(self) -> None:
        font = QFont(theme.font(self._size))
        # Inter would draw `->` as an arrow, but source must look as it was typed.
        font.setFeature(font.Tag("calt"), 0)
        self.setFont(font)
        self.setTabStopDistance(font.pixelSize() * 1.6)
        if isinstance(layout := self.document().documentLayout(), SpacedLayout) and not self._fit:
            layout.foot = theme.px(_FOOT)
        self._styles = LineStyles(font)
        self._theme_key = theme.colors().dark, font.pixelSize()
        self._fit_height()

    def _blocks_from(self, block: QTextBlock, height: float) -> Iterator[QTextBlock]:
        while block.isValid() and height > 0:
            yield block
            height -= self.blockBoundingRect(block).height()
            block = block.next()

    def _style_visible_lines(self) -> bool:
        first, has_changed = self.firstVisibleBlock(), False
        fence = fence_open_at(self.folded_text, from_qt(self.folded_text, first.position()))
        for block in self._blocks_from(first, self.viewport().height() - self.contentOffset().y()):
            line, before = block.text(), fence
            fence = fence_after(line, before)
            is_code = bool(before or fence)
            key = hash((line, is_code, self._sought, self._theme_key)) & 0x7FFFFFFF
            # Restyling a line would wipe out an input method's marks on its unfinished word.
            if block.userState() != key and not block.layout().preeditAreaText():
                block.setUserState(key)
                formats = [*self._styles.of(line, is_code=is_code), *self._match_formats(line)]
                has_changed |= self._restyle(block, formats)
        return has_changed

    def _restyle(self, block: QTextBlock, formats: list[QTextLayout.FormatRange]) -> bool:
        if not formats and not block.layout().formats():
            return False
        with self.not_typing():
            block.layout().setFormats(formats)
            self.document().markContentsDirty(block.position(), block.length())
        return True

    def _match_formats(self, line: str) -> Iterator[QTextLayout.FormatRange]:
        for start, end in matches_in(line, self._sought):
            look = QTextCharFormat()
            look.setBackground(match_color())
            yield format_range(start, end - start, look)

    def _fit_height(self) -> None:
        if not self._fit:
            return
        most = self.most_lines * (self.fontMetrics().height() + GAP)
        blocks = self._blocks_from(self.document().firstBlock(), most + 1)
        wanted = sum(self.blockBoundingRect(block).height() for block in blocks)
        margins, policy = self.contentsMargins(), Qt.ScrollBarPolicy
        self.setFixedHeight(int(min(wanted, most)) + GAP + 3 + margins.top() + margins.bottom())
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if wanted > most else policy.ScrollBarAlwaysOff
        )
        if wanted <= most:
            self.verticalScrollBar().setValue(0)
