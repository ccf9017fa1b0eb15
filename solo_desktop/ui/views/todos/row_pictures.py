"""Keeping a picture of each todo's row or card.

Each write by an agent repaints them all, and drawing all their text again would stall typing.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

# About as many as fit on a large screen.
_KEPT = 80


def paint_kept(
    painter: QPainter, rect: QRect, ground: QColor, paint: Callable[..., None], *shown: Hashable
) -> None:
    """As `paint(painter, rect, *shown)`, which must depend on nothing else but the theme.

    A new theme changes `ground`, and a new text size changes the size of `rect`.
    """
    size, ratio = (rect.width(), rect.height()), painter.device().devicePixelRatioF()
    painter.drawPixmap(rect.x(), rect.y(), _picture(paint, shown, size, ground.rgb(), ratio))


@lru_cache(_KEPT)
def _picture(
    paint: Callable[..., None],
    shown: tuple[Hashable, ...],
    size: tuple[int, int],
    ground: int,
    ratio: float,
) -> QPixmap:
    picture = QPixmap(*(max(ceil(side * ratio), 1) for side in size))
    picture.setDevicePixelRatio(ratio)
    # Text is sharp only on an opaque background.
    picture.fill(QColor(ground))
    with QPainter(picture) as painter:
        paint(painter, QRect(0, 0, *size), *shown)
    return picture
