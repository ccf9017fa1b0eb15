"""The list of what needs the person: two lines for each."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QPainter

from solo_desktop.core.inbox.needs_you import Need, Reason
from solo_desktop.core.inbox.prompts import AgentPrompt
from solo_desktop.ui import theme
from solo_desktop.ui.document.visible_text import visible_text
from solo_desktop.ui.places import Place
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, Look
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago, without_marks

LOOKS: dict[Reason, Look] = {
    "permission": DOING_LOOKS["needs_permission"],
    "input": DOING_LOOKS["needs_input"],
    "paused": Look("Run paused", "pause", "warning"),
    "question": Look("Question", "question", "accent"),
    "review": Look("Review", "review", "accent"),
    "bypass": Look("No longer waits for you", "warning", "danger"),
    "flood": Look("Very many changes", "warning", "danger"),
    "stalled": Look("Stalled", "warning", "warning"),
    "abandoned": Look("Abandoned", "warning", "danger"),
    "idle": Look("Idle", "pause", "warning"),
    "stuck": Look("Worker failed", "warning", "danger"),
    "held": Look("Merge held up", "merge", "warning"),
    "not_started": Look("Not started", "warning", "warning"),
    "assigned": Look("Assigned to you", "user", "muted"),
}


def headline(item: Need) -> str:
    title = item.about.title
    if item.reason == "permission":
        return visible_text(title).text
    return without_marks(title) if item.reason == "question" else title


def place_of(item: Need) -> Place:
    if isinstance(item.about, AgentPrompt):
        return Place("needs_you", item.session_id, intent="session")
    kind, number = item.key
    return Place("needs_you", number, intent="" if kind == "todo" else kind)


def byline(item: Need) -> str:
    return " · ".join(filter(None, (LOOKS[item.reason].label, item.project.name, item.agent)))


class NeedList(RowTable):
    def __init__(self) -> None:
        super().__init__(56)
        self.items: RowModel[Need] = RowModel(
            lambda item: item.key, lambda item: f"{headline(item)}. {byline(item)}"
        )
        self.setModel(self.items)
        self.setItemDelegate(_NeedDelegate(self))
        self.setAccessibleName("What needs you")

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would select the first row, and the next key would decide on an item unseen."""
        self.viewport().update()


class _NeedDelegate(RowDelegate):
    def __init__(self, table: NeedList) -> None:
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
        draw_text(painter, upper, headline(item), colors.text, theme.font(13, theme.MEDIUM))
        right = Qt.AlignmentFlag.AlignRight
        taken = draw_text(painter, lower, ago(item.since), colors.muted, small, right)
        draw_text(painter, lower.adjusted(0, 0, -taken - 8, 0), byline(item), colors.muted, small)
