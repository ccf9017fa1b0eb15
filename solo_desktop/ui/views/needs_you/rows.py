"""The list of what needs the person: two lines for each."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QPainter

from solo_desktop.core.inbox.needs_you import Reason, Waiting
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago


class ReasonLook(NamedTuple):
    label: str
    icon: str
    tone: str


LOOKS: dict[Reason, ReasonLook] = {
    "question": ReasonLook("Question", "question", "accent"),
    "review": ReasonLook("Review", "review", "accent"),
    "stalled": ReasonLook("Stalled", "warning", "warning"),
    "abandoned": ReasonLook("Abandoned", "warning", "danger"),
    "assigned": ReasonLook("Assigned to you", "user", "muted"),
}


def byline(item: Waiting) -> str:
    return " · ".join(filter(None, (LOOKS[item.reason].label, item.project.name, item.agent)))


class WaitingList(RowTable):
    def __init__(self) -> None:
        super().__init__(56)
        self.items: RowModel[Waiting] = RowModel(
            lambda item: item.todo.id, lambda item: f"{item.todo.title}. {byline(item)}"
        )
        self.setModel(self.items)
        self.setItemDelegate(_WaitingDelegate(self))
        self.setAccessibleName("What needs you")

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would select the first row, and the next key would decide on an item unseen."""
        self.viewport().update()


class _WaitingDelegate(RowDelegate):
    def __init__(self, table: WaitingList) -> None:
        super().__init__(table)
        self._items = table.items

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        item, colors, px = self._items.rows[index.row()], theme.colors(), theme.px
        look, small = LOOKS[item.reason], theme.font(12)
        upper = QRect(rect.x() + 16, rect.y() + px(9), rect.width() - 32, px(20))
        icon = QRect(upper.x(), upper.y(), px(16), upper.height())
        icons.paint(painter, icon, look.icon, getattr(colors, look.tone))
        upper.setLeft(icon.right() + px(10))
        lower = upper.translated(0, px(19))
        draw_text(painter, upper, item.todo.title, colors.text, theme.font(13, theme.MEDIUM))
        right = Qt.AlignmentFlag.AlignRight
        taken = draw_text(painter, lower, ago(item.since), colors.muted, small, right)
        draw_text(painter, lower.adjusted(0, 0, -taken - 8, 0), byline(item), colors.muted, small)
