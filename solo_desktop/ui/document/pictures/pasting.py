"""The images in what was pasted or dropped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage, QImageWriter

from solo_desktop.core.images.limits import MOST_BYTES, SUFFIXES
from solo_desktop.core.images.showing import add_image, add_image_file
from solo_desktop.core.scope import Scope

# Stores one image, and returns the Markdown that shows it. Call it off the GUI thread.
Adding = Callable[[Scope], str]
_DESCRIPTION = "Pasted image"
_JPEG_QUALITY = 90


def has_images(data: QMimeData) -> bool:
    """Office programs offer a picture of the text that was copied. The text is what was meant."""
    text = data.text().strip()
    is_its_address = text.startswith(("http://", "https://", "data:")) and " " not in text
    return bool(_files(data)) or (data.hasImage() and (not text or is_its_address))


def images_in(data: QMimeData) -> list[Adding]:
    if files := _files(data):
        return [partial(add_image_file, path=file) for file in files]
    # Taken as it is, it needs no encoding, and Qt does not unpack it before its size is checked.
    png = bytes(data.data("image/png").data())
    if 0 < len(png) <= MOST_BYTES:
        return [partial(add_image, data=png, description=_DESCRIPTION)]
    image = QImage(data.imageData())
    return [lambda scope: add_image(scope, _encoded(image), _DESCRIPTION)]


def _files(data: QMimeData) -> list[Path]:
    """None unless all are images, since other dropped files are for importing."""
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return files if all(file.suffix.lower() in SUFFIXES for file in files) else []


def _encoded(image: QImage) -> bytes:
    """A photograph is often over the limit as a PNG."""
    png = _written(image, b"png", -1)
    return png if len(png) <= MOST_BYTES else _written(image, b"jpeg", _JPEG_QUALITY)


def _written(image: QImage, kind: bytes, quality: int) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())
