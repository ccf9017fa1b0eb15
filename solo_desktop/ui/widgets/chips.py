"""Small rounded labels, as widgets and painted in rows."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, one_line
from solo_desktop.ui.widgets.layout import Panel, row
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded

HEIGHT = 18
WIDEST_TEXT = 140


class Chip(Panel):
    removed = Signal()

    def __init__(self, text: str, removable: bool = False) -> None:
        label = ElidedLabel(text, "small")
        label.setMaximumWidth(theme.px(WIDEST_TEXT))
        layout = row(label, spacing=0, margins=(8, 0, 2 if removable else 8, 0))
        super().__init__(layout, "chip")
        self.text = text
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if removable:
            button = IconButton("close", f"Remove {text}", small=True)
            button.clicked.connect(self.removed)
            layout.addWidget(button)


def paint_chip(
    painter: QPainter,
    right: int,
    center_y: int,
    text: str,
    color: QColor | None = None,
    ground: QColor | None = None,
) -> int:
    """Paint a chip that ends at `right`, and return where it starts."""
    colors, font = theme.colors(), theme.font(12)
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, theme.px(WIDEST_TEXT))
    width, height = metrics.horizontalAdvance(shown) + theme.px(16), theme.px(HEIGHT)
    area = QRect(right - width, center_y - height // 2, width, height)
    fill_rounded(painter, area, ground or colors.surface, height / 2)
    draw_text(painter, area, shown, color or colors.muted, font, Qt.AlignmentFlag.AlignHCenter)
    return area.left()
