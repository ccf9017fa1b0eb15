"""Menus that are built when they open, and never block."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QMenu, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.actions import BoundAction
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.labels import literal, one_line

WIDEST_TEXT = 360


class Menu(QMenu):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        if not isinstance(parent, QMenu):
            self.aboutToHide.connect(self.deleteLater)

    def add(
        self,
        text: str,
        on_trigger: Callable[[], object],
        checked: bool | None = None,
        icon: str = "",
        enabled: bool = True,
        color: QColor | None = None,
        key: str = "",
    ) -> QAction:
        entry = self.addAction(self._fit(text) + (f"\t{key}" if key else ""))
        entry.setEnabled(enabled)
        entry.setCheckable(checked is not None)
        entry.setChecked(bool(checked))
        if icon and not checked:
            entry.setIcon(icons.icon(icon, color))
        entry.triggered.connect(lambda: on_trigger())
        return entry

    def add_bound(self, *actions: BoundAction) -> None:
        for bound in actions:
            record = bound.record
            self.add(record.title, bound.run, enabled=bound.available(), key=record.key_text)

    def show_below(self, widget: QWidget) -> None:
        corner = widget.mapToGlobal(QPoint(0, widget.height() + 4))
        window = widget.window()
        furthest = window.mapToGlobal(window.rect().topRight()).x() - self.sizeHint().width() - 8
        self.popup(QPoint(min(corner.x(), furthest), corner.y()))

    def _fit(self, text: str) -> str:
        width = theme.px(WIDEST_TEXT)
        mode = Qt.TextElideMode.ElideRight
        return literal(self.fontMetrics().elidedText(one_line(text), mode, width))
