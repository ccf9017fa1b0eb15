"""A dialog that shows one image or diagram, as large as the person likes."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QKeyEvent,
    QNativeGestureEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from solo_desktop.core.scope import Scope
from solo_desktop.ui import theme
from solo_desktop.ui.document.pictures.loading import ENLARGED, Picture, load_picture
from solo_desktop.ui.document.reading.layouts import PictureSource
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.dialogs import Dialog
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row

_STEP = 1.25
_SMALLEST, _LARGEST = 0.02, 8.0
_ZOOM_KEYS = {"+": _STEP, "=": _STEP, "-": 1 / _STEP}


class PictureCanvas(QGraphicsView):
    """Drag to move it. The wheel with Ctrl, a pinch, and + and - zoom; 0 makes it fit."""

    zoomed = Signal()

    def __init__(self, largest_fit: float) -> None:
        super().__init__()
        self.image = QImage()
        self._largest_fit, self._is_fitted = largest_fit, True
        self.setScene(QGraphicsScene(self))
        self._item = self.scene().addPixmap(QPixmap())
        self._item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundBrush(theme.colors().window)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def show_picture(self, picture: Picture) -> None:
        self.image = picture.image
        self.setSceneRect(QRectF(0, 0, picture.size.width(), picture.size.height()))
        self.fit()

    def fit(self) -> None:
        whole, room = self.sceneRect(), self.maximumViewportSize()
        if not self.image.isNull():
            fitting = min((room.width() - 8) / whole.width(), (room.height() - 8) / whole.height())
            self.zoom_by(min(fitting, self._largest_fit) / self.zoom)
            self._is_fitted = True

    def zoom_by(self, factor: float) -> None:
        if self.image.isNull():
            return
        factor = min(max(self.zoom * factor, _SMALLEST), _LARGEST) / self.zoom
        self.scale(factor, factor)
        self._is_fitted = False
        # A painter skips pixels as it shrinks an image, so it is given one of the right size.
        full_width = self.sceneRect().width()
        width = max(1, round(full_width * self.zoom * self.devicePixelRatioF()))
        shown = self.image
        if width < shown.width():
            shown = shown.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        self._item.setPixmap(QPixmap.fromImage(shown))
        self._item.setScale(full_width / shown.width())
        self.zoomed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[event.text()])
        elif event.text() == "0":
            self.fit()
        else:
            super().keyPressEvent(event)


class PictureViewer(Dialog):
    def __init__(
        self, context: ViewContext, scope: Scope, parent: QWidget, source: PictureSource, title: str
    ) -> None:
        super().__init__(parent, title, 320)
        # A diagram stays sharp when it is enlarged to fill the dialog. An image would blur.
        self.canvas = canvas = PictureCanvas(2 if source.kind == "diagram" else 1)
        self.status = Label("Loading…", "small")
        tools = (
            IconButton("zoom-out", "Zoom out (-)", partial(canvas.zoom_by, 1 / _STEP)),
            IconButton("zoom-in", "Zoom in (+)", partial(canvas.zoom_by, _STEP)),
            IconButton("fit", "Fit (0)", canvas.fit),
        )
        self.body.addLayout(row(*tools, 6, self.status, STRETCH, spacing=2))
        self.body.addWidget(Panel(column(canvas, margins=4), "card"), 1)
        self.add_button("Copy image", self._copy)
        self.add_button("Close", self.accept, "primary")
        canvas.setAccessibleName(title)
        canvas.setFocus()
        canvas.zoomed.connect(lambda: self.status.setText(f"{canvas.zoom:.0%}"))
        self.resize(parent.window().size() * 0.92)
        load_picture(
            context,
            scope,
            self,
            source,
            ENLARGED,
            canvas.show_picture,
            lambda error: self.status.setText(error.message),
        )

    def _copy(self) -> None:
        if not self.canvas.image.isNull():
            QGuiApplication.clipboard().setImage(self.canvas.image)
            self.status.setText("Copied")
