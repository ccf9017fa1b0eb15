import pytest
from PySide6.QtGui import QImageReader

import icons


@pytest.mark.parametrize(
    ("name", "make", "sizes"),
    [
        ("app.ico", icons.ico, {16, 20, 24, 32, 40, 48, 64, 256}),
        ("app.icns", icons.icns, {32, 64, 128, 256, 512, 1024}),
    ],
)
def test_another_reader_finds_the_drawing_at_every_size(qapp, tmp_path, name, make, sizes):
    (tmp_path / name).write_bytes(make())
    reader = QImageReader(str(tmp_path / name))
    images = [reader.read() for index in range(reader.imageCount()) if reader.jumpToImage(index)]
    assert {image.width() for image in images} == sizes
    assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)
