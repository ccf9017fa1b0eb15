"""From an image's address or a diagram's source to pixels, off the GUI thread."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QImage

from solo_desktop.core.images.showing import shown_image
from solo_desktop.core.scope import Scope
from solo_desktop.diagrams.request import DrawnDiagram
from solo_desktop.ui.document.pictures.diagram_queue import diagram_queue, themed_request
from solo_desktop.ui.document.reading.layouts import PictureSource
from solo_desktop.ui.views.context import Failed, ViewContext


class Detail(NamedTuple):
    diagram_scale: float
    most_pixels: int


IN_TEXT, ENLARGED = Detail(2, 4_000_000), Detail(4, 24_000_000)


class Picture(NamedTuple):
    image: QImage
    size: QSize
    """At 100%. The image may have more pixels or fewer."""


def load_picture(
    context: ViewContext,
    scope: Scope,
    owner: QObject,
    source: PictureSource,
    detail: Detail,
    then: Callable[[Picture], object],
    failed: Failed,
) -> None:
    def decode(work: Callable[[], Picture]) -> None:
        context.read(owner, work, then, key=source.text, failed=failed)

    if source.kind == "image":
        decode(lambda: _decoded(shown_image(scope, source.text), detail))
    else:
        request = themed_request(source.text, *detail)
        diagram_queue().draw(owner, request, lambda drawn: decode(lambda: _diagram(drawn)), failed)


def _decoded(data: bytes, detail: Detail) -> Picture:
    from solo_desktop.core.images.decoding import pixels

    found = pixels(data, detail.most_pixels)
    image = QImage(found.rgba, found.width, found.height, QImage.Format.Format_RGBA8888)
    # Converting also copies it, so that it no longer points into Python's bytes.
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return Picture(image, QSize(found.full_width, found.full_height))


def _diagram(drawn: DrawnDiagram) -> Picture:
    return _decoded(drawn.png, ENLARGED)._replace(size=QSize(drawn.width, drawn.height))
