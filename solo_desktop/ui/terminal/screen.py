"""Shows an emulator's screen and scrollback. `Terminal` adds the program and the input."""

import re
from bisect import bisect_right

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from solo_desktop.ui import theme
from solo_desktop.ui.document.finding import match_color
from solo_desktop.ui.terminal.emulator import Emulator
from solo_desktop.ui.terminal.finding import RowsText
from solo_desktop.ui.terminal.grid import MARGIN, Grid
from solo_desktop.ui.terminal.palette import theme_palette
from solo_desktop.ui.terminal.selection import CellRange, Spot, text_in

_FRAME_MS = 16
_LONGEST_FRAME_WAITS = 10
_LEAST_COLUMNS, _LEAST_ROWS = 10, 2


class Screen(QAbstractScrollArea):
    sent = Signal(bytes)
    """Keys, pastes and replies for the program."""
    resized = Signal(int, int)
    program_copied = Signal(str)
    rang = Signal(str)
    """The bell, or a notification with its text."""
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.emulator = Emulator(self.sent.emit, self.program_copied.emit, self.rang.emit)
        self.emulator.set_palette(theme_palette())
        self._text_size = theme.BASE_SIZE
        self.grid = Grid(self.emulator, self._text_size)
        self._composing = ""
        self._selection: CellRange | None = None
        self._selected_text = ""
        self._sought: re.Pattern[str] | None = None
        self._found: CellRange | None = None
        self._frames_waited = 0
        self._next_frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._next_frame.timeout.connect(self._show_frame)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # A bar that came and went would change the width under the program.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def selected_text(self) -> str:
        """The text at the moment of selecting, even if the program has since drawn over it."""
        return self._selected_text

    def select(self, span: CellRange | None, text: str = "") -> None:
        """Some programs handle selection themselves. `text` is then what they have copied."""
        self._selection = span
        self._selected_text = text_in(self.emulator, span) if span else text
        self.viewport().update()
        self.selection_changed.emit()

    def select_all(self) -> None:
        self.select(self._everything())

    def text(self, last_rows: int | None = None) -> str:
        span = self._everything()
        if last_rows is not None:
            span = span._replace(start=(span.end[0] + 1 - last_rows, 0))
        return text_in(self.emulator, span).rstrip("\n")

    def mark_matches(self, sought: re.Pattern[str] | None) -> None:
        self._sought, self._found = sought, self._found if sought else None
        self.viewport().update()

    def find_next(self, sought: re.Pattern[str], step: int) -> tuple[int, int]:
        """A search begins at the foot of what shows, and looks upwards: new output is there."""
        self._follow_output()
        emulator, bar = self.emulator, self.verticalScrollBar()
        text = RowsText(emulator, range(emulator.first, emulator.top + emulator.rows))
        matches = text.matches(sought)
        if not matches:
            return 0, 0
        foot = bar.value() + emulator.rows - 1, emulator.columns
        here = text.offset(self._found.start if self._found else foot)
        index = (bisect_right([start for start, _ in matches], here) - 1 + step) % len(matches)
        self._found = text.cells(matches[index])
        if not bar.value() <= self._found.start[0] < bar.value() + emulator.rows:
            bar.setValue(self._found.start[0] - emulator.rows // 2)
        return index + 1, len(matches)

    def feed(self, data: bytes) -> None:
        was_full_screen = self.emulator.is_full_screen
        self.emulator.feed(data)
        if self.emulator.is_full_screen != was_full_screen:
            self.select(None)
        if not self._next_frame.isActive():
            self._next_frame.start()

    def set_text_size(self, size: int) -> None:
        self._text_size = size
        self.grid = Grid(self.emulator, size)
        self._fit()
        self.viewport().update()

    def scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def spot_at(self, point: QPoint) -> Spot:
        y = min(max((point.y() - MARGIN) // self.grid.cell_height, 0), self.emulator.rows - 1)
        column = (point.x() - MARGIN) // self.grid.cell_width
        return self.verticalScrollBar().value() + y, min(max(column, 0), self.emulator.columns - 1)

    def cursor_area(self) -> QRect:
        row, column = self.emulator.cursor
        return self.grid.area(row - self.verticalScrollBar().value(), column)

    def show_composing(self, text: str) -> None:
        self._composing = text
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._follow_output()
        top, selection = self.verticalScrollBar().value(), self._selection
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colors().window)
            for y in range(self.emulator.rows):
                width = self.emulator.columns
                selected = selection.columns_in(top + y, width) if selection else range(0)
                self.grid.paint_row(painter, y, self.emulator.row(top + y), selected)
            self._paint_matches(painter, top)
            self._paint_cursor(painter, top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.emulator.set_palette(theme_palette())
            self.set_text_size(self._text_size)
        super().changeEvent(event)

    def _paint_matches(self, painter: QPainter, top: int) -> None:
        if self._sought is None:
            return
        text = RowsText(self.emulator, range(top, top + self.emulator.rows))
        painter.setPen(theme.colors().warning)
        for span in map(text.cells, text.matches(self._sought)):
            for number in range(span.start[0], span.end[0] + 1):
                columns = span.columns_in(number, self.emulator.columns)
                area = self.grid.area(number - top, columns.start, len(columns))
                painter.fillRect(area, match_color())
                if span == self._found:
                    painter.drawRect(area.adjusted(0, 0, -1, -1))

    def _paint_cursor(self, painter: QPainter, top: int) -> None:
        (row, column), shape = self.emulator.cursor, self.emulator.cursor_shape
        if row - top >= self.emulator.rows:
            return
        if self._composing:
            self.grid.paint_composing(painter, row - top, column, self._composing)
        elif shape:
            shape = shape if self.hasFocus() else "outline"
            self.grid.paint_cursor(painter, row - top, column, shape, self.emulator.row(row))

    def _show_frame(self) -> None:
        if self.emulator.is_mid_frame and self._frames_waited < _LONGEST_FRAME_WAITS:
            self._frames_waited += 1
            self._next_frame.start()
            return
        self._frames_waited = 0
        self._follow_output()
        self.viewport().update()

    def _follow_output(self) -> None:
        """Stay at the newest output, unless the person has scrolled back."""
        bar = self.verticalScrollBar()
        was_at_end = bar.value() == bar.maximum()
        bar.setRange(self.emulator.first, self.emulator.top)
        bar.setEnabled(bar.maximum() > bar.minimum())
        bar.setPageStep(self.emulator.rows)
        if was_at_end:
            self.scroll_to_end()

    def _fit(self) -> None:
        room = self.viewport().size()
        columns = max((room.width() - MARGIN) // self.grid.cell_width, _LEAST_COLUMNS)
        rows = max((room.height() - 2 * MARGIN) // self.grid.cell_height, _LEAST_ROWS)
        if self.isVisible() and (columns, rows) != (self.emulator.columns, self.emulator.rows):
            self.select(None)
            self.emulator.resize(columns, rows)
            self._follow_output()
            self.resized.emit(columns, rows)

    def _everything(self) -> CellRange:
        last = self.emulator.top + self.emulator.rows - 1
        return CellRange((self.emulator.first, 0), (last, self.emulator.columns))
