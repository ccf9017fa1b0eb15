"""The list of a project's sessions."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, client_title, holding, words_tone
from solo_desktop.ui.widgets.labels import tooltip
from solo_desktop.ui.widgets.painting import draw_text
from solo_desktop.ui.widgets.rows import Index, RowDelegate, RowModel, RowTable
from solo_desktop.ui.wording import ago

_ROW_HEIGHT = 52
_RIGHT = Qt.AlignmentFlag.AlignRight


class SessionList(RowTable):
    def __init__(self) -> None:
        super().__init__(_ROW_HEIGHT)
        self.setAccessibleName("Sessions")
        self.is_strip = False
        self.sessions = RowModel[RosterEntry](lambda row: row.session.id, _describe)
        self.setModel(self.sessions)
        self.setItemDelegate(_SessionDelegate(self))

    @property
    def current(self) -> RosterEntry | None:
        row = self.current_row()
        return None if row is None else self.sessions.rows[row]

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            words = self.indexAt(event.pos()).data() or ""
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().viewportEvent(event)


def _describe(row: RosterEntry) -> str:
    facts = (row.session.name, DOING_LOOKS[row.doing].label, client_title(row.session))
    return ", ".join(filter(None, (*facts, row.session.branch, holding(row))))


class _SessionDelegate(RowDelegate):
    def __init__(self, table: SessionList) -> None:
        super().__init__(table)
        self._table, self._model = table, table.sessions

    def paint_row(self, painter: QPainter, rect: QRect, index: Index, selected: bool) -> None:
        row, colors, small = self._model.rows[index.row()], theme.colors(), theme.font(12)
        session, look, line = row.session, DOING_LOOKS[row.doing], theme.px(18)
        top = QRect(rect.x() + 12, rect.center().y() - line + 1, rect.width() - 24, line)
        if self._table.is_strip:
            name = f"#{row.todo.id}" if row.todo else session.name.partition(" ")[0]
            icons.paint(painter, top.adjusted(0, 1, 0, -1), look.icon, getattr(colors, look.tone))
            words = top.adjusted(-8, line, 8, line)
            draw_text(painter, words, name, colors.text, small, Qt.AlignmentFlag.AlignHCenter)
            return
        icons.paint_at_left(painter, top, look.icon, look.tone, 14)
        top.setLeft(top.left() + theme.px(20))
        bottom = top.translated(0, line)

        age = ago(session.last_seen_at if row.doing == "unknown" else row.state.since)
        top.setRight(top.right() - draw_text(painter, top, age, colors.muted, small, _RIGHT) - 8)
        color = colors.muted if row.doing == "ended" else colors.text
        draw_text(painter, top, session.name, color, theme.font(weight=theme.BOLD))

        color = colors.warning if row.todo and row.todo.trouble else colors.text
        taken = draw_text(painter, bottom, holding(row), color, small, _RIGHT)
        bottom.setRight(bottom.right() - taken - 8)
        taken = draw_text(painter, bottom, look.label, getattr(colors, words_tone(look)), small)
        bottom.setLeft(bottom.left() + taken + theme.px(4))
        draw_text(painter, bottom, f"· {client_title(session)}", colors.muted, small)
