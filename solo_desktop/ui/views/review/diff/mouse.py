"""What the mouse does in the diff."""

import re
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from solo_desktop.ui import theme
from solo_desktop.ui.views.review.diff.canvas import DiffCanvas
from solo_desktop.ui.views.review.diff.files import Spot
from solo_desktop.ui.views.review.diff.geometry import TITLE_HEIGHT, CodeArea, title_parts
from solo_desktop.ui.views.review.diff.rows import CodeRow, GapRow
from solo_desktop.ui.views.review.diff.selection import (
    TextPoint,
    piece_at,
    range_between,
    whole_rows,
)
from solo_desktop.ui.widgets.labels import tooltip

_SCROLL_MS = 30


class RowHit(NamedTuple):
    spot: Spot
    top: int
    area: CodeArea


class DiffMouse(QObject):
    """Dragging over code selects text. Dragging over line numbers selects lines to comment on."""

    activated = Signal()
    """A title, a gap or a notice was clicked. The cursor is on it, as for the three below."""
    viewed_clicked = Signal()
    editor_clicked = Signal()
    lines_chosen = Signal()

    def __init__(self, canvas: DiffCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._anchor: TextPoint | None = None
        self._selects_lines = False
        self._point = QPoint()
        self._edge_scroll = QTimer(self, interval=_SCROLL_MS)
        self._edge_scroll.timeout.connect(self._drag)
        canvas.rows_changed.connect(self._keep_anchor_valid)
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Leave:
            self._set_hovered(None)
        elif isinstance(event, QHelpEvent) and self._canvas.column.files:
            QToolTip.showText(event.globalPos(), tooltip(self._hint(event.pos())))
            return True
        elif isinstance(event, QMouseEvent) and self._canvas.column.files:
            self._point = event.position().toPoint()
            if kind == QEvent.Type.MouseMove:
                self._drag() if self._anchor else self._hover()
            elif kind == QEvent.Type.MouseButtonRelease:
                self._release()
            elif event.button() == Qt.MouseButton.LeftButton:
                self._press(event)
            elif not self._canvas.selection:
                self._take_cursor(self._hit(self._point))
        return False

    def _hit(self, point: QPoint) -> RowHit:
        canvas = self._canvas
        rows = list(canvas.placed_rows())
        spot, top, _ = next((row for row in rows if point.y() < row.top + row.height), rows[-1])
        if (pinned := canvas.pinned_title()).contains(point) and not self._anchor:
            spot, top = Spot(canvas.position.spot.file, 0), pinned.y()
        areas = canvas.areas_of(canvas.column.files[spot.file])
        return RowHit(spot, top, areas[-1] if point.x() >= areas[-1].left else areas[0])

    def _take_cursor(self, hit: RowHit) -> None:
        self._canvas.side = hit.area.sides[-1]
        self._canvas.put_cursor(hit.spot)

    def _press(self, event: QMouseEvent) -> None:
        canvas, hit = self._canvas, self._hit(self._point)
        row, earlier = canvas.column.row(hit.spot), canvas.selection
        start = earlier.start if earlier else TextPoint(canvas.cursor_spot, 0)
        if row == "title":
            # Its pinned title may be all that shows of a file's top.
            canvas.reveal(hit.spot)
        self._take_cursor(hit)
        if isinstance(row, CodeRow):
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._selects_lines = self._point.x() < hit.area.code_left
            self._anchor = start if extends else self._text_point(hit)
            if event.type() == QEvent.Type.MouseButtonDblClick and not self._selects_lines:
                self._select_word(hit)
            else:
                self._drag()
        elif row == "title":
            signals = {"viewed": self.viewed_clicked, "editor": self.editor_clicked}
            signals.get(self._title_part(self._point), self.activated).emit()
        elif row not in ("unread", "end"):
            self.activated.emit()

    def _drag(self) -> None:
        canvas, y = self._canvas, self._point.y()
        if self._anchor is None:
            return
        beyond = min(y, 0) or max(y - canvas.viewport().height(), 0)
        self._edge_scroll.start() if beyond else self._edge_scroll.stop()
        canvas.scroll_by(beyond)
        head = self._text_point(self._hit(self._point))
        lines = whole_rows(self._anchor.spot, head.spot)
        canvas.put_cursor(
            head.spot, lines if self._selects_lines else range_between(self._anchor, head)
        )

    def _release(self) -> None:
        self._edge_scroll.stop()
        was_dragging, self._anchor = self._anchor is not None, None
        if was_dragging and self._selects_lines:
            self.lines_chosen.emit()

    def _keep_anchor_valid(self) -> None:
        if self._canvas.selection is None:
            self._anchor = None

    def _text_point(self, hit: RowHit) -> TextPoint:
        for area, piece in self._canvas.cells(hit.spot):
            if piece and self._canvas.side in area.sides:
                point = QPointF(self._point - QPoint(area.code_left, hit.top))
                return TextPoint(
                    hit.spot, self._canvas.layout_of(hit.spot, area, piece).index_at(point)
                )
        return TextPoint(hit.spot, 0)

    def _select_word(self, hit: RowHit) -> None:
        canvas, index = self._canvas, self._text_point(hit).character
        piece, self._anchor = piece_at(canvas.column, hit.spot, canvas.side), None
        for word in re.finditer(r"\w+", piece.text if piece else ""):
            if word.start() <= index <= word.end():
                ends = (TextPoint(hit.spot, end) for end in word.span())
                canvas.put_cursor(hit.spot, range_between(*ends))

    def _title_part(self, point: QPoint) -> str:
        parts = title_parts(QRect(0, 0, self._canvas.viewport().width(), theme.px(TITLE_HEIGHT)))
        named = parts._asdict().items()
        return next((name for name, part in named if part.left() <= point.x() <= part.right()), "")

    def _hover(self) -> None:
        canvas, hit = self._canvas, self._hit(self._point)
        is_code = isinstance(canvas.column.row(hit.spot), CodeRow)
        is_on_text = is_code and self._point.x() >= hit.area.code_left
        shapes = Qt.CursorShape
        canvas.viewport().setCursor(shapes.IBeamCursor if is_on_text else shapes.ArrowCursor)
        self._set_hovered((hit.spot, hit.area) if is_code else None)

    def _set_hovered(self, line: tuple[Spot, CodeArea] | None) -> None:
        if line != self._canvas.hovered:
            self._canvas.hovered = line
            self._canvas.viewport().update()

    def _hint(self, point: QPoint) -> str:
        spot = self._hit(point).spot
        row = self._canvas.column.row(spot)
        if row != "title":
            return "Show more lines (M)" if isinstance(row, GapRow) else ""
        hints = {"viewed": "Mark as viewed (V)", "editor": "Open in editor (E)"}
        return hints.get(self._title_part(point), self._canvas.spoken(spot))
