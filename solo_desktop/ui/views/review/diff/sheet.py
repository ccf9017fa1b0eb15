"""The rows of a diff with their heights, and the widgets that stand between them."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.views.review.diff import geometry
from solo_desktop.ui.views.review.diff.files import ShownFile, Spot
from solo_desktop.ui.views.review.diff.geometry import CodeArea, code_areas
from solo_desktop.ui.views.review.diff.rows import CodeRow, GapRow, LinePiece, NoticeRow, Side
from solo_desktop.ui.views.review.diff.scroller import RowScroller
from solo_desktop.ui.views.review.diff.typesetting import CodeLayout
from solo_desktop.ui.widgets.focus import has_focus_within

_MOST_LAYOUTS = 600
_CARD_MARGIN, _WIDEST_CARD = 8, 640
_HEIGHTS = {
    "title": geometry.TITLE_HEIGHT,
    "unread": geometry.LINE_HEIGHT,
    "end": geometry.END_HEIGHT,
}


class CardPlace(NamedTuple):
    """Under a line, which counts from 0. With no line, under the file's title."""

    path: str
    side: Side = "new"
    line: int | None = None


class DiffSheet(RowScroller):
    def __init__(self) -> None:
        super().__init__()
        self.cards: dict[CardPlace, list[QWidget]] = {}
        self._layouts: dict[tuple[ShownFile, LinePiece, int], CodeLayout] = {}
        self._areas: dict[tuple[ShownFile, int], list[CodeArea]] = {}
        self._code_heights: dict[tuple[Spot, int], int] = {}
        self.scrolled.connect(self._place_cards)

    def forget_layouts(self) -> None:
        self._layouts.clear()
        self._areas.clear()
        self._code_heights.clear()

    def areas_of(self, file: ShownFile) -> list[CodeArea]:
        key = file, self.viewport().width()
        if key not in self._areas:
            self._areas[key] = code_areas(*key, self.column.is_split)
        return self._areas[key]

    def cells(self, spot: Spot) -> list[tuple[CodeArea, LinePiece | None]]:
        """From left to right. Empty unless the row is code."""
        row, areas = self.column.row(spot), self.areas_of(self.column.files[spot.file])
        if not isinstance(row, CodeRow):
            return []
        return list(zip(areas, row if len(areas) == 2 else [row.nearest("new")], strict=True))

    def layout_of(self, spot: Spot, area: CodeArea, piece: LinePiece) -> CodeLayout:
        key = self.column.files[spot.file], piece, area.code_width
        if key not in self._layouts:
            if len(self._layouts) > _MOST_LAYOUTS:
                self.forget_layouts()
            self._layouts[key] = CodeLayout(*key)
        return self._layouts[key]

    def own_height(self, spot: Spot) -> int:
        """Without the cards under it."""
        row = self.column.row(spot)
        if isinstance(row, CodeRow):
            key = spot, self.viewport().width()
            if key not in self._code_heights:
                layouts = [
                    self.layout_of(spot, area, piece) for area, piece in self.cells(spot) if piece
                ]
                self._code_heights[key] = max(layout.height for layout in layouts)
            return self._code_heights[key]
        if isinstance(row, GapRow):
            return theme.px(geometry.GAP_HEIGHT)
        return theme.px(geometry.NOTICE_HEIGHT if isinstance(row, NoticeRow) else _HEIGHTS[row])

    def height_of(self, spot: Spot) -> int:
        if not self.cards:
            return self.own_height(spot)
        bottoms = [rect.bottom() + 1 + _CARD_MARGIN for _, rect in self._cards_under(spot)]
        return bottoms[-1] if bottoms else self.own_height(spot)

    def pinned_title(self) -> QRect:
        """The title of the topmost file stays in sight, until the next one pushes it out."""
        height, file = theme.px(geometry.TITLE_HEIGHT), self.position.spot.file
        following = (
            row.top for row in self.placed_rows() if row.spot.file != file or row.top >= height
        )
        return QRect(0, min(next(following, height) - height, 0), self.viewport().width(), height)

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self.forget_layouts()
            self.refit()
        super().changeEvent(event)

    def _cards_under(self, spot: Spot) -> Iterator[tuple[QWidget, QRect]]:
        """Each with its rectangle, measured from the top of the row."""
        file = self.column.files[spot.file]
        if file.is_folded:
            return
        places = {CardPlace(file.changed.path): self.areas_of(file)[-1]} if spot.row == 0 else {}
        for area, piece in self.cells(spot):
            if piece and piece.ends_line:
                places[CardPlace(file.changed.path, piece.side, piece.number)] = area
        top = self.own_height(spot)
        for place, area in places.items():
            # Where there is little room, a card takes that of the line numbers too.
            left = area.code_left if area.width > theme.px(520) else area.left + _CARD_MARGIN
            width = min(area.left + area.width - left - _CARD_MARGIN, theme.px(_WIDEST_CARD))
            for card in self.cards.get(place, ()):
                height = max(card.heightForWidth(width), card.minimumSizeHint().height())
                yield card, QRect(left, top + _CARD_MARGIN, width, height)
                top += height + _CARD_MARGIN

    def _place_cards(self) -> None:
        if not self.cards:
            return
        covered = self.pinned_title().bottom() + 1
        placed = {
            card: rect.translated(0, row.top)
            for row in self.placed_rows()
            for card, rect in self._cards_under(row.spot)
            if rect.bottom() + row.top >= covered
        }
        for card in (card for cards in self.cards.values() for card in cards):
            if rect := placed.get(card):
                card.setGeometry(rect)
                card.setMask(QRegion(card.rect().translated(0, max(covered - rect.y(), 0))))
                card.show()
            elif has_focus_within(card):
                # Hiding it would send the person's next letters to the diff, as commands.
                card.move(0, -card.height())
            else:
                card.hide()
