"""A list of one-line rows, under headings, each with room for a few wrapped lines below."""

from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyleOptionViewItem, QToolTip

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.painting import draw_text, wrap_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago, full_time

T = TypeVar("T")
NOTE_LENGTH = 480
_HEIGHT, _NOTE_LINE, _MOST_NOTE_LINES, _INDENT = 36, 18, 3, 26
_RIGHT = Qt.AlignmentFlag.AlignRight


class ListLine(NamedTuple, Generic[T]):
    """Without an icon, it is a heading."""

    key: Hashable
    text: str
    value: T | None = None
    icon: str = ""
    tone: str = "muted"
    # Before the text: who did it, or a todo's number.
    lead: str = ""
    # At the right.
    facts: str = ""
    at: float | None = None
    note: str = ""
    faded: bool = False

    def spoken(self) -> str:
        parts = (f"{self.lead} {self.text}".strip(), self.facts, self.note)
        return ". ".join(filter(None, parts))


class LineList(RowTable, Generic[T]):
    def __init__(self, name: str) -> None:
        self.lines: RowModel[ListLine[T]] = RowModel(lambda line: line.key, ListLine.spoken)
        self._has_notes = False
        super().__init__(_HEIGHT)
        self.setModel(self.lines)
        self.setItemDelegate(_LineDelegate(self, self.lines))
        self.setAccessibleName(name)

    @property
    def value(self) -> T | None:
        """That of the current row."""
        position = self.current_row()
        return None if position is None else self.lines.rows[position].value

    def set_lines(self, lines: Sequence[ListLine[T]]) -> None:
        if list(lines) != self.lines.rows:
            # Qt would scroll to the current row, which may be far from where the person reads.
            self.setAutoScroll(False)
            self.lines.set_rows(lines)
            self.setAutoScroll(True)
            self._has_notes |= any(line.note for line in lines)
            self._fit_notes()

    def step(self, distance: int) -> None:
        """Headings are passed over."""
        current, rows = self.current_row(), self.lines.rows
        start, distance = (0, 1) if current is None else (current + distance, distance)
        ahead = range(start, len(rows) if distance > 0 else -1, distance)
        if (found := next((n for n in ahead if rows[n].icon), None)) is not None:
            self.select_row(found)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would make the first row current without highlighting it."""
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_notes()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if theme.changed(event):
            self._fit_notes()

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().viewportEvent(event)
        position, words = self.rowAt(event.pos().y()), ""
        if position >= 0 and (line := self.lines.rows[position]).at is not None:
            words = f"{line.lead} {line.text}\n{line.facts} {full_time(line.at)}"
        QToolTip.showText(event.globalPos(), tooltip("\n".join(map(str.strip, words.splitlines()))))
        return True

    def _fit_notes(self) -> None:
        if self._has_notes:
            width = self.viewport().width() - 32 - theme.px(_INDENT)
            for position, line in enumerate(self.lines.rows):
                count = len(_note_lines(line, width))
                below = count * _NOTE_LINE + 2 if count else 0
                self.setRowHeight(position, theme.px(_HEIGHT + below))


class _LineDelegate(RowDelegate, Generic[T]):
    def __init__(self, table: RowTable, lines: RowModel[ListLine[T]]) -> None:
        super().__init__(table)
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, colors, rect = self._lines.rows[index.row()], theme.colors(), option.rect
        if line.icon:
            super().paint(painter, option, index)
            return
        painter.fillRect(rect, colors.sidebar)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)
        area = rect.adjusted(16, 0, -16, 0)
        taken = draw_text(painter, area, line.text, colors.text, theme.font(13, theme.BOLD))
        draw_text(
            painter, area.adjusted(taken + 8, 0, 0, 0), line.facts, colors.muted, theme.font()
        )

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        line, colors, px = self._lines.rows[index.row()], theme.colors(), theme.px
        area = QRect(rect.x() + 16, rect.y(), rect.width() - 32, px(_HEIGHT))
        icon = QRect(area.x(), area.y(), px(16), area.height())
        icons.paint(painter, icon, line.icon, getattr(colors, "faint" if line.faded else line.tone))
        area.setLeft(area.left() + px(_INDENT))
        below = QRect(area.x(), area.bottom() - px(6), area.width(), px(_NOTE_LINE))
        for words in _note_lines(line, area.width()):
            draw_text(painter, below, words, colors.muted, theme.font())
            below.translate(0, below.height())
        self._paint_right(painter, area, line)
        color = colors.muted if line.faded else colors.text
        if line.lead:
            room = area.adjusted(0, 0, -area.width() * 3 // 5, 0)
            look = (colors.muted, theme.font(12)) if line.lead[0] == "#" else None
            taken = draw_text(
                painter, room, line.lead, *(look or (color, theme.font(13, theme.BOLD)))
            )
            area.setLeft(area.left() + taken + px(8 if look else 5))
        draw_text(painter, area, line.text, color, theme.font())

    def _paint_right(self, painter: QPainter, area: QRect, line: ListLine[T]) -> None:
        """Paint the age and the facts, and shrink `area` by the room that they took."""
        muted, small = theme.colors().muted, theme.font(12)
        if line.at is not None:
            taken = draw_text(painter, area, ago(line.at), muted, small, _RIGHT)
            area.setRight(area.right() - max(taken, theme.px(24)) - theme.px(12))
        if line.facts:
            room = area.adjusted(area.width() * 3 // 5, 0, 0, 0)
            area.setRight(
                area.right() - draw_text(painter, room, line.facts, muted, small, _RIGHT) - 12
            )


def _note_lines(line: ListLine[T], width: int) -> list[str]:
    return wrap_text(line.note, theme.font(), width - 2, _MOST_NOTE_LINES)
