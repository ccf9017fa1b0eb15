"""The Graph's picture: drag or scroll to move it, Ctrl and the wheel or a pinch to zoom."""

from PySide6.QtCore import QEvent, QMarginsF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.views.todos.graph.drawing import Drawing, NodeSizes, paint_graph
from solo_desktop.ui.views.todos.graph.layers import Layout
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.widgets.labels import tooltip

MARGIN = 24
LEAST_ZOOM, MOST_ZOOM = 0.1, 2.0
_ALWAYS_IN_VIEW = QMarginsF(80, 80, 80, 80)
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(QWidget):
    zoomed = Signal()
    arrow_pressed = Signal(int, int)

    def __init__(self, pane: TodoPane) -> None:
        super().__init__()
        self._pane = pane
        self.drawing = Drawing(Layout({}, {}), NodeSizes.now())
        self.todos: dict[int, TodoRow] = {}
        self.zoom = 1.0
        self._origin = QPointF(MARGIN, MARGIN)
        self._grip: QPointF | None = None
        self._pressed: int | None = None
        # This lets `scroll` move what is already painted.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Graph of what waits on what")

    def view(self) -> QRect:
        return self._transform().inverted()[0].mapRect(self.rect())

    def rect_of(self, todo_id: int | None) -> QRect | None:
        rect = self.drawing.rects.get(todo_id or 0)
        return None if rect is None else self._transform().mapRect(rect)

    def todo_at(self, point: QPoint) -> int | None:
        spot = self._transform().inverted()[0].map(point)
        return next(
            (each for each, rect in self.drawing.rects.items() if rect.contains(spot)), None
        )

    def present(self, drawing: Drawing, todos: dict[int, TodoRow]) -> None:
        """A todo that is in view stays where it is, however the others are laid out anew."""
        if drawing is not self.drawing:
            view, before = self.view(), self.drawing.rects
            seen = [i for i in before if i in drawing.rects and before[i].intersects(view)]
            if seen:
                cursor = self._pane.selection.cursor
                anchor = cursor if cursor in seen else seen[0]
                shift = before[anchor].topLeft() - drawing.rects[anchor].topLeft()
                self._origin += QPointF(shift) * self.zoom
        if drawing is not self.drawing or todos != self.todos:
            self.drawing, self.todos = drawing, todos
            self._redraw()

    def pan(self, distance: QPointF) -> None:
        before = self._origin.toPoint()
        self._origin += distance
        self._keep_in_view()
        moved = self._origin.toPoint() - before
        self.scroll(moved.x(), moved.y())
        self._pane.scrolled.emit()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        around = QPointF(self.rect().center()) if around is None else around
        zoom = min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM)
        self._origin = around - (around - self._origin) * (zoom / self.zoom)
        self.zoom = zoom
        self._redraw()
        self.zoomed.emit()

    def fit(self, least_zoom: float = LEAST_ZOOM) -> None:
        bounds = self.drawing.bounds
        across = (self.width() - 2 * MARGIN) / max(bounds.width(), 1)
        down = (self.height() - 2 * MARGIN) / max(bounds.height(), 1)
        self.zoom = max(min(across, down, 1), least_zoom)
        self._origin = QPointF(MARGIN, MARGIN) - QPointF(bounds.topLeft()) * self.zoom
        self.update()
        self.zoomed.emit()

    def reveal(self, todo_id: int) -> None:
        if rect := self.rect_of(todo_id):
            room = self.rect().adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
            x = max(room.left() - rect.left(), min(room.right() - rect.right(), 0))
            y = max(room.top() - rect.top(), min(room.bottom() - rect.bottom(), 0))
            self.pan(QPointF(x, y))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colors().window)
            painter.setTransform(self._transform())
            # With a margin, for the lines and borders that reach beyond their own bounds.
            part = self._transform().inverted()[0].mapRect(event.rect().adjusted(-2, -2, 2, 2))
            paint_graph(painter, part, self.zoom, self.drawing, self.todos, self._pane.selection)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            todo = self.todos.get(self.todo_at(event.pos()) or 0)
            QToolTip.showText(event.globalPos(), tooltip(describe(todo) if todo else ""), self)
            return True
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())
            return
        step = QPointF(event.pixelDelta() or event.angleDelta() / 2)
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not step.x()
        self.pan(step.transposed() if sideways else step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.arrow_pressed.emit(*_ARROWS[event.key()])
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._grip, self._pressed = event.position(), self.todo_at(event.position().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        distance = event.position() - self._grip
        if self._pressed is None or distance.manhattanLength() > QApplication.startDragDistance():
            self._grip, self._pressed = event.position(), None
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(distance)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, self._grip = self._pressed, None, None
        self.unsetCursor()
        if pressed is not None:
            self._pane.click(pressed, event.modifiers())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._pane.open_menu(event, self.todo_at(event.pos()))

    def _redraw(self) -> None:
        self._keep_in_view()
        self.update()

    def _keep_in_view(self) -> None:
        """A part of the picture always shows."""
        shown = self._transform().mapRect(QRectF(self.drawing.bounds))
        room = QRectF(self.rect()) - _ALWAYS_IN_VIEW
        if self.todos and room.isValid():
            x = max(room.left() - shown.right(), 0) + min(room.right() - shown.left(), 0)
            y = max(room.top() - shown.bottom(), 0) + min(room.bottom() - shown.top(), 0)
            self._origin += QPointF(x, y)

    def _transform(self) -> QTransform:
        origin = self._origin.toPoint()
        return QTransform(self.zoom, 0, 0, self.zoom, origin.x(), origin.y())
