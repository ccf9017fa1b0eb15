"""An on/off switch."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from solo_desktop.ui import theme


class Switch(QCheckBox):
    """A check box to assistive technology. `clicked` fires for the person's changes only."""

    def __init__(self, accessible_name: str) -> None:
        super().__init__()
        self.setAccessibleName(accessible_name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(32) + 4, theme.px(18) + 4)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        track = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        radius = track.height() / 2
        knob = QRectF(track.x() + 2, track.y() + 2, track.height() - 4, track.height() - 4)
        if self.isChecked():
            knob.moveRight(track.right() - 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            if self.hasFocus():
                painter.setPen(QPen(colors.accent, 1))
                ring = track.adjusted(-1.5, -1.5, 1.5, 1.5)
                painter.drawRoundedRect(ring, radius + 1.5, radius + 1.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colors.accent if self.isChecked() else colors.faint)
            painter.drawRoundedRect(track, radius, radius)
            painter.setBrush(colors.window)
            painter.drawEllipse(knob)
