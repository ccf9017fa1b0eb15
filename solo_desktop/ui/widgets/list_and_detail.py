"""A list with its open item beside it, or below it where the window is narrow."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.layout import UNLIMITED, Panel, column, row

_WIDTH_FOR_TWO_PANES = 680
_TALLEST_LIST = 172


def is_narrow(view: QWidget) -> bool:
    """Whether two panes side by side would both be too narrow to read."""
    return view.width() < theme.px(_WIDTH_FOR_TWO_PANES)


class ListAndDetail(QWidget):
    def __init__(self, listing: QLayout, detail: QWidget, widest_list: int) -> None:
        super().__init__()
        self._widest_list = widest_list
        self.list_frame = Panel(column(listing, margins=(0, 0, 1, 1)))
        self._box = row(self.list_frame, (detail, 1), spacing=0)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        """Qt would add up both widths, and so never let it get narrow enough to stack them."""
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._share_room()
        super().changeEvent(event)

    def _share_room(self) -> None:
        frame = self.list_frame
        frame.setMinimumSize(0, 0)
        frame.setMaximumSize(UNLIMITED, UNLIMITED)
        if is_narrow(self):
            self._box.setDirection(QBoxLayout.Direction.TopToBottom)
            frame.setFixedHeight(min(theme.px(_TALLEST_LIST), self.height() // 4))
        else:
            self._box.setDirection(QBoxLayout.Direction.LeftToRight)
            frame.setFixedWidth(min(theme.px(self._widest_list), self.width() * 2 // 5))
        theme.set_role(frame, "bottom-edge" if is_narrow(self) else "right-edge")
