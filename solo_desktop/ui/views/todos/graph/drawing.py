"""A laid-out graph as shapes, and painting the part of it that is in view."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from solo_desktop.core.todos.browsing import could_start
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.todos import cards
from solo_desktop.ui.views.todos.graph.layers import Cell, Edge, Layout
from solo_desktop.ui.views.todos.marks import node_marks, title_color
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.painting import draw_text

# Below this zoom a card shows only its status and number, since its words would be unreadable.
_WORDS_FROM = 0.5
_ARROW = 5


class NodeSizes(NamedTuple):
    width: int
    height: int
    column: int
    row: int

    @classmethod
    def now(cls) -> "NodeSizes":
        return cls(*map(theme.px, (204, 76, 256, 92)))

    def rect(self, cell: Cell) -> QRect:
        return QRect(cell[0] * self.column, round(cell[1] * self.row), self.width, self.height)


class Drawing:
    """Made off the GUI thread."""

    def __init__(self, layout: Layout, measures: NodeSizes) -> None:
        self.layout, self.measures = layout, measures
        self.rects = {todo_id: measures.rect(cell) for todo_id, cell in layout.cells.items()}
        self.lines = {edge: self._line(route) for edge, route in layout.routes.items()}
        self.bounds = QRect()
        for rect in [*self.rects.values(), *(each[1].toRect() for each in self.lines.values())]:
            self.bounds |= rect

    def _line(self, route: Sequence[Cell]) -> tuple[QPainterPath, QRectF]:
        rects = [QRectF(self.measures.rect(cell)) for cell in route]
        path = QPainterPath(QPointF(rects[0].right(), rects[0].center().y()))
        for left, right in pairwise(rects):
            start, end = QPointF(left.right(), left.center().y()), _entrance(right)
            bend = QPointF((end.x() - start.x()) / 2, 0)
            path.lineTo(start)
            path.cubicTo(start + bend, end - bend, end)
        tip = _entrance(rects[-1])
        path.moveTo(tip + QPointF(-_ARROW, -_ARROW + 1))
        path.lineTo(tip)
        path.lineTo(tip + QPointF(-_ARROW, _ARROW - 1))
        return path, path.controlPointRect()


def _entrance(rect: QRectF) -> QPointF:
    return QPointF(rect.left() - 1, rect.center().y())


def paint_graph(
    painter: QPainter,
    view: QRect,
    zoom: float,
    drawing: Drawing,
    todos: dict[int, TodoRow],
    selection: Selection,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    area = QRectF(view)
    for edge, (path, bounds) in drawing.lines.items():
        if bounds.intersects(area):
            painter.strokePath(path, _pen(edge, todos, selection.cursor))
    for todo_id, rect in drawing.rects.items():
        if rect.intersects(view):
            todo = todos[todo_id]
            cards.paint_frame(painter, rect, todo_id, selection, _border(todo))
            if zoom >= _WORDS_FROM:
                is_selected = todo_id in selection.selected
                cards.paint_contents(painter, rect, todo, node_marks(todo), is_selected)
            else:
                _paint_from_afar(painter, rect, todo)


def _paint_from_afar(painter: QPainter, rect: QRect, todo: TodoRow) -> None:
    line = rect.adjusted(theme.px(14), 0, 0, -2)
    icons.paint_at_left(painter, line, *icons.status_icon_of(todo), 36)
    line.setLeft(line.left() + theme.px(48))
    draw_text(painter, line, f"#{todo.id}", title_color(todo), theme.font(28))


def _pen(edge: Edge, todos: dict[int, TodoRow], cursor: int | None) -> QPen:
    colors = theme.colors()
    waiting_id, awaited_id = edge
    is_over = todos[awaited_id].status == "completed"
    pen = QPen(
        colors.accent if cursor in edge else colors.border_strong if is_over else colors.faint
    )
    if todos[awaited_id].parent_id == waiting_id:
        pen.setDashPattern([4, 4])
    # Qt strokes a line of one screen pixel many times faster than any other.
    pen.setCosmetic(True)
    return pen


def _border(todo: TodoRow) -> QColor:
    colors = theme.colors()
    if todo.lease is not None and not todo.lease.by_person:
        return colors.success
    return colors.muted if could_start(todo) else colors.border_strong
