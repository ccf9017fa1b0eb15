"""The bar at the top of every view."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, row

HEIGHT = 52
_MARGIN = 16


class ViewHeader(Panel):
    """The title gives way if the controls need its room. The sidebar also names the view."""

    def __init__(
        self, title: str, left: Sequence[QWidget] = (), right: Sequence[QWidget] = ()
    ) -> None:
        label = Label(title, "title")
        label.setContentsMargins(0, 0, 8, 0)
        controls = row(*left, STRETCH, *right)
        super().__init__(row(label, (controls, 1), margins=(_MARGIN, 0)), "bottom-edge")
        self.title, self._controls = label, controls
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        parts = self.title.sizeHint().width() + self._controls.sizeHint().width()
        return QSize(parts + self._controls.spacing() + 2 * _MARGIN, theme.px(HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._controls.minimumSize().width() + 2 * _MARGIN, theme.px(HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = self.width() - self.minimumSizeHint().width()
        self.title.setVisible(spare >= self.title.sizeHint().width() + self._controls.spacing())
