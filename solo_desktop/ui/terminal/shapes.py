"""Block and line characters, drawn by hand because a font's would leave gaps between rows."""

from functools import cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

# Left, top, right and bottom, in eighths of the cell.
_Box = tuple[int, int, int, int]

_QUARTERS = {"1": (0, 0, 4, 4), "2": (4, 0, 8, 4), "3": (0, 4, 4, 8), "4": (4, 4, 8, 8)}
_QUARTER_BLOCKS = zip("▖▗▘▙▚▛▜▝▞▟", (3, 4, 1, 134, 14, 123, 124, 2, 23, 234), strict=True)
_BLOCKS: dict[str, list[_Box]] = {
    "▀": [(0, 0, 8, 4)],
    "▔": [(0, 0, 8, 1)],
    "▐": [(4, 0, 8, 8)],
    "▕": [(7, 0, 8, 8)],
    **{block: [(0, 7 - n, 8, 8)] for n, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: [(0, 0, n + 1, 8)] for n, block in enumerate("▏▎▍▌▋▊▉")},
    **{block: [_QUARTERS[digit] for digit in str(digits)] for block, digits in _QUARTER_BLOCKS},
}
# The sides (left, right, up, down) that each line reaches.
_LINES = {
    "─": "lr",
    "│": "ud",
    "┌": "rd",
    "╭": "rd",
    "┐": "ld",
    "╮": "ld",
    "└": "ru",
    "╰": "ru",
    "┘": "lu",
    "╯": "lu",
    "├": "udr",
    "┤": "udl",
    "┬": "lrd",
    "┴": "lru",
    "┼": "lrud",
}
SHAPES = frozenset(_BLOCKS) | frozenset(_LINES)


def paint_shape(painter: QPainter, cell: QRect, character: str, color: QColor) -> None:
    for part in _parts(character, cell.width(), cell.height()):
        painter.fillRect(part.translated(cell.topLeft()), color)


@cache
def _parts(character: str, width: int, height: int) -> list[QRect]:
    return (_block if character in _BLOCKS else _line)(QRect(0, 0, width, height), character)


def _block(cell: QRect, character: str) -> list[QRect]:
    parts = []
    for box in _BLOCKS[character]:
        left, right = (round(cell.width() * eighths / 8) for eighths in box[::2])
        top, bottom = (round(cell.height() * eighths / 8) for eighths in box[1::2])
        parts.append(QRect(cell.x() + left, cell.y() + top, right - left, bottom - top))
    return parts


def _line(cell: QRect, character: str) -> list[QRect]:
    x, y = cell.center().x(), cell.center().y()
    arms = {
        "l": (cell.left(), y, x - cell.left() + 1, 1),
        "r": (x, y, cell.right() - x + 1, 1),
        "u": (x, cell.top(), 1, y - cell.top() + 1),
        "d": (x, y, 1, cell.bottom() - y + 1),
    }
    return [QRect(*arms[side]) for side in _LINES[character]]
