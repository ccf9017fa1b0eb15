"""The view's header. Where the filters do not fit beside the title, they get a row of their own."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.todos.bars.filters import Filters
from solo_desktop.ui.widgets.layout import STRETCH, Panel, row

_ONE_ROW_FROM = 780


class TodosHeader(QWidget):
    def __init__(self, layouts: QWidget, filters: Filters, grouping: QWidget) -> None:
        super().__init__()
        fields = (filters.search, filters.assignee_button, filters.filter_button, grouping)
        right = Panel(row(STRETCH, *fields, margins=(16, 6)), "bottom-edge")
        self._box = row(ViewHeader("Todos", [layouts]), (right, 1), spacing=0)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, directions = self.width() >= theme.px(_ONE_ROW_FROM), QBoxLayout.Direction
        self._box.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)
