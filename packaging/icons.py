"""Render the app's SVG icon in each system's format."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from layout import ICON, ICONS, empty_folder

LINUX_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)
WINDOWS_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
MAC_SIZES = {
    b"ic11": 32,
    b"ic12": 64,
    b"ic07": 128,
    b"ic08": 256,
    b"ic13": 256,
    b"ic09": 512,
    b"ic14": 512,
    b"ic10": 1024,
}
# Dock icons leave about a tenth of each side empty. Ours would look too large without it.
MAC_MARGIN = 0.07


def write_icons(folder: Path) -> None:
    for size in LINUX_SIZES:
        (folder / f"{size}.png").write_bytes(png(size))
    (folder / "app.ico").write_bytes(ico())
    (folder / "app.icns").write_bytes(icns())
    (folder / "welcome.bmp").write_bytes(welcome_picture())


def png(size: int, margin: float = 0) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    inset = size * margin
    return _drawn(image, QRectF(inset, inset, size - 2 * inset, size - 2 * inset), b"png")


def welcome_picture() -> bytes:
    """The panel beside the Windows installer's text, at twice its size for dense screens."""
    image = QImage(328, 628, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    return _drawn(image, QRectF(64, 40, 224, 224), b"bmp")


def ico() -> bytes:
    """Qt's own writers put a single size in a file, which the system would have to scale."""
    directory = struct.pack("<HHH", 0, 1, len(WINDOWS_SIZES))
    start = len(directory) + 16 * len(WINDOWS_SIZES)
    images = b""
    for size in WINDOWS_SIZES:
        image, side = png(size), size % 256
        directory += struct.pack("<BBxxHHII", side, side, 1, 32, len(image), start + len(images))
        images += image
    return directory + images


def icns() -> bytes:
    chunks = (_chunk(kind, png(size, MAC_MARGIN)) for kind, size in MAC_SIZES.items())
    return _chunk(b"icns", b"".join(chunks))


def _drawn(image: QImage, place: QRectF, file_format: bytes) -> bytes:
    renderer = QSvgRenderer(str(ICON))
    if not renderer.isValid():
        raise SystemExit(f"{ICON} is not an SVG that Qt can draw.")
    with QPainter(image) as painter:
        renderer.render(painter, place)
    buffer = QBuffer()
    QImageWriter(buffer, file_format).write(image)
    return bytes(buffer.data().data())


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(content)) + content


if __name__ == "__main__":
    application = QGuiApplication([])
    write_icons(empty_folder(ICONS))
