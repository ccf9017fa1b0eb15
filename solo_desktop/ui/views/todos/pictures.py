"""Rows as they were last painted. While agents write, most rows only move, or stay as they are."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui.views.todos.ink import current_ink

Paint = Callable[[QPainter, QRect], None]
_SPARE = 4


class Pictures:
    """It keeps about a screenful."""

    def __init__(self) -> None:
        self._kept: OrderedDict[int, tuple[TodoRow, Hashable, QPixmap]] = OrderedDict()

    def paint(
        self,
        painter: QPainter,
        rect: QRect,
        todo: TodoRow,
        ground: QColor,
        look: Hashable,
        paint: Paint,
    ) -> None:
        """`look` is whatever else `paint` goes by. Text is only sharp on an opaque `ground`."""
        device = painter.device()
        ratio = device.devicePixelRatioF()
        key = look, rect.width(), rect.height(), ratio, ground.rgb(), current_ink()
        kept = self._kept.pop(todo.id, None)
        if kept is None or kept[:2] != (todo, key):
            kept = todo, key, _picture(rect, ratio, ground, paint)
        self._kept[todo.id] = kept
        while len(self._kept) > device.height() // rect.height() + _SPARE:
            self._kept.popitem(last=False)
        painter.drawPixmap(rect.topLeft(), kept[2])


def _picture(rect: QRect, ratio: float, ground: QColor, paint: Paint) -> QPixmap:
    picture = QPixmap(ceil(rect.width() * ratio), ceil(rect.height() * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(ground)
    with QPainter(picture) as painter:
        paint(painter, QRect(0, 0, rect.width(), rect.height()))
    return picture
