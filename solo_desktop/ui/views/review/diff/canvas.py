"""The diff on the screen, with a cursor on one row and selected text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent

from solo_desktop.ui import theme
from solo_desktop.ui.document.finding import match_color
from solo_desktop.ui.views.review.diff import painting
from solo_desktop.ui.views.review.diff.bookmarks import bookmark, find_bookmark
from solo_desktop.ui.views.review.diff.files import ShownFile, Spot
from solo_desktop.ui.views.review.diff.geometry import TITLE_HEIGHT, CodeArea
from solo_desktop.ui.views.review.diff.rows import CodeRow, GapRow, LinePiece, NoticeRow, Side
from solo_desktop.ui.views.review.diff.scroller import ScrollPosition
from solo_desktop.ui.views.review.diff.selection import TextRange, text_in, whole_rows
from solo_desktop.ui.views.review.diff.sheet import DiffSheet
from solo_desktop.ui.views.review.diff.typesetting import tinted
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.wording import counted


class DiffCanvas(DiffSheet):
    rows_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cursor_spot = Spot(0, 0)
        self.side: Side = "new"
        self.selection: TextRange | None = None
        self.sought: re.Pattern[str] | None = None
        # The line under the mouse, which offers a comment.
        self.hovered: tuple[Spot, CodeArea] | None = None
        self.setAccessibleName("The diff")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)

    @property
    def is_cursor_in_sight(self) -> bool:
        is_above = self.cursor_spot < self.position.spot
        return not is_above and any(row.spot == self.cursor_spot for row in self.placed_rows())

    @property
    def current(self) -> Spot:
        """Where keys act: at the cursor, or at the top once that is scrolled out of sight."""
        if self.is_cursor_in_sight:
            return self.cursor_spot
        top = self.position.spot
        clear = (row.spot for row in self.placed_rows() if row.top >= theme.px(TITLE_HEIGHT))
        return next(clear, top) if top.row else top

    @property
    def current_file(self) -> ShownFile:
        return self.column.files[self.current.file]

    def selected_text(self) -> str:
        """With no selection, the cursor's line."""
        span = self.selection or whole_rows(self.current, self.current)
        return text_in(self.column, span, self.side)

    def put_cursor(self, spot: Spot, selection: TextRange | None = None) -> None:
        """It does not scroll."""
        self.cursor_spot, self.selection = spot, selection
        self.scroll_by(0)
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.spoken(spot)))

    def spoken(self, spot: Spot) -> str:
        row, file = self.column.row(spot), self.column.files[spot.file]
        if isinstance(row, CodeRow):
            piece = row.nearest(self.side)
            kind = "Unchanged" if piece.line.kind == "same" else piece.line.kind.capitalize()
            return f"{kind} line {piece.number + 1}: {piece.text}"
        if isinstance(row, GapRow):
            return counted(row.length, "unchanged line")
        return row.text if isinstance(row, NoticeRow) else ", ".join([file.name, *file.remarks])

    @contextmanager
    def changing(self, files: Sequence[ShownFile]) -> Iterator[None]:
        """Change these files, or the column, in the block. The person's place is kept."""
        column, hidden = self.column, self.position.hidden
        top, cursor = (bookmark(column, each) for each in (self.position.spot, self.cursor_spot))
        cursor_top = next(
            (row.top for row in self.placed_rows() if row.spot == self.cursor_spot), None
        )
        was_on_code = cursor is not None and isinstance(column.row(self.cursor_spot), CodeRow)
        span, before = self.selection, column.files
        selected = before[span.start.spot.file : span.end.spot.file + 1] if span else []
        yield
        for file in files:
            file.lay_out(column.is_split)
        column.count_rows()
        if column.files is not before or set(files) & set(selected):
            self.selection = None
        self.cursor_spot, self.hovered = find_bookmark(column, cursor), None
        spot = find_bookmark(column, top)
        self.forget_layouts()
        hidden = min(hidden, self.height_of(spot) - 1) if column.files else 0
        is_on_code = (
            was_on_code and column.files and isinstance(column.row(self.cursor_spot), CodeRow)
        )
        if is_on_code and cursor_top is not None:
            # Lines that appear above the cursor must not push it off the screen.
            spot, hidden = self.cursor_spot, -cursor_top
        self.position = ScrollPosition(spot, hidden)
        self.refit()
        self.rows_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.column.files:
            return
        with QPainter(self.viewport()) as painter:
            for spot, top, _ in self.placed_rows():
                self._paint_row(
                    painter, spot, QRect(0, top, self.viewport().width(), self.own_height(spot))
                )
            self._paint_row(painter, Spot(self.position.spot.file, 0), self.pinned_title())

    def _paint_row(self, painter: QPainter, spot: Spot, rect: QRect) -> None:
        row, file = self.column.row(spot), self.column.files[spot.file]
        areas, is_cursor = self.areas_of(file), spot == self.cursor_spot
        if row == "title":
            painting.paint_title(painter, rect, file)
        elif isinstance(row, GapRow):
            painting.paint_gap(painter, rect, areas[0], file, row)
        elif isinstance(row, NoticeRow):
            room = rect.adjusted(theme.px(34), 0, -8, 0)
            draw_text(painter, room, row.text, theme.colors().muted, theme.font())
        for area, piece in self.cells(spot):
            self._paint_cell(
                painter, spot, QRect(area.left, rect.y(), area.width, rect.height()), area, piece
            )
        if isinstance(row, CodeRow) and len(areas) == 2:
            painter.fillRect(areas[1].left - 1, rect.y(), 1, rect.height(), theme.colors().border)
        if is_cursor and not isinstance(row, CodeRow):
            painting.paint_cursor(painter, rect, self.hasFocus())

    def _paint_cell(
        self, painter: QPainter, spot: Spot, rect: QRect, area: CodeArea, piece: LinePiece | None
    ) -> None:
        colors, is_on_side = theme.colors(), self.side in area.sides
        painting.paint_ground(painter, rect, area, piece)
        if spot == self.cursor_spot and is_on_side:
            painting.paint_cursor(painter, rect, self.hasFocus())
        if piece is None:
            return
        if self.hovered == (spot, area):
            painting.paint_comment_button(painter, rect, area)
        layout = self.layout_of(spot, area, piece)
        painter.save()
        painter.setClipRect(rect)
        painter.translate(area.code_left, rect.y())
        if tone := painting.TONES.get(piece.line.kind):
            layout.fill(
                painter, layout.changed, tinted(getattr(colors, tone), 56 if colors.dark else 48)
            )
        if self.sought:
            found = (match.span() for match in self.sought.finditer(layout.source))
            layout.fill(painter, found, match_color())
        if self.selection and is_on_side:
            layout.fill(painter, self.selection.within(spot), colors.text_selection)
        layout.paint(painter)
        painter.restore()
