"""The pictures of one reader. They are loaded one at a time, those on screen first."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from solo_desktop.core.scope import Scope
from solo_desktop.errors import SoloError
from solo_desktop.ui.document.pictures.loading import IN_TEXT, Picture, load_picture
from solo_desktop.ui.document.reading.layouts import PictureSource
from solo_desktop.ui.views.context import ViewContext

_KEPT_BYTES = 64 * 2**20
# Pictures that were scrolled past before their turn came are not loaded.
_MOST_WANTED = 40


class Gallery(QObject):
    """Sizes are all kept, since layouts depend on them. Pixels are dropped, and loaded again."""

    reshaped = Signal()
    recolored = Signal()

    def __init__(self, context: ViewContext, parent: QObject, scope: Callable[[], Scope]) -> None:
        super().__init__(parent)
        self._context, self._scope = context, scope
        self._sizes: dict[PictureSource, QSize | SoloError] = {}
        self._images: OrderedDict[PictureSource, QImage] = OrderedDict()
        self._fitted: OrderedDict[PictureSource, QImage] = OrderedDict()
        self._wanted: OrderedDict[PictureSource, None] = OrderedDict()
        # It owns the load that is under way, so deleting it drops that load.
        self._loading: QObject | None = None
        self._starting = QTimer(self, singleShot=True, interval=0)
        self._starting.timeout.connect(self._load_next)

    @property
    def is_idle(self) -> bool:
        return not self._wanted

    def size(self, source: PictureSource) -> QSize | SoloError | None:
        """None while it is being loaded."""
        if source not in self._sizes:
            self._want(source)
        return self._sizes.get(source)

    def image(self, source: PictureSource, size: QSize) -> QImage | None:
        """For painting at `size`, in the screen's pixels."""
        fitted = self._fitted.get(source)
        if fitted is None or fitted.size() != size:
            if source not in self._images:
                self._want(source, is_urgent=True)
                return fitted
            # A painter skips pixels as it shrinks an image, which would make small text ragged.
            smooth = Qt.TransformationMode.SmoothTransformation
            fitted = self._images[source].scaled(size, mode=smooth)
        _keep(self._fitted, source, fitted)
        return fitted

    def forget_pixels(self) -> None:
        self._end_load()
        for each in (self._images, self._fitted, self._wanted):
            each.clear()

    def forget(self) -> None:
        self.forget_pixels()
        self._sizes.clear()

    def _want(self, source: PictureSource, *, is_urgent: bool = False) -> None:
        self._wanted[source] = None
        if is_urgent:
            self._wanted.move_to_end(source, last=False)
        if len(self._wanted) > _MOST_WANTED:
            self._wanted.popitem()
        self._starting.start()

    def _load_next(self) -> None:
        if self._wanted and self._loading is None:
            source, self._loading = next(iter(self._wanted)), QObject(self)
            take = partial(self._take, self._loading, source)
            load_picture(self._context, self._scope(), self._loading, source, IN_TEXT, take, take)

    def _end_load(self) -> None:
        if self._loading is not None:
            self._loading.deleteLater()
            self._loading = None

    def _take(self, load: QObject, source: PictureSource, result: Picture | SoloError) -> None:
        if load is not self._loading:
            return
        self._end_load()
        self._wanted.pop(source, None)
        self._starting.start()
        earlier = self._sizes.get(source)
        self._sizes[source] = result.size if isinstance(result, Picture) else result
        if isinstance(result, Picture):
            _keep(self._images, source, result.image)
        is_same = (
            isinstance(result, Picture) and isinstance(earlier, QSize) and earlier == result.size
        )
        (self.recolored if is_same else self.reshaped).emit()


def _keep(images: OrderedDict[PictureSource, QImage], source: PictureSource, image: QImage) -> None:
    """Those that were used longest ago make room for it."""
    images[source] = image
    images.move_to_end(source)
    while len(images) > 1 and sum(each.sizeInBytes() for each in images.values()) > _KEPT_BYTES:
        images.popitem(last=False)
