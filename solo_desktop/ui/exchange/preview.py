"""What an import would add, and what it would skip."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from solo_desktop.core.bundles.planning import Plan
from solo_desktop.core.todos.model import Status
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import TOP, Index, RowDelegate, RowModel, RowTable

_MOST_ROWS = 2000


class _PreviewRow(NamedTuple):
    text: str
    detail: str
    icon: str = ""
    status: Status | None = None


class _PreviewModel(RowModel[_PreviewRow]):
    def __init__(self) -> None:
        super().__init__(id, lambda line: f"{line.text}: {line.detail}")

    def data(self, index: Index = TOP, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(str(super().data(index)))
        return super().data(index, role)


class _PreviewDelegate(RowDelegate):
    def __init__(self, model: _PreviewModel) -> None:
        super().__init__(model)
        self._model = model

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        line, colors = self._model.rows[index.row()], theme.colors()
        icon, color = icons.status_icon(line.status) if line.status else (line.icon, colors.muted)
        size = theme.px(icons.SIZE)
        area = rect.adjusted(12, 0, -12, 0)
        icons.paint(
            painter, QRect(area.x(), area.center().y() - size // 2 + 1, size, size), icon, color
        )
        area.setLeft(area.left() + size + 8)
        area.setLeft(
            area.left() + 12 + draw_text(painter, area, line.text, colors.text, theme.font())
        )
        draw_text(
            painter, area, line.detail, colors.muted, theme.font(12), Qt.AlignmentFlag.AlignRight
        )


class ImportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, list[_PreviewRow]] = {}
        self.tabs = Segmented({"added": "To add", "skipped": "Skipped"})
        self.tabs.chosen.connect(self._show)
        self.model = _PreviewModel()
        table = RowTable(32)
        table.setModel(self.model)
        table.setItemDelegate(_PreviewDelegate(self.model))
        table.setAccessibleName("Preview of the import")
        table.setMinimumHeight(theme.px(256))
        frame = Panel(column(table, margins=4), "card")
        self.setLayout(column(row(self.tabs, STRETCH), (frame, 1)))

    def present(self, plan: Plan) -> None:
        added = [_PreviewRow(t.title, t.label, status=t.status) for t in plan.todos[:_MOST_ROWS]]
        added += [_PreviewRow(s.name, s.label, "scratchpad") for s in plan.scratchpads[:_MOST_ROWS]]
        skipped = [_PreviewRow(what, why, "warning") for what, why in plan.skipped[:_MOST_ROWS]]
        totals = {"added": len(plan.todos) + len(plan.scratchpads), "skipped": len(plan.skipped)}
        self._lines = {"added": added, "skipped": skipped}
        for tab, title in (("added", "To add"), ("skipped", "Skipped")):
            self.tabs.set_label(tab, f"{title} {totals[tab]:,}")
            if more := totals[tab] - len(self._lines[tab]):
                self._lines[tab].append(_PreviewRow(f"and {more:,} more", "", "more"))
        self.tabs.set_value("added" if added else "skipped")
        self._show(self.tabs.value)
        self.setVisible(bool(added or skipped))

    def _show(self, tab: str) -> None:
        self.model.set_rows(self._lines[tab])
