"""What a person sees in the diff, and pointing at it."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetricsF

from solo_desktop.ui.views.review.diff.geometry import code_font


def numbered(count, word="line"):
    return "".join(f"{word} {number}\n" for number in range(1, count + 1))


def on_screen(view):
    canvas = view.page.diff.canvas
    rows = (row.spot for row in canvas.placed_rows())
    return [canvas.spoken(spot) for spot in rows if canvas.column.row(spot) != "end"]


def at_cursor(view):
    canvas = view.page.diff.canvas
    return canvas.spoken(canvas.current)


def point_at(view, text, character=0):
    """In the line that reads `text`. A negative `character` is among the line numbers."""
    canvas = view.page.diff.canvas
    advance = QFontMetricsF(code_font()).horizontalAdvance("0")
    return next(
        QPoint(round(area.code_left + character * advance), row.top + 8)
        for row in canvas.placed_rows()
        for area, piece in canvas.cells(row.spot)
        if piece and piece.text == text
    )
