"""Painting the rows of a diff, apart from the code itself."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from solo_desktop.ui import theme
from solo_desktop.ui.document.visible_text import visible_name
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.review.diff.files import ShownFile
from solo_desktop.ui.views.review.diff.geometry import (
    LINE_HEIGHT,
    SIGN_WIDTH,
    CodeArea,
    code_font,
    title_parts,
)
from solo_desktop.ui.views.review.diff.rows import GapRow, LinePiece
from solo_desktop.ui.views.review.diff.typesetting import tinted
from solo_desktop.ui.widgets.painting import LONGEST_LINE, draw_text, fill_rounded, text_width
from solo_desktop.ui.wording import counted

TONES = {"added": "success", "removed": "danger"}
_SIGNS = {"added": "+", "removed": "−"}
_RIGHT = Qt.AlignmentFlag.AlignRight
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def paint_title(painter: QPainter, rect: QRect, file: ShownFile) -> None:
    colors, parts = theme.colors(), title_parts(rect)
    painter.fillRect(rect, colors.sidebar)
    painter.fillRect(rect.x(), rect.y() - 1, rect.width(), 1, colors.border)
    painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colors.border)
    chevron = "chevron-right" if file.is_folded else "chevron-down"
    icons.paint(painter, parts.chevron, chevron, colors.muted)
    icons.paint(painter, parts.editor.adjusted(5, 0, -5, 0), "external", colors.muted)
    _paint_viewed(painter, parts.viewed, file.is_viewed)
    room, changed = parts.words, file.changed
    room.setRight(room.right() - paint_counts(painter, room, changed.added, changed.removed) - 12)
    remarks, small = " · ".join(file.remarks), theme.font(12)
    for_remarks = min(text_width(remarks, small) + 12, room.width() // 2) if remarks else 0
    name = file.name
    if changed.status == "renamed":
        name = f"{visible_name(changed.difference.old_path)} → {name}"
    taken = paint_path(painter, room.adjusted(0, 0, -for_remarks, 0), name, theme.BOLD)
    draw_text(painter, room.adjusted(taken + 10, 0, 0, 0), remarks, colors.muted, small)


def paint_path(painter: QPainter, room: QRect, path: str, weight: QFont.Weight) -> int:
    """A long one loses its start, since its end says the most. Returns the width taken."""
    font = theme.font(13, weight)
    shown = QFontMetrics(font).elidedText(path, Qt.TextElideMode.ElideLeft, room.width() - 2)
    return draw_text(painter, room, shown, theme.colors().text, font)


def paint_counts(painter: QPainter, room: QRect, added: int | None, removed: int | None) -> int:
    """At the right of `room`. Returns the width taken."""
    colors, taken = theme.colors(), 0
    for count, sign, color in ((removed, "−", colors.danger), (added, "+", colors.success)):
        if count:
            rest = room.adjusted(0, 0, -taken, 0)
            taken += draw_text(painter, rest, f"{sign}{count:,}", color, theme.font(12), _RIGHT) + 6
    return taken


def paint_gap(painter: QPainter, rect: QRect, area: CodeArea, file: ShownFile, gap: GapRow) -> None:
    colors = theme.colors()
    painter.fillRect(rect, tinted(colors.accent, 14))
    side = theme.px(14)
    icon = QRect((area.gutter_width - side) // 2, rect.y(), side, rect.height())
    icons.paint(painter, icon, "unfold", colors.accent)
    room = rect.adjusted(area.code_left, 0, -8, 0)
    words = counted(gap.length, "unchanged line")
    taken = draw_text(painter, room, words, colors.muted, theme.font(12))
    heading = visible_name(file.text.heading_of(gap)[:LONGEST_LINE]) if file.text else ""
    draw_text(painter, room.adjusted(taken + 16, 0, 0, 0), heading, colors.muted, code_font())


def paint_ground(painter: QPainter, rect: QRect, area: CodeArea, piece: LinePiece | None) -> None:
    """The colour of a line, its numbers and its sign. With no piece, that side has no line here."""
    colors = theme.colors()
    if piece is None:
        painter.fillRect(rect, colors.sidebar)
        return
    line, height = piece.line, theme.px(LINE_HEIGHT)
    if tone := TONES.get(line.kind):
        painter.fillRect(rect, tinted(getattr(colors, tone), 24 if colors.dark else 20))
        gutter = QRect(area.left, rect.y(), area.gutter_width, rect.height())
        painter.fillRect(gutter, tinted(getattr(colors, tone), 16))
    if piece.start:
        return
    painter.setFont(code_font())
    painter.setPen(colors.muted if tone else colors.faint)
    for position, side in enumerate(area.sides):
        if (number := line.old_line if side == "old" else line.new_line) is not None:
            cell = QRect(
                area.left + position * area.number_width, rect.y(), area.number_width - 8, height
            )
            painter.drawText(cell, _RIGHT | _MIDDLE, str(number + 1))
    if tone:
        painter.setPen(getattr(colors, tone))
        painter.drawText(_sign_box(rect, area), Qt.AlignmentFlag.AlignCenter, _SIGNS[line.kind])


def paint_comment_button(painter: QPainter, rect: QRect, area: CodeArea) -> None:
    box = _sign_box(rect, area).adjusted(1, 1, -1, -1)
    fill_rounded(painter, box, theme.colors().accent, 4)
    icons.paint(painter, box.adjusted(2, 2, -2, -2), "plus", theme.colors().on_accent)


def paint_cursor(painter: QPainter, rect: QRect, has_focus: bool) -> None:
    colors = theme.colors()
    if has_focus:
        painter.fillRect(rect, tinted(colors.accent, 22))
    painter.fillRect(
        rect.x(), rect.y(), 2, rect.height(), colors.accent if has_focus else colors.faint
    )


def _sign_box(rect: QRect, area: CodeArea) -> QRect:
    left = area.left + area.gutter_width
    return QRect(left, rect.y(), theme.px(SIGN_WIDTH), theme.px(LINE_HEIGHT))


def _paint_viewed(painter: QPainter, rect: QRect, is_viewed: bool) -> None:
    colors, side = theme.colors(), theme.px(14)
    box = QRect(rect.x(), rect.center().y() - side // 2 + 1, side, side)
    if is_viewed:
        fill_rounded(painter, box, colors.accent, 4)
        icons.paint(painter, box.adjusted(1, 1, -1, -1), "check", colors.on_accent)
    else:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colors.faint)
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        painter.restore()
    draw_text(painter, rect.adjusted(side + 6, 0, 0, 0), "Viewed", colors.muted, theme.font(12))
