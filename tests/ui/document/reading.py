"""Using a reader as the person does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def click(reader, number):
    target = list(reader.visible_targets())[number]
    QTest.mouseClick(
        reader.viewport(), Qt.MouseButton.LeftButton, pos=target.rects[0].center().toPoint()
    )


def colors_in(widget):
    image = widget.grab().toImage()
    return {image.pixel(x, y) for x in range(200) for y in range(60)}


def shown_text(reader):
    return "\n".join(reader.item(index).text for index in range(len(reader.blocks)))
