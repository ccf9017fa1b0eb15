"""One status on the Board: its heading and its cards."""

from functools import partial

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from solo_desktop.core.todos.model import STATUS_LABELS, Status, TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme.icons import STATUS_TONES
from solo_desktop.ui.views.todos import cards
from solo_desktop.ui.views.todos.feed import Snapshot
from solo_desktop.ui.views.todos.list.reordering import Reordering
from solo_desktop.ui.views.todos.list.table import TodoTable
from solo_desktop.ui.views.todos.marks import Mark, marks_of
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.row_pictures import paint_kept
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, Label
from solo_desktop.ui.widgets.layout import STRETCH, column, row
from solo_desktop.ui.widgets.painting import fill_rounded
from solo_desktop.ui.widgets.rows import Index

_CARD_HEIGHT, _NARROWEST = 84, 156
# Within this margin, which holds the rounded corners, a card's background is of one colour.
_CORNERS = QMargins(4, 4, 4, 4)


def card_in(row_rect: QRect) -> QRect:
    return row_rect.adjusted(6, 0, -6, -6)


class CardTable(TodoTable):
    def __init__(self, pane: TodoPane, status: Status) -> None:
        super().__init__(pane, status, _CARD_HEIGHT, STATUS_LABELS[status])
        self.reordering = Reordering(self)
        self.setItemDelegate(_CardPainter(self))
        theme.set_role(self, "clear")

    def status_area(self, row: int) -> QRect:
        return cards.icon_area(card_in(self.row_rect(row)))


class _CardPainter(QStyledItemDelegate):
    def __init__(self, table: CardTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, selection = card_in(option.rect), self._table.selection
        colors, todo = theme.colors(), self._table.todos.todo_at(index.row())
        if todo is None:
            fill_rounded(painter, rect, colors.surface, 8)
            return
        hovered = option.state & QStyle.StateFlag.State_MouseOver
        border = colors.border_strong if hovered else colors.border
        cards.paint_frame(painter, rect, todo.id, selection, border)
        shown = todo, tuple(marks_of(todo)), todo.id in selection.selected
        paint_kept(painter, rect - _CORNERS, painter.brush().color(), _paint_inside, *shown)


def _paint_inside(
    painter: QPainter, inside: QRect, todo: TodoRow, marks: tuple[Mark, ...], selected: bool
) -> None:
    cards.paint_contents(painter, inside + _CORNERS, todo, marks, selected)


class BoardColumn(QWidget):
    def __init__(self, parent: QWidget, pane: TodoPane, status: Status) -> None:
        super().__init__(parent)
        self.status = status
        self.is_target = False
        self.table, self.count = CardTable(pane, status), ElidedLabel(role="muted")
        label = STATUS_LABELS[status]
        icon = IconLabel(f"status-{status}", STATUS_TONES[status], 14)
        heading = row(icon, Label(label, "strong"), self.count, STRETCH, spacing=6)
        heading.setContentsMargins(14, 0, 10, 0)
        heading.addStrut(theme.px(38))
        if status != "completed":
            add = partial(pane.add_asked.emit, status)
            self.add_button = IconButton("plus", f"Add a todo to {label}", add, small=True)
            heading.addWidget(self.add_button)
        self.setLayout(column(heading, (self.table, 1), spacing=0))
        self.setMinimumWidth(theme.px(_NARROWEST))

    def take(self, snapshot: Snapshot) -> None:
        self.table.take(snapshot)
        self.count.setText(f"{self.table.todos.rowCount():,}")

    def set_target(self, is_target: bool) -> None:
        if is_target != self.is_target:
            self.is_target = is_target
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            fill_rounded(
                painter, self.rect(), colors.selection if self.is_target else colors.sidebar, 10
            )
