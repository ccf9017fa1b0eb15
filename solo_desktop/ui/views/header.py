"""The bar at the top of every view."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, row

HEIGHT = 52


class ViewHeader(Panel):
    def __init__(
        self, title: str, left: Sequence[QWidget] = (), right: Sequence[QWidget] = ()
    ) -> None:
        label = Label(title, "title")
        super().__init__(row(label, 8, *left, STRETCH, *right, margins=(16, 0)), "bottom-edge")
        self.title = label
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), theme.px(HEIGHT))
