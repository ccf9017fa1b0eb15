"""Where a todo's changes are. Completed does not mean merged."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from solo_desktop.core.todos.model import Work
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row

_SHORT_COMMIT = 12


class WorkBox(QWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._work = Work("", "", "")
        middle = Qt.TextElideMode.ElideMiddle
        self.values = {field: ElidedLabel(role="code", mode=middle) for field in Work._fields}
        self._rows = {field: self._row(field) for field in Work._fields}
        self.setLayout(column(*self._rows.values(), spacing=0))
        self.hide()

    def show_work(self, work: Work | None) -> None:
        self._work = work = work or Work("", "", "")
        shown = work._replace(commit=work.commit[:_SHORT_COMMIT])
        for field, value in shown._asdict().items():
            self.values[field].setText(value)
            self._rows[field].setVisible(bool(value))
        self.setVisible(any(work))

    def _row(self, field: str) -> Panel:
        name = Label(field.capitalize(), "muted")
        name.setMinimumWidth(theme.px(76))
        copy = IconButton("copy", f"Copy the {field}", partial(self._copy, field))
        return Panel(row(name, self.values[field], copy, STRETCH, spacing=4))

    def _copy(self, field: str) -> None:
        self._context.copy(getattr(self._work, field), f"{field.capitalize()} copied")
